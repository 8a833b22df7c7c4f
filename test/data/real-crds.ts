import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAll } from 'js-yaml';

export function requireVariable(name: string) {
  const value = process.env[name];
  if (!value) {
    throw new Error(`${name} is not set: .ci/run shows what it should name`);
  }
  return value;
}

export const dataPath = (...steps: string[]) => join(requireVariable('CROSSPLANE_DATA'), ...steps);

/** A provider's groups. Each file is named `<group>_<plural>.yaml`. */
export function groupsOf(provider: string) {
  return [...new Set(readdirSync(dataPath('crds', provider)).map((file) => file.split('_')[0]))].sort();
}

export function crdsOf(provider: string, group: string): any[] {
  const files = readdirSync(dataPath('crds', provider)).filter((file) => file.startsWith(`${group}_`));
  return files.flatMap((file) => loadAll(readFileSync(dataPath('crds', provider, file), 'utf8'))).filter(Boolean);
}
