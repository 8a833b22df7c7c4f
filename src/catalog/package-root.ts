import { join } from 'node:path';

/**
 * The folder of the installed package. The path also works in the bundle lib/cli/bin.js, which is at the same depth as
 * this file.
 */
// eslint-disable-next-line no-restricted-globals
export const PACKAGE_ROOT = join(__dirname, '..', '..');
