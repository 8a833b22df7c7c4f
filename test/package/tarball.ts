import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run, scratchFolder } from '../scratch';

/** Packs the compiled library, and gives the path of the tarball. */
export function pack(): string {
  const folder = scratchFolder();
  run('npm', ['pack', '--ignore-scripts', `--pack-destination=${folder}`], ROOT);
  return join(folder, readdirSync(folder)[0]);
}
