import { join } from 'node:path';
import { Context, Declaration, nameIn, namespaceOf, unitName } from './declaration';
import { fluxDestination, readFluxSource, revisionsOf, unreadableSource, unseenIgnoreRules } from './flux-source';
import { withSubstitution } from './substitution';
import { Fields, fieldsOf, listOf, SourceDocument, textOf } from '../../model/manifest';
import { kustomizeRecipe } from '../recipes/kustomize';
import { inlinePatches } from '../recipes/kustomize-origins';
import { kustomizationFileIn } from '../recipes/kustomize-scan';
import { plainRecipe } from '../recipes/plain';
import { Built, Recipe, withFinish, withoutCredentials } from '../recipes/recipe';
import { Found, Repository } from '../repository';
import { pathFrom } from '../trees/tree';

const REPLACED = { targetNamespace: 'namespace', namePrefix: 'namePrefix', nameSuffix: 'nameSuffix' };
const APPENDED = ['patches', 'components', 'images'];

/** The unit of a Flux Kustomization. */
export async function readFluxKustomization(document: SourceDocument, context: Context): Promise<Declaration> {
  const spec = fieldsOf(document.manifest.spec);
  const namespace = namespaceOf(document);
  const path = textOf(spec.path) ?? '.';
  const source = await readFluxSource(spec.sourceRef, path, namespace, context);
  const policy = textOf(spec.deletionPolicy) ?? 'MirrorPrune';
  const { path: _path, interval: _interval, timeout: _timeout, dependsOn, ...content } = spec;
  return {
    name: unitName('Kustomization', nameIn(document.manifest), namespace),
    kind: 'flux-kustomization',
    engine: 'flux',
    destination: fluxDestination(spec),
    prunes: spec.prune === true,
    cascades: spec.suspend !== true && (policy === 'MirrorPrune' ? spec.prune === true : policy !== 'Orphan'),
    dependsOn: listOf(dependsOn)
      .map(fieldsOf)
      .map((other) => unitName('Kustomization', String(other.name), textOf(other.namespace) ?? namespace)),
    folders: source.folder ? [source.folder] : [],
    revisions: revisionsOf(source),
    async recipe() {
      const what = `the folder ${path} of ${withoutCredentials(source.address)}`;
      const holders: unknown[] = [];
      for (const { kind, name } of source.folder ? [] : listOf(fieldsOf(spec.postBuild).substituteFrom).map(fieldsOf)) {
        const holder = await context.find(String(kind), String(name), namespace);
        holders.push([holder?.manifest.data, holder?.manifest.stringData]);
      }
      const unreadable = unreadableSource(source, what, [content, holders], context);
      if (unreadable) {
        return unreadable;
      }
      const recipe = folderRecipe(context.repository, source.folder as string, document);
      const more = { settings: spec.commonMetadata, unseen: unseenIgnoreRules(source, recipe.files, context) };
      const substituted = await withSubstitution(recipe, fieldsOf(spec.postBuild), namespace, context);
      return withFinish(substituted, more, (built) => withCommonMetadata(built, fieldsOf(spec.commonMetadata)));
    },
  };
}

/** Flux writes its own settings into the folder's kustomization, and makes one of all the manifests if there is none. */
function folderRecipe(repository: Repository, folder: string, { manifest, origin }: SourceDocument): Recipe {
  const spec = fieldsOf(manifest.spec);
  const isKustomized = (path: string): boolean => kustomizationFileIn(repository, path) !== undefined;
  const searched = isKustomized(folder) ? [] : [...repository.search(folder, (path) => !isKustomized(path))];
  const isResource = ({ path, entry }: Found): boolean =>
    entry.type === 'folder'
      ? isKustomized(path)
      : /\.ya?ml$/.test(path) || (entry.type === 'obstacle' && ['submodule', 'link-out'].includes(entry.cause));
  // These are among the files that Flux leaves out of every source.
  const isDropped = ({ path }: Found): boolean =>
    /(^|\/)(\.github\/|\.circleci\/|\.(sops|flux|goreleaser|gitlab-ci|travis|drone)\.ya?ml$)/.test(
      pathFrom(folder, path),
    );
  const resources = searched.filter((each) => isResource(each) && !isDropped(each));
  const leftOut = searched.filter((each) => each.entry.type === 'file' && !isResource(each)).map(({ path }) => path);

  const patches = [...listOf(spec.patches), ...legacyPatches(spec)];
  const additions: Fields = {
    ...spec,
    patches,
    components: listOf(spec.components).filter(
      (entry) => !spec.ignoreMissingComponents || repository.tree.entryAt(join(folder, String(entry))),
    ),
  };
  const replaced = Object.entries(REPLACED).filter(([field]) => textOf(spec[field]));
  const appended = APPENDED.filter((field) => listOf(additions[field]).length);
  const needsKustomize =
    isKustomized(folder) ||
    replaced.length ||
    appended.length ||
    resources.some(({ entry }) => entry.type === 'folder');
  if (!needsKustomize) {
    return plainRecipe(repository, resources, { leftOut });
  }
  const edit = (written: Fields): Fields => ({
    ...(isKustomized(folder) ? written : { resources: resources.map(({ path }) => `./${pathFrom(folder, path)}`) }),
    ...Object.fromEntries(replaced.map(([field, setting]) => [setting, spec[field]])),
    ...Object.fromEntries(appended.map((field) => [field, [...listOf(written[field]), ...listOf(additions[field])]])),
  });
  const places = listOf(spec.patches).flatMap((entry, index) =>
    inlinePatches(entry, origin, ['spec', 'patches', index]),
  );
  return { ...kustomizeRecipe(repository, folder, { edit, patches: places }), leftOut };
}

/** The two lists that versions before v1 had for patches. */
function legacyPatches(spec: Fields): Fields[] {
  return [
    ...listOf(spec.patchesStrategicMerge).map((patch) => ({ patch: JSON.stringify(patch) })),
    ...listOf(spec.patchesJson6902)
      .map(fieldsOf)
      .map(({ patch, target }) => ({ patch: JSON.stringify(patch), target })),
  ];
}

export function withCommonMetadata(built: Built, common: Fields): Built {
  const fields = ['labels', 'annotations'].filter((field) => common[field]);
  if (!fields.length) {
    return built;
  }
  const documents = built.documents.map(({ manifest, origin }) => {
    const metadata = fieldsOf(manifest.metadata);
    const added = fields.map((field) => [field, { ...fieldsOf(metadata[field]), ...fieldsOf(common[field]) }]);
    return { manifest: { ...manifest, metadata: { ...metadata, ...Object.fromEntries(added) } }, origin };
  });
  return { ...built, documents };
}
