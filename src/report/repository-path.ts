import { isAbsolute, relative, sep } from 'node:path';

export const STDIN_NAME = '<stdin>';

/**
 * A file's path as GitHub expects it: relative to the working folder, with forward slashes. Undefined for a file
 * outside that folder.
 */
export function repositoryPath(file: string | undefined): string | undefined {
  if (file === undefined || file === STDIN_NAME) {
    return undefined;
  }
  const path = relative('.', file);
  return isAbsolute(path) || path.split(sep)[0] === '..' ? undefined : path.replaceAll(sep, '/');
}
