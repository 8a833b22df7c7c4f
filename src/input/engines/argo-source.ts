import { basename, dirname, join } from 'node:path';
import type { ArgoSource } from './argo-application';
import { Context, nameIn } from './declaration';
import { globMatcher } from './globs';
import { Fields, fieldsOf, listOf, SourceDocument, textOf, valueAt } from '../../model/manifest';
import { fingerprintOf, Unseen } from '../../model/sources/unseen';
import { CHART_FILE, helmRecipe, Release } from '../recipes/helm';
import { valueByName, valuesInFile, valuesInObject } from '../recipes/helm-origins';
import { kustomizeRecipe } from '../recipes/kustomize';
import { inlinePatches } from '../recipes/kustomize-origins';
import { kustomizationFileIn } from '../recipes/kustomize-scan';
import { ARGO_SKIP_MARKER, obstacleAt, plainRecipe } from '../recipes/plain';
import { fingerprintOfFiles, Recipe, unseenBehind, unseenRecipe, withoutCredentials } from '../recipes/recipe';
import { Found, Repository } from '../repository';
import { isWithin, pathFrom } from '../trees/tree';

const JSONNET_IMPORT = /\bimport(?:str|bin)?\s*@?["']([^"'\n\0]+)["']/g;

/** How Argo CD gets the objects of one source. A source that is not in this repository has only its values files here. */
export function argoSourceRecipe(
  source: ArgoSource,
  all: readonly ArgoSource[],
  application: SourceDocument,
  context: Context,
): { recipe?: Recipe; valueFiles: readonly string[] } {
  const { repository } = context;
  const { folder } = source;
  const overrides = ['.argocd-source.yaml', `.argocd-source-${nameIn(application.manifest)}.yaml`]
    .flatMap((name) => (folder ? join(folder, name) : []))
    .filter((file) => repository.isFile(file));
  const fields = overrides.reduce(
    (merged, file) => overridden(merged, repository.documentsIn(file)[0]?.fields ?? {}),
    source.fields,
  );
  const values = new ValueFiles({ ...source, fields }, all, context);
  const valueFiles = listOf(valueAt(fields, 'helm', 'valueFiles')).flatMap((entry) => values.find(String(entry)) ?? []);
  if (!folder) {
    return { valueFiles };
  }
  const obstacle = obstacleAt(repository, folder);
  if (obstacle || repository.isFile(folder)) {
    const unseen = obstacle && unseenBehind(repository, folder, obstacle);
    return { recipe: unseen ? unseenRecipe(unseen) : directoryRecipe(context, folder, {}), valueFiles };
  }
  const isChart = fields.helm ? repository.isFile(join(folder, CHART_FILE)) : detectsChart(fields, folder, repository);
  const recipe = isChart
    ? helmRecipe(repository, folder, releaseOf({ ...source, fields }, application, valueFiles, values))
    : !fields.directory && kustomizationFileIn(repository, folder)
      ? overlayRecipe(repository, folder, { ...source, fields }, application)
      : directoryRecipe(context, folder, fieldsOf(fields.directory));
  const plugin = fields.plugin ? [unseenPlugin(repository, folder, fields.plugin)] : [];
  const unseen = [...recipe.unseen, ...(isChart ? values.unseen : []), ...plugin];
  return { recipe: { ...recipe, files: [...recipe.files, ...overrides], unseen }, valueFiles };
}

function detectsChart(fields: Fields, folder: string, repository: Repository): boolean {
  return !fields.directory && !fields.kustomize && repository.isFile(join(folder, CHART_FILE));
}

/** The files `.argocd-source*.yaml` beside the manifests override the settings of Helm and Kustomize. */
function overridden(source: Fields, override: Fields): Fields {
  const tools = ['helm', 'kustomize', 'directory', 'plugin'].filter((tool) => override[tool]);
  const merged = tools.map((tool) => [tool, { ...fieldsOf(source[tool]), ...fieldsOf(override[tool]) }]);
  return { ...source, ...Object.fromEntries(merged) };
}

function unseenPlugin(repository: Repository, folder: string, plugin: unknown): Unseen {
  const files = [...repository.search(folder)].filter(({ entry }) => entry.type === 'file').map(({ path }) => path);
  return {
    what: `what the plugin ${textOf(valueAt(plugin, 'name')) ?? 'of Argo CD'} makes of ${repository.nameOf(folder)}`,
    reason: "a repository's plugins are never run, so the folder was judged as if it had none",
    remedy: 'run the plugin yourself, and give its output to this command',
    fingerprint: fingerprintOfFiles(repository, files, plugin),
  };
}

