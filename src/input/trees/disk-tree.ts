import { existsSync, lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { realPathOf, submodulesOf, tryGit } from './git';
import type { GitTree } from './git-tree';
import { Entry, isWithin, Obstacle, pathFrom, Tree } from './tree';
import { accessing } from '../command-error';
import { isManifestPath, readBytes, statIfThere } from '../files';

/** The files as they are on disk. */
export class DiskTree implements Tree {
  private readonly entries = new Map<string, Entry | undefined>();
  private readonly submodules: readonly string[];
  private readonly missingSubmodules = new Map<string, Obstacle | undefined>();

  /**
   * @param top the top of the git work tree, if there is one
   * @param commit the revision that this one is compared with. What it could not show is not read here either.
   */
  constructor(
    private readonly top?: string,
    private readonly commit?: Pick<GitTree, 'entryAt' | 'pointerOf'>,
  ) {
    this.submodules = top ? submodulesOf(top) : [];
  }

  public entryAt(path: string): Entry | undefined {
    if (!this.entries.has(path)) {
      this.entries.set(path, this.look(path));
    }
    return this.entries.get(path);
  }

  public entriesIn(folder: string): (readonly [string, Entry])[] {
    const real = realPathOf(folder);
    return accessing(folder, () => readdirSync(real, { withFileTypes: true }))
      .sort((left, right) => (left.name < right.name ? -1 : 1))
      .flatMap((child) => {
        const path = join(real, child.name);
        if (child.isFile()) {
          this.entries.set(path, { type: 'file', real: path });
        }
        const entry = this.entryAt(path);
        return entry ? [[child.name, entry] as const] : [];
      });
  }

  public bytesOf(file: string): Buffer {
    return readBytes(file);
  }

  private look(path: string): Entry | undefined {
    const real = realPathOf(path);
    const submodule = this.submodules.find((folder) => isWithin(folder, real));
    const missing = submodule && this.missingSubmodule(submodule);
    if (missing) {
      return missing;
    }
    const stats = statIfThere(path);
    if (!stats) {
      return this.brokenLinkAt(path);
    }
    const old = this.top && !isWithin(this.top, real) ? this.commit?.entryAt(path) : undefined;
    if (old?.type === 'obstacle') {
      // No commit says what was there before, so it never counts as unchanged if it may hold manifests.
      return stats.isFile() && !isManifestPath(path) ? old : { ...old, cause: 'link-out', version: 'as it is now' };
    }
    return stats.isFile() || stats.isDirectory() ? { type: stats.isFile() ? 'file' : 'folder', real } : undefined;
  }

  private brokenLinkAt(path: string): Obstacle | undefined {
    if (!statIfThere(dirname(path))?.isDirectory() || !lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
      return undefined;
    }
    const target = readlinkSync(path);
    const leaves = this.commit?.entryAt(path) && this.top && !isWithin(this.top, resolve(dirname(path), target));
    return { type: 'obstacle', cause: leaves ? 'link-out' : 'dangling-link', version: target };
  }

  /** A submodule cannot be read if it is not checked out, or if its pointer has moved and the checkout has not. */
  private missingSubmodule(folder: string): Obstacle | undefined {
    if (!this.missingSubmodules.has(folder)) {
      const isCheckedOut = existsSync(join(folder, '.git'));
      const pointer = isCheckedOut && !this.commit ? undefined : this.pointerOf(folder);
      const hasMoved = pointer !== this.commit?.pointerOf(folder);
      const isReadable =
        !pointer || (isCheckedOut && (!hasMoved || tryGit(folder, ['rev-parse', 'HEAD'])?.trim() === pointer));
      this.missingSubmodules.set(
        folder,
        isReadable ? undefined : { type: 'obstacle', cause: 'submodule', version: pointer },
      );
    }
    return this.missingSubmodules.get(folder);
  }

  private pointerOf(folder: string): string | undefined {
    const top = this.top as string;
    const staged = tryGit(top, ['--literal-pathspecs', 'ls-files', '--stage', '--', pathFrom(top, folder)]);
    return /^160000 (\w+)/.exec(staged ?? '')?.[1];
  }
}
