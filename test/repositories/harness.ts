import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { programsFolder } from './programs';
import { readTexts } from '../../src/input/reader';
import { commands, repository } from '../input/repositories';

const FOLDER = programsFolder();

export const { check, plan, planGit, render, buckets } = commands(`${FOLDER}${delimiter}${process.env.PATH}`);

/** What the real program prints, as objects. */
export function outputOf(cwd, program, ...args) {
  const text = execFileSync(join(FOLDER, program), args, { cwd, encoding: 'utf8', stdio: 'pipe' });
  return readTexts([{ file: 'output.yaml', text }]).documents.map(({ manifest }) => manifest);
}

/** The commands, with a Kustomize that notes the last folder name of each build. */
export function counting() {
  const folder = repository({
    kustomize: `#!/bin/sh\necho "\${2##*/}" >> "$0.log"\nexec '${FOLDER}/kustomize' "$@"\n`,
  });
  chmodSync(join(folder, 'kustomize'), 0o755);
  const log = join(folder, 'kustomize.log');
  return {
    ...commands([folder, process.env.PATH].join(delimiter)),
    builds: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').sort() : []),
  };
}

/** The commands, with no Kustomize but a `kubectl` that has one. */
export function withOnlyKubectl() {
  const folder = repository({
    kubectl: `#!/bin/sh\n[ "$1" = kustomize ] && shift && exec '${FOLDER}/kustomize' build "$@"\n`,
  });
  chmodSync(join(folder, 'kubectl'), 0o755);
  return commands(folder);
}

export const placeOf = ({ objects: [{ file, line }] }) => `${file}:${line}`;
