import { isAbsolute, relative, sep } from 'node:path';

export const STDIN_NAME = '<stdin>';

/** A file as a forge names it: from the working folder, with forward slashes. Undefined for what is not in that folder. */
export function repositoryPath(file: string | undefined): string | undefined {
  if (file === undefined || file === STDIN_NAME) {
    return undefined;
  }
  const path = relative('.', file);
  return isAbsolute(path) || path.split(sep)[0] === '..' ? undefined : path.replaceAll(sep, '/');
}
