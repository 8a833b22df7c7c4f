import { join, relative, resolve } from 'node:path';
import { Catalog } from '../../catalog/catalog';
import { Pair } from '../../model/collections/pair';
import { SourceDocument } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { isProviderPackage, packageOf, providersServing } from '../../model/views/packages';
import { CrdSource, loadCatalogFrom, sourceOnDisk } from '../crds';
import { decodeText, FileOptions, isManifestPath, SKIPPED_FOLDERS, SourceText, statIfThere } from '../files';
import { locate, realPathOf, tryGit } from '../trees/git';
import { GitTree } from '../trees/git-tree';
import { isWithin, pathFrom, Tree } from '../trees/tree';

export interface RevisionCrds extends Pick<FileOptions, 'stdin'> {
  readonly crds?: readonly string[];
  /** The definitions of BEFORE, in place of `crds`. */
  readonly crdsBefore?: readonly string[];
  /** The two revisions. With a ref they are one path. */
  readonly paths: Pair<string>;
  readonly ref?: string;
}

/**
 * A catalogue for each revision. Judged by the CRDs of AFTER, the manifests of BEFORE would look already broken, and
 * the plan would pass an upgrade that breaks them.
 */
export async function loadRevisionCatalogs(
  options: RevisionCrds,
  documents: Pair<readonly SourceDocument[]>,
): Promise<Pair<Catalog>> {
  const { crds = [], crdsBefore, stdin } = options;
  if (!crds.length && !crdsBefore) {
    return { before: Catalog.builtIn(), after: Catalog.builtIn() };
  }
  const all = [...documents.before, ...documents.after];
  const onDisk = (path: string): CrdSource => sourceOnDisk(path, stdin);
  if (crdsBefore) {
    return {
      before: await loadCatalogFrom(crdsBefore.map(onDisk), all),
      after: await loadCatalogFrom(crds.map(onDisk), all),
    };
  }

  const sorted = crds.map((path) => ({ path, own: ownSources(path, options) }));
  const shared = await loadCatalogFrom(
    sorted.filter(({ own }) => !own).map(({ path }) => onDisk(path)),
    all,
  );
  const sourcesOf = (side: keyof Pair): CrdSource[] => sorted.flatMap(({ own }) => own?.[side] ?? []);
  return {
    // Definitions that are given once are taken to be of the new release.
    before: await loadCatalogFrom(sourcesOf('before'), all, shared.doubting(upgradedGroups(documents))),
    after: await loadCatalogFrom(sourcesOf('after'), all, shared),
  };
}

/** What each revision has at a path that belongs to them. Undefined if one set of definitions is all there is. */
function ownSources(path: string, { paths, ref, stdin }: RevisionCrds): Partial<Pair<CrdSource>> | undefined {
  if (path === '-' || !statIfThere(path)) {
    return undefined;
  }
  const given = sourceOnDisk(path, stdin);
  if (ref !== undefined) {
    const before = sourceInCommit(path, paths.after, ref);
    return before && { before, after: given };
  }
  const [real, before, after] = [path, paths.before, paths.after].map((each) => realPathOf(resolve(each)));
  const [isInBefore, isInAfter] = [isWithin(before, real), isWithin(after, real)];
  if (isInBefore === isInAfter) {
    return undefined;
  }
  const twin = isInAfter ? join(paths.before, relative(after, real)) : join(paths.after, relative(before, real));
  const other = statIfThere(twin) && sourceOnDisk(twin, stdin);
  return other && (isInAfter ? { before: other, after: given } : { before: given, after: other });
}

/** The path as the commit has it, if it is in the planned repository and has changed since. */
function sourceInCommit(given: string, planned: string, ref: string): CrdSource | undefined {
  const location = locate(given);
  if (!location || location.top !== locate(planned)?.top) {
    return undefined;
  }
  const { top, path } = location;
  const isUnchanged =
    tryGit(top, ['diff', '--quiet', '--no-ext-diff', ref, '--', `./${pathFrom(top, path)}`]) !== undefined;
  const tree = isUnchanged ? undefined : new GitTree(top, ref, path);
  const type = tree?.entryAt(path)?.type;
  if (!tree || (type !== 'file' && type !== 'folder')) {
    return undefined;
  }
  const textOf = (file: string): SourceText => ({
    file: `${ref}:${pathFrom(top, file)}`,
    text: decodeText(tree.bytesOf(file)),
  });
  return {
    name: `${given} at ${ref}`,
    mayBeEmpty: true,
    *texts() {
      for (const file of type === 'file' ? [path] : manifestsIn(tree, path, new Set())) {
        yield textOf(file);
      }
    },
  };
}

function* manifestsIn(tree: Tree, folder: string, seen: Set<string>): Iterable<string> {
  for (const [name, entry] of tree.entriesIn(folder)) {
    if (entry.type === 'obstacle' || seen.has(entry.real) || SKIPPED_FOLDERS.includes(name)) {
      continue;
    }
    seen.add(entry.real);
    if (entry.type === 'folder') {
      yield* manifestsIn(tree, join(folder, name), seen);
    } else if (isManifestPath(name)) {
      yield join(folder, name);
    }
  }
}

/** Tells whether a group is served by a Provider of BEFORE whose package is another in AFTER. */
function upgradedGroups(documents: Pair<readonly SourceDocument[]>): (group: string) => boolean {
  const [before, after] = [documents.before, documents.after].map((some) =>
    some.filter(({ manifest }) => isProviderPackage(manifest)).map((document) => ModelObject.apart(document)),
  );
  const releasesIn = (providers: readonly ModelObject[], group: string): string[] =>
    providersServing(providers, group)
      .map((provider) => `${packageOf(provider)?.version}`)
      .sort();
  return (group) => {
    const [was, is] = [releasesIn(before, group), releasesIn(after, group)];
    return was.length > 0 && String(was) !== String(is);
  };
}
