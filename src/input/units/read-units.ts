import { Cluster, clustersOf, guessClusters } from './clusters';
import { Discovery } from './discover';
import { hasSubstance, PLATFORM, unseenFolders } from './left-out';
import { discoverOnDisk, openRepository, openSession, ReadOptions } from './open';
import { Reading, UnitSource } from './unit-source';
import { SourceDocument } from '../../model/manifest';
import { DEFAULT_CLUSTER, Unit } from '../../model/sources/unit';
import { Unseen } from '../../model/sources/unseen';
import { NotJudged } from '../../report/not-judged';
import { accessing, CommandError } from '../command-error';
import { readBytes } from '../files';
import { PatchTarget } from '../kustomize';
import { refuseBroken, requireObjects, Unreadable } from '../reader';
import { fingerprintOfFiles, joinBuilt } from '../recipes/recipe';
import { realPathOf } from '../trees/git';

/** What some paths deliver. */
export interface Delivered {
  /** Those that were asked for. The objects include the Compositions that other units bring for them. */
  readonly units: readonly Unit[];
  /** Each with one revision. A cluster that is a guess has the default cluster's objects too. */
  readonly clusters: readonly Cluster[];
  /** The objects of all units, each once. */
  readonly documents: readonly SourceDocument[];
  readonly unseen: readonly Unseen[];
  readonly notJudged: readonly NotJudged[];
  readonly patchTargets: readonly PatchTarget[];
  /** Whether all that matters was unseen or left out. */
  readonly isNothingJudged: boolean;
}

/**
 * Paths in, units out.
 *
 * @param names the units to read, if not all
 */
export async function readUnits(
  paths: readonly string[],
  options: ReadOptions,
  names?: readonly string[],
): Promise<Delivered> {
  const session = openSession(options);
  const discoveries: Discovery[] = [];
  const given = [...new Set(paths)];
  for (const path of given) {
    const repository = openRepository(path, session);
    // Several folders outside git would each be called `.`.
    const needsRoot = given.length > 1 && !repository.options.top;
    const named = needsRoot ? openRepository(path, session, { root: realPathOf(process.cwd()) }) : repository;
    discoveries.push(await discoverOnDisk(named, session));
  }
  const all = distinct(discoveries.flatMap(({ units }) => units));
  guessClusters([all]);
  const chosen = names ? selected(all, names) : all;
  const sources = names ? withCompositions(chosen, all) : all;
  const readings = await Promise.all(sources.map((source) => source.read()));
  const { notJudged, patchTargets, ...read } = joinBuilt(readings);
  const documents = given.length > 1 ? withoutRepeatedFiles(sources, readings) : read.documents;
  if (isPlainInput(discoveries)) {
    refuseDanglingLinks(all);
    refuseBroken(read);
  }
  const judged = new Set(all.flatMap(({ repository, folder }) => (folder ? repository.show(folder) : [])));
  const unseen = [
    ...sources.flatMap((source, index) => [...source.unseen, ...unseenIn(source, readings[index])]),
    ...(names
      ? []
      : discoveries.flatMap((each) => unseenFolders(each)).filter(({ file }) => !judged.has(file as string))),
  ];
  if (!unseen.length && !names) {
    requireObjects({ documents, notJudged, foreign: read.foreign }, paths);
  }
  return {
    units: chosen.map(({ unit }) => unit),
    clusters: clustersOf(sources, [documents]),
    documents,
    unseen,
    notJudged,
    patchTargets,
    isNothingJudged: unseen.length + notJudged.length > 0 && !hasSubstance(documents),
  };
}

/**
 * Whether the input is only files that the user pointed at. A fault in one of those stops the command, while in a
 * repository it is a finding, so that the rest is still judged.
 */
export function isPlainInput(discoveries: readonly Discovery[]): boolean {
  return discoveries.every(
    ({ repository, units }) =>
      repository.start !== repository.options.top &&
      units.every(({ unit, recipe }) => !unit.owner && !recipe.runsProgram),
  );
}

