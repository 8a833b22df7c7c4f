import { groupBy } from '../../model/collections/multimap';
import { Pair } from '../../model/collections/pair';
import { isPlain } from '../../model/sources/folders';
import { DEFAULT_CLUSTER } from '../../model/sources/unit';
import { fingerprintOf, Unseen } from '../../model/sources/unseen';
import { rawKeyOf } from '../units/clusters';
import { UnitSource } from '../units/unit-source';

/** One unit, as each revision has it, if it does. */
export type UnitPair = Partial<Pair<UnitSource>>;

/**
 * Finds each unit of BEFORE in AFTER, and gives it the name and the cluster that it has there, so that the two are
 * compared. `doubts` are the changes to a unit whose effect no comparison of its objects shows.
 */
export async function pairUnits(units: Pair<readonly UnitSource[]>): Promise<{ pairs: UnitPair[]; doubts: Unseen[] }> {
  const [gone, arrived] = [new Set(units.before), new Set(units.after)];
  const matched: Pair<UnitSource>[] = [];
  const doubts: Unseen[] = [];
  const join = (before: UnitSource, after: UnitSource): void => {
    gone.delete(before);
    arrived.delete(after);
    matched.push({ before, after });
  };
  const joinBy = (keyOf: (source: UnitSource) => string | undefined, fits = (_: Pair<UnitSource>) => true): void => {
    const candidates = groupBy(arrived, keyOf);
    for (const before of [...gone]) {
      const after = candidates
        .get(keyOf(before) as string)
        ?.find((each) => arrived.has(each) && fits({ before, after: each }));
      if (after) {
        join(before, after);
      }
    }
  };

  joinBy(({ unit }) => `${unit.kind} ${unit.name}`);
  // The cluster in a name is a guess from a path, which changes when a folder is moved or gets a sibling.
  joinBy(({ declaration, entry }) => declaration && `${entry}\n${declaration.name}`);
  const hosts = { before: hostsOf(units.before), after: hostsOf(units.after) };
  const known = matched.length;
  joinBy(
    ({ declaration }) => declaration?.name,
    ({ before, after }) =>
      (!hosts.before.has(hostOf(after)) || hostOf(after) === DEFAULT_CLUSTER) &&
      (!hosts.after.has(hostOf(before)) || hostOf(before) === DEFAULT_CLUSTER),
  );
  for (const [first] of groupBy(
    matched.slice(known),
    ({ before, after }) => `${hostOf(before)}\n${hostOf(after)}`,
  ).values()) {
    doubts.push(doubtAboutName(first));
  }
  // A folder that was taken to be delivered is now known to be, or is built in another way.
  joinBy(
    ({ folders, repository }) => (folders.length === 1 ? repository.nameOf(folders[0]) : undefined),
    ({ before }) => !before.unit.owner,
  );
  for (const before of [...gone].filter(isBuiltFolder)) {
    const after = await likelySuccessor(before, [...arrived].filter(isBuiltFolder));
    if (after) {
      join(before, after);
      doubts.push(doubtAboutName({ before, after }));
    }
  }

  doubts.push(...matched.flatMap(doubtsAbout));
  adoptNames(matched, gone, new Set(units.after.map(({ unit }) => unit.cluster)));
  const pairs = [...matched, ...[...gone].map((before) => ({ before })), ...[...arrived].map((after) => ({ after }))];
  return { pairs, doubts };
}

function hostOf({ unit, declaration }: UnitSource): string {
  return unit.name.slice((declaration?.name.length ?? 0) + 1) || DEFAULT_CLUSTER;
}

function hostsOf(sources: readonly UnitSource[]): Set<string> {
  return new Set(sources.filter(({ declaration }) => declaration).map(hostOf));
}

function isBuiltFolder({ unit }: UnitSource): boolean {
  return !unit.owner && !isPlain(unit);
}

/** The new folder that has most of an old one's objects, if one has at least half. */
async function likelySuccessor(before: UnitSource, candidates: readonly UnitSource[]): Promise<UnitSource | undefined> {
  if (!candidates.length) {
    return undefined;
  }
  const keys = new Set((await before.read()).documents.map(rawKeyOf));
  const readings = await Promise.all(candidates.map((each) => each.read()));
  const counts = readings.map(({ documents }) => documents.filter((each) => keys.has(rawKeyOf(each))).length);
  const most = Math.max(...counts);
  return most > 0 && most >= keys.size / 2 ? candidates[counts.indexOf(most)] : undefined;
}

function doubtsAbout({ before, after }: Pair<UnitSource>): Unseen[] {
  const [was, is] = [before.declaration, after.declaration];
  if (!was || !is) {
    return [];
  }
  const { name } = after.unit;
  const doubts: Unseen[] = [];
  if (was.destination !== is.destination) {
    const [from, to] = [was, is].map(({ destination }) => destination ?? 'its own cluster');
    const change = `${name} now delivers to ${to} and not to ${from}: if that is another cluster, its objects are made anew there, and the old ones may be left behind or pruned`;
    doubts.push(
      doubtAbout(
        after,
        'destination',
        change,
        'make its resources orphan and give them their external names before they move',
      ),
    );
  }
  const [old, current] = [was, is].map(({ revisions }) => [...new Set(revisions)].sort().join(', '));
  if (old && current && old !== current) {
    const change = `${name} now reads ${current} and not ${old}, while the plan compared only the files of these two revisions`;
    doubts.push(doubtAbout(after, 'source', change, 'check out the two revisions that it names, and plan those'));
  }
  return doubts;
}

/** One environment may have been retired and another one started, which looks just like a new name. */
function doubtAboutName({ before, after }: Pair<UnitSource>): Unseen {
  const [old, name] = [before.unit.name, after.unit.name];
  const change = `${old} is gone and ${name} is new, and the plan takes them for one unit on one cluster`;
  return doubtAbout(after, 'name', change, `if they are not, remove ${old} in a change of its own`);
}

function doubtAbout(source: UnitSource, subject: string, change: string, remedy: string): Unseen {
  return source.own({ what: `the ${subject}`, reason: change, change, remedy, fingerprint: fingerprintOf(change) });
}

/** A cluster that only BEFORE has goes by the name that its remaining units have in AFTER. */
function adoptNames(
  matched: readonly Pair<UnitSource>[],
  gone: ReadonlySet<UnitSource>,
  clusters: ReadonlySet<string>,
): void {
  const renamed = new Map(matched.map(({ before, after }) => [before.unit.cluster, after.unit.cluster]));
  for (const { unit } of gone) {
    unit.cluster = clusters.has(unit.cluster) ? unit.cluster : (renamed.get(unit.cluster) ?? unit.cluster);
  }
  for (const { before, after } of matched) {
    Object.assign(before.unit, { name: after.unit.name, cluster: after.unit.cluster });
    before.isClusterNamed = after.isClusterNamed;
  }
}
