import type { Hash } from 'node:crypto';

/** A new hash. Node's module is loaded on first use, since that takes a twentieth of a small check, which needs none. */
export function sha256(): Hash {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return (require('node:crypto') as typeof import('node:crypto')).createHash('sha256');
}
