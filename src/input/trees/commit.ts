import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { git, tryGit } from './git';
import { CommandError } from '../command-error';
import { statIfThere } from '../files';

export const SYMLINK = '120000';
export const SUBMODULE = '160000';

/** A file, link or submodule of a commit. */
export interface Stored {
  readonly mode: string;
  readonly id: string;
  readonly commit: Commit;
}

/** One commit of one repository. Only git's object store is read, and no filter is run. */
export class Commit {
  /** The commit that a ref names, or undefined if the repository lacks it. */
  public static named(top: string, ref: string): Commit | undefined {
    const verify = (name: string): string | undefined =>
      /^[0-9a-f]+$/.exec(
        tryGit(top, ['rev-parse', '--verify', '--quiet', '--end-of-options', name])?.trim() ?? '',
      )?.[0];
    const object = ref.startsWith('-') || ref.includes('\0') ? undefined : verify(ref);
    const id = object && verify(`${object}^{commit}`);
    return id ? new Commit(top, id, ref) : undefined;
  }

  /** By path from the top, with forward slashes. */
  public readonly entries = new Map<string, Stored>();
  private readonly blobs = new Map<string, Buffer>();

  private constructor(
    public readonly top: string,
    private readonly id: string,
    private readonly ref: string,
  ) {
    for (const line of this.run(['ls-tree', '-r', '-z', '--full-tree', id]).toString().split('\0')) {
      const [, mode, object, name] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(line) ?? [];
      if (name) {
        this.entries.set(name, { mode, id: object, commit: this });
      }
    }
  }

  public bytesOf(id: string): Buffer {
    this.load([id]);
    return this.blobs.get(id) as Buffer;
  }

  /** Reads many files with one run of git. */
  public load(ids: readonly string[]): void {
    const wanted = [...new Set(ids)].filter((id) => !this.blobs.has(id));
    if (!wanted.length) {
      return;
    }
    const output = this.run(['cat-file', '--batch'], `${wanted.join('\n')}\n`);
    let offset = 0;
    for (const id of wanted) {
      const start = output.indexOf('\n', offset) + 1;
      const size = Number(output.toString('latin1', offset, start).split(' ')[2]);
      if (Number.isNaN(size)) {
        throw new CommandError(`this clone lacks some files of ${this.ref}; fetch it in full`);
      }
      this.blobs.set(id, output.subarray(start, start + size));
      offset = start + size + 1;
    }
  }

  /** The files whose stored bytes went through a clean filter, by the attributes of this commit. */
  public filteredPaths(): string[] {
    const folder = mkdtempSync(join(tmpdir(), 'cdk8s-crossplane-'));
    try {
      // git reads attributes only from an index, so the commit gets one of its own.
      const env = { GIT_INDEX_FILE: join(folder, 'index') };
      this.run(['-c', 'core.splitIndex=false', 'read-tree', this.id], undefined, env);
      const paths = [...this.entries.keys()].map((path) => `${path}\0`).join('');
      const answers = this.run(['check-attr', '--cached', '-z', '--stdin', 'filter'], paths, env).toString();
      return Array.from(answers.matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g))
        .filter(([, , filter]) => !['unspecified', 'unset', 'set'].includes(filter))
        .map(([, path]) => path);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }

  /** The files that the index shows to be the same in the work tree as here, by their size and time. */
  public untouchedPaths(): Set<string> {
    const listing = this.run(['ls-files', '--stage', '--debug', '-z']).toString();
    const records = listing.matchAll(/^\d+ (\w+) 0\t([^\0]*)\0.*?mtime: (\d+):(\d+).*?size: (\d+)/gms);
    const untouched = new Set<string>();
    for (const [, id, path, seconds, nanoseconds, size] of records) {
      const stats = this.entries.get(path)?.id === id ? statIfThere(join(this.top, path)) : undefined;
      const written = Number(seconds) * 1e3 + Number(nanoseconds) / 1e6;
      if (stats?.size === Number(size) && Math.abs(stats.mtimeMs - written) < 0.01) {
        untouched.add(path);
      }
    }
    return untouched;
  }

  private run(args: readonly string[], input?: string, env?: Record<string, string>): Buffer {
    return git(this.top, args, `cannot read ${this.ref}`, { input, env });
  }
}
