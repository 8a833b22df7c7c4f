import { isAbsolute, relative, sep } from 'node:path';

/** Something at a path whose contents this revision does not have, such as a submodule that is not checked out. */
export interface Obstacle {
  readonly type: 'obstacle';
  readonly cause: 'dangling-link' | 'link-out' | 'submodule' | 'filter';
  /** Differs between two revisions if the contents may. */
  readonly version: string;
}

export type Entry = { readonly type: 'file' | 'folder'; readonly real: string } | Obstacle;

/** The files of one revision. Paths are absolute, as they would be in the work tree, and links are followed. */
export interface Tree {
  entryAt(path: string): Entry | undefined;
  /** In name order. */
  entriesIn(folder: string): (readonly [name: string, entry: Entry])[];
  bytesOf(file: string): Buffer;
}

export const OBSTACLES: Readonly<Record<Obstacle['cause'], { readonly reason: string; readonly remedy: string }>> = {
  'dangling-link': { reason: 'it is a link that leads nowhere', remedy: 'correct the link, or remove it' },
  'link-out': {
    reason: 'it leads out of the repository',
    remedy: 'keep the files in the repository, or render both revisions and give them as paths',
  },
  'submodule': {
    reason: 'it is in a submodule that is not checked out at the right commit',
    remedy: 'run git submodule update --init, and fetch the history of the submodule',
  },
  'filter': {
    reason: 'git stores it through a filter, such as git-crypt or LFS, and no filter is run here',
    remedy: 'check out both revisions, unlock them, and give them as paths',
  },
};

/** Whether a path is a folder itself, or below it. */
export function isWithin(folder: string, path: string): boolean {
  const below = relative(folder, path);
  return below !== '..' && !below.startsWith(`..${sep}`) && !isAbsolute(below);
}

/** A path from a folder, with forward slashes. The folder itself is `.`. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/') || '.';
}
