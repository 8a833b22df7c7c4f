import { join } from 'node:path';

/**
 * The folder of the installed package. The path also works in the files of lib/bundles, which are at the same depth as
 * this file.
 */
// eslint-disable-next-line no-restricted-globals
export const PACKAGE_ROOT = join(__dirname, '..', '..');
