import { dirname, join } from 'node:path';
import { Context, missingRecipe, remoteRecipe } from './declaration';
import { ignoreTest } from './globs';
import { Fields, fieldsOf, listOf, textOf, valueAt } from '../../model/manifest';
import { Unseen } from '../../model/sources/unseen';
import { obstacleAt } from '../recipes/plain';
import { fingerprintOfFiles, Recipe, unseenBehind, unseenRecipe, withoutCredentials } from '../recipes/recipe';
import { isWithin } from '../trees/tree';

/** What a `sourceRef` of Flux and a path lead to. */
export interface FluxSource {
  /** The folder, if it is in this repository. It may not exist. */
  readonly folder?: string;
  /** Where the source gets its files, to show. */
  readonly address: string;
  /** What selects the revision and its files. */
  readonly settings: Fields;
}

export async function readFluxSource(
  reference: unknown,
  path: string,
  namespace: string | undefined,
  context: Context,
): Promise<FluxSource> {
  const { kind = 'GitRepository', name, namespace: other } = fieldsOf(reference);
  const source = await context.find(String(kind), String(name), textOf(other) ?? namespace);
  const { url, endpoint, bucketName, ref, ignore, include, sparseCheckout } = fieldsOf(
    valueAt(source?.manifest, 'spec'),
  );
  const address = textOf(url) ?? `${kind} ${name}`;
  const settings = { address, endpoint, bucketName, ref, ignore, include, sparseCheckout };
  if (['HelmRepository', 'HelmChart'].includes(String(kind))) {
    return { address, settings };
  }
  // `flux bootstrap` gives this name to the repository that it writes to. An artifact's URL never is that of a remote.
  const isBootstrap = kind === 'GitRepository' && name === 'flux-system';
  const key = kind === 'GitRepository' && !isBootstrap ? address : `${kind} ${name}`;
  context.sources.isOwn(key, isBootstrap);
  return { folder: context.sources.locate(key, path), address, settings };
}

export function revisionsOf({ folder, address, settings }: FluxSource): string[] {
  return folder ? [`${withoutCredentials(address)} at ${JSON.stringify(settings.ref ?? 'its default branch')}`] : [];
}

/** The recipe of a source whose folder cannot be read, or undefined if it can. */
export function unreadableSource(
  { folder, settings }: FluxSource,
  what: string,
  spec: unknown,
  { repository }: Context,
): Recipe | undefined {
  if (!folder) {
    return remoteRecipe(what, [settings, spec]);
  }
  const obstacle = obstacleAt(repository, folder);
  if (obstacle) {
    return unseenRecipe(unseenBehind(repository, folder, obstacle));
  }
  return repository.tree.entryAt(folder)?.type === 'folder' ? undefined : missingRecipe(repository.nameOf(folder));
}

/** Flux drops the files that `.sourceignore` or the source's `ignore` names. We judge them all, and say so. */
export function unseenIgnoreRules({ settings }: FluxSource, files: readonly string[], context: Context): Unseen[] {
  const { repository, sources } = context;
  const folders = new Set<string>();
  for (const file of files) {
    for (let folder = dirname(file); isWithin(sources.root, folder) && !folders.has(folder); folder = dirname(folder)) {
      folders.add(folder);
    }
  }
  const rules = [...folders].map((folder) => join(folder, '.sourceignore')).filter((file) => repository.isFile(file));
  if (!rules.length && !settings.ignore && !settings.sparseCheckout) {
    return [];
  }
  const lists = [
    ...rules
      .sort((left, right) => dirname(left).length - dirname(right).length)
      .map((file) => ({ folder: dirname(file), text: repository.textOf(file) })),
    { folder: sources.root, text: textOf(settings.ignore) ?? '' },
  ];
  const checkedOut = listOf(settings.sparseCheckout).map((folder) => join(sources.root, String(folder)));
  const isIgnored = ignoreTest(lists);
  // Moving a file to where the rules apply takes it out of delivery, though no rule changes.
  const dropped = files.filter(
    (file) => isIgnored(file) || (checkedOut.length > 0 && !checkedOut.some((folder) => isWithin(folder, file))),
  );
  return [
    {
      what: 'the effect of the ignore rules',
      reason:
        ".sourceignore and the source's ignore and sparseCheckout fields are not applied, so every file was judged",
      remedy: 'make sure that the rules name no manifest that is delivered now',
      fingerprint: fingerprintOfFiles(
        repository,
        rules.sort(),
        settings.ignore,
        settings.sparseCheckout,
        dropped.map((file) => repository.nameOf(file)),
      ),
    },
  ];
}

/** The cluster that a Flux object applies to, if that is not its own. */
export function fluxDestination(spec: Fields): string | undefined {
  const { secretRef, configMapRef } = fieldsOf(spec.kubeConfig);
  return textOf(valueAt(secretRef ?? configMapRef, 'name'))?.replace(/-kubeconfig$/, '');
}
