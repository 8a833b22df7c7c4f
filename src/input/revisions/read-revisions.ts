import { dirname } from 'node:path';
import { neighbourTest } from './neighbours';
import { openRevisions } from './open-revisions';
import { pairUnits, UnitPair } from './pair-units';
import { reconcile, Reconciled } from './reconcile';
import { unreachedRemovals } from './unreached';
import { groupBy } from '../../model/collections/multimap';
import { Pair } from '../../model/collections/pair';
import { DEFAULT_CLUSTER, isReinstalled, Unit } from '../../model/sources/unit';
import { Unseen } from '../../model/sources/unseen';
import { statIfThere } from '../files';
import { refuseBroken, requireObjects } from '../reader';
import { joinBuilt } from '../recipes/recipe';
import { clustersOf, guessClusters } from '../units/clusters';
import { hasSubstance, unseenFolders } from '../units/left-out';
import { ReadOptions } from '../units/open';
import { Delivered, isPlainInput, refuseDanglingLinks } from '../units/read-units';
import { UnitSource } from '../units/unit-source';

/** Two revisions. Each cluster has the objects of BEFORE and then those of AFTER, and `documents` are of AFTER. */
export interface Revisions extends Omit<Delivered, 'units' | 'unseen'> {
  readonly units: Pair<readonly Unit[]>;
  readonly unseen: Pair<readonly Unseen[]>;
  /** The folders that the paths stand for. */
  readonly roots: Pair<string>;
  /** Which revisions have no objects at all, counting the units that were not built. */
  readonly isEmpty: Pair<boolean>;
}

/**
 * Reads BEFORE and AFTER, or with a ref, one path then and now. Kustomize and Helm are run only for the units whose
 * inputs changed, and for those that the change may concern.
 */
export async function readRevisions(
  paths: Pair<string>,
  ref: string | undefined,
  options: ReadOptions,
): Promise<Revisions> {
  const found = await openRevisions(paths, ref, options);
  const all = [...found.before.units, ...found.after.units];
  guessClusters([found.before.units, found.after.units]);
  const paired = await pairUnits({ before: found.before.units, after: found.after.units });
  const isPlain = isPlainInput([found.before, found.after]);
  if (isPlain) {
    refuseDanglingLinks(found.after.units.filter((source) => !hasSameGaps(source, paired.pairs)));
  }

  const results = new Map<UnitPair, Reconciled>();
  const read = (some: readonly UnitPair[]): Promise<unknown> =>
    Promise.all(some.map(async (pair) => results.set(pair, await reconcile(pair, isPlain))));
  const isCheap = ({ before, after }: UnitPair): boolean => !before?.recipe.runsProgram && !after?.recipe.runsProgram;
  const needsAll = paired.pairs.every(isCheap);
  const changed = needsAll ? paired.pairs : changedAmong(paired.pairs);
  await read(paired.pairs.filter((pair) => changed.includes(pair) || isCheap(pair)));
  const pairs = withHeldUnits(paired.pairs, results);
  await read(needsAll ? [] : neighboursOf(changed, pairs, results));

  const kept = pairs.flatMap((pair) => results.get(pair) ?? []);
  const unbuilt = pairs.filter((pair) => !results.has(pair));
  const side = <T>(of: (name: keyof Pair) => T): Pair<T> => ({ before: of('before'), after: of('after') });
  const documents = side((name) => kept.flatMap((each) => each.documents[name]));
  const readings = side((name) => joinBuilt(kept.map((each) => each.readings[name])));
  const doubts = [...paired.doubts, ...(await unreachedRemovals(found, documents.after))];
  const unseen = side((name) => [
    ...kept.flatMap((each) => each.unseen[name]),
    ...unbuilt.flatMap((pair) => pair[name]?.unseen ?? []),
    ...unseenFolders(found[name], found[name === 'after' ? 'before' : 'after']),
    ...(name === 'after' ? doubts : []),
  ]);
  const isEmpty = side((name) => !documents[name].length && !unbuilt.length);
  const hasNoTrace = isEmpty.before && isEmpty.after && !unseen.before.length && !unseen.after.length;
  // The root of a repository is no wrong path, even if it has no manifests yet.
  if (isPlain) {
    refuseUnreadable(readings, paths, ref, hasNoTrace);
  }
  const notJudged = [...readings.before.notJudged, ...readings.after.notJudged];
  const rootOf = (path: string): string => (statIfThere(path)?.isFile() ? dirname(path) : path === '-' ? '.' : path);
  return {
    units: side((name) => pairs.flatMap((pair) => pair[name]?.unit ?? [])),
    clusters: clustersOf(all, [documents.before, documents.after]),
    documents: documents.after,
    unseen,
    notJudged: [...new Map(notJudged.map((part) => [`${part.file}:${part.line}`, part])).values()],
    patchTargets: readings.after.patchTargets,
    roots: side((name) => rootOf(paths[name])),
    isEmpty,
    isNothingJudged:
      (hasNoTrace || unseen.after.length + notJudged.length > 0) &&
      !unbuilt.length &&
      !hasSubstance(documents.before) &&
      !hasSubstance(documents.after),
  };
}

