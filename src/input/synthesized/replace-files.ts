import {
  chmodSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { postponeSignals } from './postpone-signals';
import { CommandError } from '../command-error';

/** Followed by the id of the process. The folder is hidden and its files have no extension, so no engine reads them. */
const STAGING_PREFIX = '.cdk8s-crossplane-staging-';

/**
 * Writes and removes files of a folder, either all of them or none. The new files are written beside the old ones and
 * only then moved into place, in the given order, and the moves are undone if one fails. A signal that asks the
 * process to end takes effect only afterwards.
 *
 * @param files by their paths below the folder, with forward slashes
 */
export function replaceFiles(
  folder: string,
  files: ReadonlyMap<string, Buffer | string>,
  removed: readonly string[],
): void {
  let replacement: Replacement | undefined;
  try {
    mkdirSync(folder, { recursive: true });
    removeAbandonedStaging(folder);
    if (files.size + removed.length === 0) {
      return;
    }
    postponeSignals();
    replacement = new Replacement(folder);
    replacement.carryOut(files, removed);
  } catch (error) {
    throw failureOf(error as NodeJS.ErrnoException, folder, replacement?.undo() ?? true);
  }
  replacement.discardStaging();
  removeEmptyFolders(folder, removed);
}

class Replacement {
  private readonly staging: string;
  private readonly undoSteps: (() => void)[] = [];
  private stagedCount = 0;

  constructor(private readonly folder: string) {
    this.staging = mkdtempSync(join(folder, `${STAGING_PREFIX}${process.pid}-`));
  }

  public carryOut(files: ReadonlyMap<string, Buffer | string>, removed: readonly string[]): void {
    const staged = [...files].map(([path, content]) => {
      const source = this.newStagedPath();
      writeFileSync(source, content);
      return { source, target: join(this.folder, path) };
    });
    for (const parent of new Set(staged.map(({ target }) => dirname(target)))) {
      const created = mkdirSync(parent, { recursive: true });
      if (created) {
        this.undoSteps.push(() => rmSync(created, { recursive: true }));
      }
    }
    // Removing comes last, so that a killed process leaves too much rather than too little. But where a file system
    // ignores case, an old name can lead to a new file.
    const newNames = new Set([...files.keys()].map((path) => path.toLowerCase()));
    const isNewName = (path: string): boolean => newNames.has(path.toLowerCase());
    removed.filter(isNewName).forEach((path) => this.moveAside(join(this.folder, path)));
    staged.forEach(({ source, target }) => this.moveIn(source, target));
    removed.filter((path) => !isNewName(path)).forEach((path) => this.moveAside(join(this.folder, path)));
  }

  /** Returns whether the folder is as it was. */
  public undo(): boolean {
    try {
      this.undoSteps.reverse().forEach((step) => step());
    } catch {
      return false;
    }
    this.discardStaging();
    return true;
  }

  public discardStaging(): void {
    rmSync(this.staging, { recursive: true, force: true });
  }

  private moveIn(source: string, path: string): void {
    const old = statSync(path, { throwIfNoEntry: false });
    if (!old?.isFile()) {
      // This fails if a folder is in the way.
      renameSync(source, path);
      this.undoSteps.push(() => unlinkSync(path));
      return;
    }
    // As when a file is written in place, a link to it and its permissions stay.
    const target = lstatSync(path).isSymbolicLink() ? realpathSync(path) : path;
    chmodSync(source, old.mode);
    const backup = this.newStagedPath();
    try {
      // With a second name as its backup, the file is never missing.
      linkSync(target, backup);
    } catch {
      renameSync(target, backup);
    }
    this.undoSteps.push(() => renameSync(backup, target));
    renameSync(source, target);
  }

  private moveAside(path: string): void {
    const backup = this.newStagedPath();
    renameSync(path, backup);
    this.undoSteps.push(() => renameSync(backup, path));
  }

  private newStagedPath(): string {
    return join(this.staging, String(this.stagedCount++));
  }
}

function failureOf(error: NodeJS.ErrnoException & { dest?: string }, folder: string, isRestored: boolean): Error {
  const reason = getSystemErrorMap().get(error.errno ?? 0)?.[1];
  if (!reason && isRestored) {
    return error;
  }
  const culprit = [error.dest, error.path].find((each) => each && !each.includes(STAGING_PREFIX)) ?? folder;
  const state = isRestored
    ? 'the output is as it was'
    : 'the earlier output could not be put back, so do not use this folder until it has been written again';
  return new CommandError(`cannot write ${culprit}: ${reason ?? error.message}; ${state}`);
}

/** A process that was killed leaves its staging folder behind. Another one may be writing to this folder right now. */
function removeAbandonedStaging(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => each.startsWith(STAGING_PREFIX))) {
    const owner = parseInt(name.slice(STAGING_PREFIX.length), 10);
    if (owner === process.pid || !isRunning(owner)) {
      rmSync(join(folder, name), { recursive: true, force: true });
    }
  }
}

function isRunning(processId: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function removeEmptyFolders(folder: string, removed: readonly string[]): void {
  for (const first of new Set(removed.map((path) => posix.dirname(path)))) {
    for (let parent = first; parent !== '.'; parent = posix.dirname(parent)) {
      const full = join(folder, parent);
      if (existsSync(full) && lstatSync(full).isDirectory() && readdirSync(full).length === 0) {
        rmdirSync(full);
      }
    }
  }
}
