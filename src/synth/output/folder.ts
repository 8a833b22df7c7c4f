import { Dirent, existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { layerNamedIn, RECORD_FILE, RecordedOutput, withPlainLineEnds } from '../../input/synthesized/output-record';

/** What a synth is about to write. */
export interface NewOutput extends RecordedOutput {
  readonly outdir: string;
  readonly extension: string;
  /** By their paths below the folder. */
  readonly texts: ReadonlyMap<string, string>;
}

export function layerPathsOf({ texts }: NewOutput): string[] {
  return [...texts].filter(([, text]) => layerNamedIn(text)).map(([path]) => path);
}

/** The text of a regular file. Synth makes no links, so a link is never its to remove. */
export function exactTextIn(outdir: string, path: string): string | undefined {
  const file = join(outdir, path);
  return ifReadable(() =>
    lstatSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8') : undefined,
  );
}

/** The same, without what Git or an editor may have done to the line ends. */
export function textIn(outdir: string, path: string): string | undefined {
  const text = exactTextIn(outdir, path);
  return text && withPlainLineEnds(text);
}

/** The files that a synth could have written. A folder with a record of its own is the output folder of another app. */
export function manifestPathsIn(outdir: string, extension: string): string[] {
  const entriesOf = (folder: string): Dirent[] =>
    ifReadable(() => readdirSync(join(outdir, folder), { withFileTypes: true })) ?? [];
  const manifestsAmong = (entries: Dirent[]): string[] =>
    entries.filter((entry) => entry.isFile() && entry.name.endsWith(extension)).map(({ name }) => name);
  const top = entriesOf('.');
  const below = top
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .filter(({ name }) => !existsSync(join(outdir, name, RECORD_FILE)))
    .flatMap(({ name }) => manifestsAmong(entriesOf(name)).map((file) => `${name}/${file}`));
  return [...manifestsAmong(top), ...below].sort();
}

/** Ignores a path that is missing or that we may not read, such as `lost+found`, since no synth wrote it. */
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '')) {
      return undefined;
    }
    throw error;
  }
}