function directoryRecipe({ repository, sources: { root } }: Context, folder: string, directory: Fields): Recipe {
  const [includes, excludes] = [directory.include, directory.exclude].map((glob) => {
    return textOf(glob) ? globMatcher(String(glob), { crossesFolders: true }) : undefined;
  });
  const searched = repository.isFile(folder) ? [] : [...repository.search(folder, () => directory.recurse === true)];
  const isManifest = ({ path }: Found): boolean => /\.(ya?ml|json|jsonnet)$/.test(path);
  const mayBeFolder = ({ entry }: Found): boolean =>
    directory.recurse === true && entry.type === 'obstacle' && ['submodule', 'link-out'].includes(entry.cause);
  const isTaken = ({ path, entry }: Found): boolean =>
    (includes?.(pathFrom(folder, path)) ?? true) &&
    !excludes?.(pathFrom(folder, path)) &&
    !basename(path).startsWith('.argocd-source') &&
    !(entry.type === 'file' && repository.textOf(path).includes(ARGO_SKIP_MARKER));
  const files = searched.filter(({ entry }) => entry.type !== 'folder');
  const taken = new Set(files.filter((each) => mayBeFolder(each) || (isManifest(each) && isTaken(each))));
  const programs = [...taken].filter(({ path, entry }) => path.endsWith('.jsonnet') && entry.type === 'file');
  const recipe = plainRecipe(
    repository,
    [...taken].filter((each) => !programs.includes(each)),
    { leftOut: files.filter((each) => !taken.has(each)).map(({ path }) => path) },
  );
  if (!programs.length) {
    return recipe;
  }
  const libraries = listOf(valueAt(directory, 'jsonnet', 'libs')).map((path) => join(root, String(path)));
  const imported = new Set(programs.map(({ path }) => path));
  for (const file of imported) {
    for (const [, name] of repository.textOf(file).matchAll(JSONNET_IMPORT)) {
      [dirname(file), folder, ...libraries]
        .map((base) => join(base, name))
        .filter((path) => isWithin(root, path) && repository.isFile(path))
        .forEach((path) => imported.add(repository.realPathOf(path)));
    }
  }
  const unseen: Unseen = {
    what: `the Jsonnet in ${repository.nameOf(folder)}`,
    reason: 'Jsonnet is not evaluated',
    remedy: 'evaluate it yourself, and give the output to this command',
    fingerprint: fingerprintOfFiles(repository, [...imported], directory.jsonnet),
  };
  return { ...recipe, unseen: [...recipe.unseen, unseen] };
}

/** Argo CD runs `kustomize edit` on the top kustomization, so its settings replace those that are written there. */
function overlayRecipe(repository: Repository, folder: string, source: ArgoSource, { origin }: SourceDocument): Recipe {
  const settings = fieldsOf(source.fields.kustomize);
  const edit = (written: Fields): Fields => {
    const fields = { ...written };
    const append = (field: string, items: readonly unknown[]): void => {
      Object.assign(fields, items.length ? { [field]: [...listOf(fields[field]), ...items] } : {});
    };
    const merge = (field: string, values: unknown): void => {
      Object.assign(fields, values ? { [field]: { ...fieldsOf(fields[field]), ...fieldsOf(values) } } : {});
    };
    for (const field of ['namePrefix', 'nameSuffix', 'namespace'].filter((name) => textOf(settings[name]))) {
      fields[field] = settings[field];
    }
    const exists = (entry: unknown): boolean => repository.tree.entryAt(join(folder, String(entry))) !== undefined;
    append('patches', listOf(settings.patches));
    append(
      'components',
      listOf(settings.components).filter((each) => !settings.ignoreMissingComponents || exists(each)),
    );
    append(
      'images',
      listOf(settings.images).map((image) => imageOf(String(image))),
    );
    append(
      'replicas',
      listOf(settings.replicas)
        .map(fieldsOf)
        .map(({ name, count }) => ({ name, count: Number(count) })),
    );
    merge('commonAnnotations', settings.commonAnnotations);
    if (settings.labelWithoutSelector && settings.commonLabels) {
      append('labels', [{ pairs: settings.commonLabels, includeTemplates: settings.labelIncludeTemplates === true }]);
    } else {
      merge('commonLabels', settings.commonLabels);
    }
    return fields;
  };
  const patches = listOf(settings.patches).flatMap((entry, index) =>
    inlinePatches(entry, origin, [...source.at, 'kustomize', 'patches', index]),
  );
  return kustomizeRecipe(repository, folder, { edit, patches });
}

