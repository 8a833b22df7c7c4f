import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { discover, Discovery } from './discover';
import { folderUnit } from './folder-units';
import { accessing, CommandError } from '../command-error';
import { DocumentCache } from '../file-objects';
import { FileOptions, readFiles, SourceText, statIfThere } from '../files';
import { KUSTOMIZATION_NAMES } from '../kustomize';
import { readLeniently } from '../reader';
import { CHART_FILE } from '../recipes/helm';
import { Programs } from '../recipes/programs';
import { Repository, RepositoryOptions } from '../repository';
import { DiskTree } from '../trees/disk-tree';
import { locate, realPathOf } from '../trees/git';
import { isWithin } from '../trees/tree';

/** A folder that the configuration makes a unit. */
export interface UnitSetting {
  /** As written, from `base`. */
  readonly path: string;
  /** The folder of the configuration file. */
  readonly base: string;
  readonly cluster?: string;
  readonly prunes: boolean;
}

export interface ReadOptions extends FileOptions {
  readonly units?: readonly UnitSetting[];
  /** Told of each build that ends. */
  onProgress?(finished: number, total: number): void;
}

/** What several paths, or two revisions, have in common. */
export interface Session extends ReadOptions {
  readonly programs: Programs;
  readonly cache?: DocumentCache;
}

export function openSession(options: ReadOptions): Session {
  return { ...options, programs: new Programs(options.onProgress) };
}

/** A path of the command line as it is on disk. `overrides` make it another revision, or name its units from elsewhere. */
export function openRepository(
  given: string,
  session: Session,
  overrides: Partial<RepositoryOptions> = {},
): Repository {
  if (given === '') {
    throw new CommandError('a path is empty: give a file, a folder, or - for standard input');
  }
  const location = given === '-' ? undefined : locate(given);
  const path = overrides.path ?? (location && statIfThere(location.path) ? location.path : realPathOf(resolve(given)));
  const top = location && isWithin(location.top, realPathOf(path)) ? location.top : undefined;
  return new Repository({
    given,
    path,
    top,
    root: top ?? rootWithoutGit(path),
    tree: overrides.tree ?? new DiskTree(top),
    programs: session.programs,
    cache: session.cache,
    ignores: session.ignores ?? (() => false),
    ...overrides,
  });
}

/** The path itself, unless it is one unit, whose name is then its path from the working folder. */
function rootWithoutGit(path: string): string {
  const isOneUnit =
    statIfThere(path)?.isFile() || [...KUSTOMIZATION_NAMES, CHART_FILE].some((name) => statIfThere(join(path, name)));
  if (!isOneUnit) {
    return path;
  }
  const cwd = realPathOf(process.cwd());
  return isWithin(cwd, path) ? cwd : statIfThere(path)?.isFile() ? dirname(path) : path;
}

/** The units of a path on disk, which must exist. Standard input and pipes are one unit of plain files. */
export async function discoverOnDisk(
  repository: Repository,
  session: Session,
  earlier?: Discovery,
): Promise<Discovery> {
  const { given } = repository.options;
  const stats = given === '-' ? undefined : accessing(given, () => statSync(given));
  if (stats?.isFile() || stats?.isDirectory()) {
    return discoverIn(repository, session, earlier);
  }
  const texts: SourceText[] = [];
  for await (const text of readFiles([given], session)) {
    texts.push(text);
  }
  const recipe = { files: [], unseen: [], build: async () => readLeniently(texts, () => undefined, session.cache) };
  const source = folderUnit(repository, repository.start, 'files', recipe);
  source.unit.name = '.';
  return { repository, units: [source], unreached: [], examples: [] };
}

export function discoverIn(repository: Repository, { units = [] }: Session, earlier?: Discovery): Promise<Discovery> {
  const { start, options } = repository;
  // The second place is for a revision that is checked out elsewhere.
  const declared = units.flatMap(({ path, base, ...settings }) => {
    const folder = [realPathOf(resolve(base, path)), resolve(options.root, path)].find(
      (each) => isWithin(start, each) || isWithin(each, start),
    );
    return folder ? [{ ...settings, folder: isWithin(start, folder) ? folder : start }] : [];
  });
  return discover(repository, declared, earlier);
}
