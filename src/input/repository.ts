import { isAbsolute, join, posix, relative, resolve } from 'node:path';
import { Candidate, candidatesOfText, DocumentCache } from './file-objects';
import { decodeText, SKIPPED_FOLDERS } from './files';
import { Programs } from './recipes/programs';
import { Entry, isWithin, pathFrom, Tree } from './trees/tree';
import { YamlError } from './yaml-document';

export interface RepositoryOptions {
  readonly tree: Tree;
  /** The path as the user typed it. */
  readonly given: string;
  /** The same path, absolute. */
  readonly path: string;
  /** The top of the git work tree, if there is one. */
  readonly top?: string;
  /** The folder that units are named from. */
  readonly root: string;
  readonly programs: Programs;
  readonly cache?: DocumentCache;
  /** Whether the configuration leaves out a path, given as reports show it. */
  ignores(path: string): boolean;
}

/** A file, folder or obstacle that a search came across. */
export interface Found {
  readonly path: string;
  readonly entry: Entry;
}

/** One revision of the files around one path of the command line. */
export class Repository {
  public readonly tree: Tree;
  public readonly programs: Programs;
  /** Where the given path leads in this revision. */
  public readonly start: string;
  private readonly shown = new Map<string, string>();
  private readonly texts = new Map<string, string>();
  private readonly documents = new Map<string, readonly Candidate[]>();

  constructor(public readonly options: RepositoryOptions) {
    ({ tree: this.tree, programs: this.programs } = options);
    this.start = this.realPathOf(options.path);
  }

  /** A path as reports show it: the way the user would type it. */
  public show(path: string): string {
    const { given } = this.options;
    const outside = (): string => (isAbsolute(given) ? path : relative('.', path) || '.');
    const shown =
      this.shown.get(path) ?? (isWithin(this.start, path) ? join(given, relative(this.start, path)) : outside());
    this.shown.set(path, shown);
    return shown;
  }

  /** The way back from `show`. */
  public pathShownAs(shown: string): string {
    const given = resolve(this.options.given);
    return isWithin(given, resolve(shown)) ? join(this.start, relative(given, shown)) : resolve(shown);
  }

  /** A path in a form that is the same in every revision. */
  public nameOf(path: string): string {
    const { root, path: given } = this.options;
    return isWithin(this.start, path)
      ? posix.join(pathFrom(root, given), pathFrom(this.start, path))
      : pathFrom(root, path);
  }

  /** The same for a path as reports show it. */
  public nameOfShown(shown = ''): string {
    return this.nameOf(this.pathShownAs(shown));
  }

  public realPathOf(path: string): string {
    const entry = this.tree.entryAt(path);
    return entry && entry.type !== 'obstacle' ? entry.real : path;
  }

  public isFile(path: string): boolean {
    return this.tree.entryAt(path)?.type === 'file';
  }

  public ignores(path: string): boolean {
    return this.options.ignores(this.show(path));
  }

  public textOf(file: string): string {
    const text = this.texts.get(file) ?? decodeText(this.tree.bytesOf(file));
    this.texts.set(file, text);
    return text;
  }

  /** The mappings in a file, for looking things up. A file that is missing or does not parse has none. */
  public documentsIn(file: string): readonly Candidate[] {
    const documents =
      this.documents.get(file) ?? (this.isFile(file) ? parseIfValid(this.show(file), this.textOf(file)) : []);
    this.documents.set(file, documents);
    return documents;
  }

  /**
   * Everything below a folder, in name order. A folder that links lead to twice is searched once.
   *
   * @param enters whether to search a subfolder
   */
  public *search(
    folder: string,
    enters: (folder: string) => boolean = () => true,
    seen = new Set([this.realPathOf(folder)]),
  ): Iterable<Found> {
    for (const [name, entry] of this.tree.entriesIn(folder)) {
      const path = join(folder, name);
      if (SKIPPED_FOLDERS.includes(name) || (entry.type === 'folder' && seen.has(entry.real))) {
        continue;
      }
      yield { path, entry };
      if (entry.type === 'folder' && enters(path)) {
        yield* this.search(path, enters, seen.add(entry.real));
      }
    }
  }
}

/** The mappings in a text, or none if it does not parse. */
export function parseIfValid(file: string, text: string): Candidate[] {
  return tryParse(file, text) ?? [];
}

/** The mappings in a text, or undefined if it does not parse. */
export function tryParse(file: string, text: string): Candidate[] | undefined {
  try {
    return candidatesOfText(file, text);
  } catch (error) {
    if (error instanceof YamlError) {
      return undefined;
    }
    throw error;
  }
}
