import type { Ajv } from 'ajv';
import { FieldPath, valueAt } from '../model/manifest';

/** An ajv that reports all errors, with their data. */
export function createAjv(): Ajv {
  // Loading takes half as long as starting Node, and many runs have no configuration file.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const library = require('ajv') as typeof import('ajv');
  return new library.Ajv({
    allErrors: true,
    verbose: true,
    strict: false,
    meta: false,
    validateSchema: false,
    ownProperties: true,
    code: { optimize: false },
  });
}

/** A JSON pointer into a value as a path, in which only the indexes of lists are numbers. */
export function pathOfPointer(root: unknown, pointer: string): FieldPath {
  const path: (string | number)[] = [];
  for (const step of pointer.split('/').slice(1)) {
    path.push(Array.isArray(valueAt(root, ...path)) ? Number(step) : step.replaceAll('~1', '/').replaceAll('~0', '~'));
  }
  return path;
}
