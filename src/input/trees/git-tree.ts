import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { Commit, Stored, SUBMODULE, SYMLINK } from './commit';
import { git } from './git';
import { Entry, isWithin, pathFrom, Tree } from './tree';
import { pushTo } from '../../model/collections/multimap';
import { CommandError } from '../command-error';
import { isManifestPath, readBytes } from '../files';

const MOST_LINKS = 40;

/** The files as a commit has them, with those of the submodules that are checked out and have the commit it points at. */
export class GitTree implements Tree {
  private readonly stored = new Map<string, Stored>();
  private readonly children = new Map<string, string[]>();
  private readonly filtered = new Set<string>();
  private readonly untouched = new Map<Commit, Set<string>>();
  private readonly opened = new Set<string>();

  /** @param path where most reading will be; its manifests are read at once */
  constructor(
    private readonly top: string,
    ref: string,
    private readonly path: string,
  ) {
    git(top, ['rev-parse', '--show-toplevel'], `--git needs ${top} to be a git work tree`);
    const commit = Commit.named(top, ref);
    if (!commit) {
      throw new CommandError(
        `${JSON.stringify(ref)} is not a commit of this repository; in CI, fetch it first (fetch-depth: 0)`,
      );
    }
    this.children.set(top, []);
    this.mount(commit);
  }

  public entryAt(path: string): Entry | undefined {
    return this.follow(path, 0);
  }

  public entriesIn(folder: string): (readonly [string, Entry])[] {
    const real = this.realPathOf(folder);
    const names = [...(this.children.get(real) ?? [])].sort();
    this.loadAll(names.map((name) => join(real, name)));
    return names.flatMap((name) => {
      const entry = this.childOf(real, name, 0);
      return entry ? [[name, entry] as const] : [];
    });
  }

  public bytesOf(file: string): Buffer {
    const real = this.realPathOf(file);
    const { commit, id } = this.stored.get(real) as Stored;
    return this.filtered.has(real) ? readBytes(real) : commit.bytesOf(id);
  }

  /** The commit that a submodule is at. */
  public pointerOf(submodule: string): string | undefined {
    return this.stored.get(submodule)?.id;
  }

  private realPathOf(path: string): string {
    const entry = this.entryAt(path);
    return entry && entry.type !== 'obstacle' ? entry.real : path;
  }

  private follow(path: string, links: number): Entry | undefined {
    if (path === this.top) {
      return { type: 'folder', real: path };
    }
    if (path === dirname(path)) {
      return undefined;
    }
    const parent = this.follow(dirname(path), links);
    if (parent?.type === 'folder') {
      return this.childOf(parent.real, basename(path), links);
    }
    return parent?.type === 'obstacle' && parent.cause !== 'dangling-link' ? parent : undefined;
  }

  private childOf(folder: string, name: string, links: number): Entry | undefined {
    const real = join(folder, name);
    const stored = this.stored.get(real);
    if (stored?.mode === SUBMODULE) {
      this.open(real, stored);
    }
    if (this.children.has(real)) {
      return { type: 'folder', real };
    }
    if (!stored) {
      return undefined;
    }
    if (stored.mode === SUBMODULE) {
      return { type: 'obstacle', cause: 'submodule', version: stored.id };
    }
    if (stored.mode === SYMLINK) {
      return this.targetOf(folder, stored.commit.bytesOf(stored.id).toString(), links);
    }
    return this.filtered.has(real) && !this.isUntouched(real, stored)
      ? { type: 'obstacle', cause: 'filter', version: stored.id }
      : { type: 'file', real };
  }

  private targetOf(folder: string, written: string, links: number): Entry {
    // A `..` goes up from where the links before it lead, so the target is followed step by step.
    const target = isAbsolute(written)
      ? resolve(written)
      : written.split('/').reduce((path, step) => {
          const entry = step === '..' && links < MOST_LINKS ? this.follow(path, links + MOST_LINKS / 4) : undefined;
          return join(entry?.type === 'folder' ? entry.real : path, step);
        }, folder);
    if (!isWithin(this.top, target)) {
      return { type: 'obstacle', cause: 'link-out', version: written };
    }
    const entry = links < MOST_LINKS ? this.follow(resolve(target), links + 1) : undefined;
    return entry ?? { type: 'obstacle', cause: 'dangling-link', version: written };
  }

  /** A filtered file that has not been edited can be read from the work tree. */
  private isUntouched(file: string, { commit }: Stored): boolean {
    const untouched = this.untouched.get(commit) ?? commit.untouchedPaths();
    this.untouched.set(commit, untouched);
    return untouched.has(pathFrom(commit.top, file));
  }

  private open(folder: string, { id }: Stored): void {
    if (this.opened.has(folder)) {
      return;
    }
    this.opened.add(folder);
    const commit = existsSync(join(folder, '.git')) ? Commit.named(folder, id) : undefined;
    if (commit) {
      this.children.set(folder, []);
      this.mount(commit);
    }
  }

  private mount(commit: Commit): void {
    const likely: string[] = [];
    for (const [name, stored] of commit.entries) {
      const path = join(commit.top, name);
      this.stored.set(path, stored);
      this.addChild(path);
      if (isManifestPath(name) && isWithin(this.path, path)) {
        likely.push(path);
      }
    }
    for (const name of commit.filteredPaths()) {
      this.filtered.add(join(commit.top, name));
    }
    this.loadAll(likely);
  }

  private addChild(path: string): void {
    const folder = dirname(path);
    if (!this.children.has(folder)) {
      this.addChild(folder);
    }
    pushTo(this.children, folder, basename(path));
  }

  /** Reads the manifests among these paths of one commit ahead, since each run of git costs more than many files. */
  private loadAll(paths: readonly string[]): void {
    const files = paths
      .filter((path) => isManifestPath(basename(path)) || path.endsWith('.tpl'))
      .flatMap((path) => this.stored.get(path) ?? [])
      .filter(({ mode }) => mode !== SUBMODULE);
    files[0]?.commit.load(files.map(({ id }) => id));
  }
}
