import { join } from 'node:path';

/** The installed package's folder. This file is as deep as lib/cli/bin.js, into which the command's modules are bundled. */
// eslint-disable-next-line no-restricted-globals
export const PACKAGE_ROOT = join(__dirname, '..', '..');
