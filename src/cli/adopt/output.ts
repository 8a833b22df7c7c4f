import { lstatSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { OUTPUT_FOLDER } from '../../codegen/adopt/project';
import { accessing, CommandError } from '../../input/command-error';
import { replaceFiles } from '../../input/synthesized/replace-files';
import { listed } from '../../rules/wording';

/** The user's own file of this name is kept, and is no reason to stop. */
export const IGNORE_FILE = '.gitignore';
const ELSEWHERE = 'give an empty or new folder with --output';

/** Refuses, before any work is done, a folder that cannot take a project. */
export function requireUsableFolder(folder: string): void {
  if (folder === '') {
    throw new CommandError('--output is empty: give a folder');
  }
  const stats = accessing(folder, () => statSync(folder, { throwIfNoEntry: false }));
  if (stats && !stats.isDirectory()) {
    throw new CommandError(`${folder} is not a folder: ${ELSEWHERE}`);
  }
}

/** Writes all of the files or none, and never over one that exists. Gives the paths that it has written. */
export function writeNewFiles(folder: string, files: ReadonlyMap<string, string | Buffer>): string[] {
  const exists = (path: string): boolean =>
    accessing(join(folder, path), () => lstatSync(join(folder, path), { throwIfNoEntry: false })) !== undefined;
  const wanted = new Map([...files].filter(([path]) => path !== IGNORE_FILE || !exists(path)));
  const taken = [...wanted.keys()]
    .filter(exists)
    .sort((left, right) => left.split('/').length - right.split('/').length);
  if (taken.length) {
    const names = listed(taken.map((path) => join(folder, path)));
    throw new CommandError(`${names} would be overwritten, so nothing was written: ${ELSEWHERE}`);
  }
  const output = join(folder, OUTPUT_FOLDER);
  if (exists(OUTPUT_FOLDER) && accessing(output, () => readdirSync(output)).length) {
    throw new CommandError(`${output} has files that a synth could overwrite, so nothing was written: ${ELSEWHERE}`);
  }
  replaceFiles(folder, wanted, []);
  return [...wanted.keys()];
}