/** `old=new:tag`, `name:tag` or `name@digest`, as an entry of `images`. */
function imageOf(text: string): Fields {
  const [, old, name, newTag, digest] = /^(?:([^=]+)=)?(.*?)(?::([^:/@]+))?(?:@(.+))?$/s.exec(text) ?? [];
  return { name: old ?? name, newName: old && name, newTag, digest };
}

function releaseOf(
  { fields, at }: ArgoSource,
  { manifest, origin }: SourceDocument,
  valueFiles: readonly string[],
  files: ValueFiles,
): Release {
  const helm = fieldsOf(fields.helm);
  const namespace = textOf(helm.namespace) ?? textOf(valueAt(manifest, 'spec', 'destination', 'namespace'));
  const inline = ['valuesObject', 'values'].find((field) => helm[field]);
  const parameters = listOf(helm.parameters).map(fieldsOf);
  const variables: Fields = { ARGOCD_APP_NAME: nameIn(manifest), ARGOCD_APP_NAMESPACE: namespace };
  const flagOf = ({ name, value = '', forceString }: Fields): string => {
    const text = String(value).replace(/\$\{?(ARGOCD_\w+)\}?/g, (whole, key) => textOf(variables[key]) ?? whole);
    const escaped = /^\{.*\}$/s.test(text) ? text : text.replace(/(?<!\\),/g, '\\,');
    return `--set${forceString ? '-string' : ''}=${name}=${escaped}`;
  };
  const fileValues = new Map<string, string>();
  for (const { name, path } of listOf(helm.fileParameters).map(fieldsOf)) {
    const file = files.find(String(path));
    if (file) {
      fileValues.set(String(name), file);
    }
  }
  return {
    name: textOf(helm.releaseName) ?? nameIn(manifest),
    namespace,
    values: [
      ...valueFiles.map((file) => valuesInFile(files.repository, file)),
      ...(inline ? [valuesInObject(helm[inline], origin, [...at, 'helm', inline])] : []),
      ...parameters.map(({ name, value }, index) =>
        valueByName(String(name), value, origin, [...at, 'helm', 'parameters', index]),
      ),
    ],
    flags: [
      ...parameters.map(flagOf),
      ...(helm.kubeVersion ? [`--kube-version=${helm.kubeVersion}`] : []),
      ...listOf(helm.apiVersions).map((version) => `--api-versions=${version}`),
      ...(helm.skipTests ? ['--skip-tests'] : []),
    ],
    fileValues,
    skipsCrds: helm.skipCrds === true,
    isComplete: !files.unseen.length && !JSON.stringify(helm).includes('{{'),
  };
}

/** Finds the files that a Helm source names: beside the chart, from the root, or in another source by `$ref`. */
class ValueFiles {
  public readonly repository: Repository;
  public readonly unseen: Unseen[] = [];

  constructor(
    private readonly source: ArgoSource,
    private readonly all: readonly ArgoSource[],
    private readonly context: Context,
  ) {
    this.repository = context.repository;
  }

  public find(entry: string): string | undefined {
    const { repository } = this;
    const { sources } = this.context;
    const [, ref, rest] = /^\$([^/]+)\/(.*)$/.exec(entry) ?? [];
    const other = ref ? this.all.find(({ fields }) => fields.ref === ref)?.fields : undefined;
    const base = entry.startsWith('/') ? sources.root : this.source.folder;
    const isLocal = !ref && base && this.source.folder && !entry.includes('://');
    const file = other ? sources.locate(String(other.repoURL), rest) : isLocal ? join(base, entry) : undefined;
    const obstacle = file && obstacleAt(repository, file);
    if (file && !obstacle && repository.isFile(file) && isWithin(sources.root, repository.realPathOf(file))) {
      return file;
    }
    if (obstacle) {
      this.unseen.push(unseenBehind(repository, file, obstacle));
    } else if (!file || !valueAt(this.source.fields, 'helm', 'ignoreMissingValueFiles')) {
      this.unseen.push({
        what: `the values file ${withoutCredentials(entry)}`,
        reason: 'it is not in this repository, so the chart was rendered without it',
        remedy: 'correct the path, or render the chart yourself and give the output to this command',
        fingerprint: fingerprintOf(entry, other),
        ...(file && !entry.includes('{{') && { severity: 'warning' }),
      });
    }
    return undefined;
  }
}
