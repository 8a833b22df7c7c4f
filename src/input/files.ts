import { Stats, createReadStream, readFileSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { CommandError, accessing } from './command-error';
import { MAX_FILE_MEGABYTES } from './limits';
import { STDIN_NAME } from '../report/repository-path';

export const SKIPPED_FOLDERS = ['node_modules', '.git'];

export interface SourceText {
  /** The name that reports show. */
  readonly file: string;
  readonly text: string;
}

export interface FileOptions {
  /** Gives the bytes for the path `-`. */
  stdin(): AsyncIterable<Uint8Array>;
  /** Whether the configuration leaves out a file or folder. */
  ignores?(path: string): boolean;
}

/** Whether a search of a folder would read the file at this path below it. */
export function isManifestPath(path: string): boolean {
  const steps = path.split(/[\\/]/);
  return (
    /\.(ya?ml|json)$|^Kustomization$/i.test(steps.at(-1)!) && !steps.some((step) => SKIPPED_FOLDERS.includes(step))
  );
}

const UTF_16_MARKS: Readonly<Record<string, string>> = { fffe: 'utf-16le', feff: 'utf-16be' };

/** UTF-8, unless a byte order mark says UTF-16. */
export function decodeText(bytes: Uint8Array): string {
  const mark = Buffer.from(bytes.subarray(0, 2)).toString('hex');
  return new TextDecoder(UTF_16_MARKS[mark] ?? 'utf-8').decode(bytes);
}

/** The texts at some paths, one at a time. Folders are searched in name order, and a file reached twice is read once. */
export async function* readFiles(paths: readonly string[], options: FileOptions): AsyncIterable<SourceText> {
  const seen = new Set<string>();
  for (const path of new Set(paths)) {
    if (path === '') {
      throw new CommandError('a path is empty: give a file, a folder, or - for standard input');
    }
    if (path === '-') {
      yield await readStream(STDIN_NAME, options.stdin());
      continue;
    }
    const stats = accessing(path, () => statSync(path));
    if (stats.isFile() || stats.isDirectory()) {
      for (const file of walk(normalize(path), stats, seen, options)) {
        yield { file, text: readText(file) };
      }
    } else {
      // A pipe, as the shell makes for <(helm template .).
      yield await readStream(path, createReadStream(path));
    }
  }
}

export function readText(file: string): string {
  return decodeText(readBytes(file));
}

export function readBytes(file: string): Buffer {
  return accessing(file, () => {
    refuseIfTooLarge(file, statSync(file).size);
    return readFileSync(file);
  });
}

/** What is at a path, following links; undefined for a link that leads nowhere or in a circle. */
export function statIfThere(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function* walk(path: string, stats: Stats, seen: Set<string>, options: FileOptions): Iterable<string> {
  if (options.ignores?.(path)) {
    return;
  }
  const real = accessing(path, () => realpathSync.native(path));
  if (seen.has(real)) {
    return;
  }
  seen.add(real);
  if (stats.isFile()) {
    yield path;
    return;
  }
  for (const name of accessing(path, () => readdirSync(path)).sort()) {
    const child = join(path, name);
    const childStats = SKIPPED_FOLDERS.includes(name) ? undefined : statIfThere(child);
    if (childStats?.isDirectory() || (childStats?.isFile() && isManifestPath(name))) {
      yield* walk(child, childStats, seen, options);
    } else if (!childStats && isManifestPath(name) && !name.startsWith('.') && !options.ignores?.(child)) {
      // A manifest that cannot be reached must not pass as checked. Editors' lock files are hidden, broken links.
      accessing(child, () => statSync(child));
    }
  }
}

async function readStream(file: string, stream: AsyncIterable<Uint8Array>): Promise<SourceText> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of stream) {
      refuseIfTooLarge(file, (size += chunk.length));
      chunks.push(chunk);
    }
  } catch (error) {
    throw error instanceof CommandError ? error : new CommandError(`cannot read ${file}: ${(error as Error).message}`);
  }
  return { file, text: decodeText(Buffer.concat(chunks)) };
}

function refuseIfTooLarge(file: string, size: number): void {
  if (size > MAX_FILE_MEGABYTES * 2 ** 20) {
    throw new CommandError(
      `${file}: over the limit of ${MAX_FILE_MEGABYTES} MB for one file; split it, or list it under ignore in the configuration`,
    );
  }
}

/** Finds a sign of a Crossplane object in a file or template. */
export const CROSSPLANE_TEXT = /crossplane\.io\/|upbound\.io\/|\bforProvider\b|\bcomposition(Ref|Selector)\b/;