/** What reading a unit showed to be unseen, with the files that do not parse. */
export function unseenIn(source: UnitSource, { unseen, broken }: Reading): Unseen[] {
  const remedy = 'correct the file, or list it under ignore in the configuration';
  return [...unseen, ...broken.map((each) => source.own({ ...unseenFile(source, each), remedy, severity: 'error' }))];
}

export function unseenFile({ repository }: UnitSource, { file, line, message }: Unreadable): Omit<Unseen, 'remedy'> {
  const path = repository.pathShownAs(file);
  const isFile = repository.isFile(path);
  return {
    what: isFile ? repository.nameOf(path) : 'the input',
    reason: message,
    fingerprint: fingerprintOfFiles(repository, isFile ? [path] : [], isFile || message),
    file,
    line,
  };
}

/** A manifest that cannot be reached must not pass as checked. */
export function refuseDanglingLinks(sources: readonly UnitSource[]): void {
  for (const { file, severity } of sources.flatMap(({ recipe }) => recipe.unseen)) {
    if (file && severity) {
      accessing(file, () => readBytes(file));
    }
  }
}

/** Two paths can lead to one unit. */
function distinct(sources: readonly UnitSource[]): UnitSource[] {
  const keyOf = ({ unit, recipe, folders, repository }: UnitSource, position: number): string =>
    unit.owner || recipe.runsProgram
      ? JSON.stringify([unit.name, folders.map((folder) => repository.realPathOf(folder))])
      : String(position);
  return [...new Map(sources.map((source, position) => [keyOf(source, position), source])).values()];
}

/** A plain file that two paths reach is read once. */
function withoutRepeatedFiles(sources: readonly UnitSource[], readings: readonly Reading[]): SourceDocument[] {
  const readers = new Map<string, UnitSource>();
  return sources.flatMap((source, index) => {
    const { unit, recipe, repository } = source;
    return readings[index].documents.filter(({ origin }) => {
      if (unit.owner || recipe.runsProgram || !recipe.files.length) {
        return true;
      }
      const file = repository.realPathOf(repository.pathShownAs(origin.file as string));
      readers.set(file, readers.get(file) ?? source);
      return readers.get(file) === source;
    });
  });
}

/** Some units, and the others of their clusters that may say what their composites make. */
function withCompositions(chosen: readonly UnitSource[], all: readonly UnitSource[]): UnitSource[] {
  const clusters = new Set([DEFAULT_CLUSTER, ...chosen.map(({ unit }) => unit.cluster)]);
  return all.filter(
    (source) =>
      chosen.includes(source) || (clusters.has(source.unit.cluster) && source.hasText((text) => PLATFORM.test(text))),
  );
}

/** A unit is named in full, or by the end of its name if that is clear: `prod` for `overlays/prod`. */
function selected(sources: readonly UnitSource[], names: readonly string[]): UnitSource[] {
  const list = (some: readonly UnitSource[]): string[] => [...new Set(some.map(({ unit }) => unit.name))].sort();
  const chosen = names.flatMap((written) => {
    const name = written.replace(/^\.\/(?=.)|(?<=.)\/$/g, '');
    const exact = sources.filter(({ unit }) => unit.name === name);
    const fits = ({ unit }: UnitSource): boolean =>
      [unit.name, unit.name.replace(/@.*/, '')].some((each) => `/${each}`.endsWith(`/${name}`));
    const matches = exact.length ? exact : sources.filter(fits);
    if (!matches.length) {
      throw new CommandError(`there is no unit ${JSON.stringify(written)}; the units are:`, list(sources));
    }
    if (matches.length > 1 && !exact.length) {
      throw new CommandError(`${JSON.stringify(written)} fits several units; name one of them in full:`, list(matches));
    }
    return matches;
  });
  return sources.filter((source) => chosen.includes(source));
}