/** A unit whose declaring object moves, or whose release is reinstalled, may be deleted with all that it delivers. */
function changedAmong(pairs: readonly UnitPair[]): UnitPair[] {
  const parentOf = (source?: UnitSource): string | undefined => source?.unit.owner?.origin.unit?.name;
  const moved = new Set(
    pairs
      .filter(({ before, after }) => parentOf(before) !== parentOf(after) || isReinstalled(before?.unit, after?.unit))
      .map(({ before }) => before),
  );
  for (const source of moved) {
    source?.children.forEach((child) => moved.add(child));
  }
  return pairs.filter(
    ({ before, after }) => !before || !after || moved.has(before) || before.fingerprint !== after.fingerprint,
  );
}

/** The units below one that cannot be read in AFTER are not gone: they stay as they were. */
function withHeldUnits(pairs: readonly UnitPair[], results: Map<UnitPair, Reconciled>): UnitPair[] {
  const held = new Set<UnitSource>();
  for (const [{ before }, { isHeld, documents }] of results) {
    const staying = new Set(isHeld ? documents.after.map(({ manifest }) => manifest) : []);
    before?.children
      .filter(({ unit }) => staying.has(unit.owner?.manifest as never))
      .forEach((child) => held.add(child));
  }
  for (const source of held) {
    source.children.forEach((child) => held.add(child));
  }
  return pairs.map((pair) => {
    const result = results.get(pair);
    if (!pair.before || pair.after || !held.has(pair.before) || !result) {
      return pair;
    }
    const unchanged = { before: pair.before, after: pair.before };
    const twice = <T>({ before }: Pair<T>): Pair<T> => ({ before, after: before });
    results.set(unchanged, { ...result, documents: twice(result.documents), unseen: twice(result.unseen) });
    return unchanged;
  });
}

/** The unchanged units that share a cluster with a change, and may have to do with it. */
function neighboursOf(
  changed: readonly UnitPair[],
  pairs: readonly UnitPair[],
  results: ReadonlyMap<UnitPair, Reconciled>,
): UnitPair[] {
  const clusterOf = ({ before, after }: UnitPair): string => (after ?? (before as UnitSource)).unit.cluster;
  const unbuilt = pairs.filter((pair) => !results.has(pair));
  const neighbours = [...groupBy(changed, clusterOf)].flatMap(([cluster, group]) => {
    const isGuess = (pair: UnitPair): boolean => !(pair.after ?? pair.before)?.isClusterNamed;
    const near = unbuilt.filter(
      (pair) =>
        clusterOf(pair) === cluster ||
        (cluster === DEFAULT_CLUSTER && isGuess(pair)) ||
        (clusterOf(pair) === DEFAULT_CLUSTER && group.some(isGuess)),
    );
    if (!near.length) {
      return [];
    }
    const documents = group.map((pair) => (results.get(pair) as Reconciled).documents);
    const matters = neighbourTest({
      before: documents.flatMap(({ before }) => before),
      after: documents.flatMap(({ after }) => after),
    });
    return near.filter(({ after }) => matters(after as UnitSource));
  });
  return [...new Set(neighbours)];
}

function hasSameGaps(source: UnitSource, pairs: readonly UnitPair[]): boolean {
  const gapsOf = (each?: UnitSource): string => JSON.stringify(each?.recipe.unseen.map(({ what }) => what));
  return gapsOf(source) === gapsOf(pairs.find(({ after }) => after === source)?.before);
}

/**
 * Among plain files, a fault that the change brings stops the plan. So does a revision that has files and no objects,
 * since that is a failed render and not a removal. What a commit of the past cannot show is only reported.
 */
function refuseUnreadable(
  readings: Pair<ReturnType<typeof joinBuilt>>,
  paths: Pair<string>,
  ref: string | undefined,
  hasNoTrace: boolean,
): void {
  const faultsOf = (name: keyof Pair): Map<string, { file: string; message: string }> =>
    new Map(
      readings[name].broken.map((each) => [each.file.slice(paths[name].replace(/^\.\/?|\/$/g, '').length), each]),
    );
  for (const [name, other] of [
    ['after', 'before'],
    ['before', 'after'],
  ] as const) {
    const reading = readings[name];
    if (name === 'after' || ref === undefined) {
      const old = faultsOf(other);
      const isNew = ([file]: [string, unknown]): boolean => !old.has(file) || !reading.documents.length;
      refuseBroken({ broken: [...faultsOf(name)].filter(isNew).map(([, fault]) => fault) });
    }
    if (
      hasNoTrace ||
      ((name === 'after' || ref === undefined) && reading.notJudged.length + reading.foreign.length > 0)
    ) {
      requireObjects(reading, [paths[name]]);
    }
  }
}
