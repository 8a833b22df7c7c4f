import { join } from 'node:path';
import { ROOT, run, scratchFolder } from '../scratch';

export const APPS = join(__dirname, 'apps');

export function peerFolder(name: string): string {
  return join(ROOT, 'node_modules', name);
}

/** Runs jsii-pacmak on a compiled npm package, and gives the folder it wrote. */
export function pacmak(target: 'python' | 'java' | 'go', packageFolder: string, ...flags: string[]): string {
  const outdir = scratchFolder();
  run(
    join(ROOT, 'node_modules/.bin/jsii-pacmak'),
    [
      `--targets=${target}`,
      `--outdir=${outdir}`,
      '--no-npmignore',
      '--pack-command=npm pack --ignore-scripts',
      ...flags,
      packageFolder,
    ],
    ROOT,
  );
  return join(outdir, target);
}
