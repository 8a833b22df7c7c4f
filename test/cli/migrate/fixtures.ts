import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTexts } from '../../../src/input/reader';
import { config, subnet, vpc } from '../../fixtures';
import { yamlOf } from '../fixtures';
import { kubectlGet } from '../live/fixtures';
import { folderWith, runCli } from '../run-cli';

export const CONFIG = config('default');
export const ID = 'crossplane.io/external-name';
export const network = (name, body?) => vpc(name, { externalName: `vpc-0a1b2c3${name}`, ...body });
export const child = (forProvider) => subnet('s', forProvider, { externalName: 'subnet-0a1b2c3d' });
const manifestsIn = (text): any[] => readTexts([{ file: 'all.yaml', text }]).documents.map(({ manifest }) => manifest);

/** Migrates to the namespace `shop`, and expects each step that it writes to pass `plan`. */
export async function migrate(input: object[] | string, live?: object[], flags = ['--namespace', 'shop']) {
  const text = typeof input === 'string' ? input : yamlOf(...input);
  const cwd = folderWith({ 'in/all.yaml': text, 'live.json': kubectlGet(live ?? []) });
  const result = await runCli(
    ['migrate', 'in', '--output', 'out', ...(live ? ['--live', 'live.json'] : []), ...flags],
    { cwd },
  );
  const names = existsSync(join(cwd, 'out')) ? readdirSync(join(cwd, 'out')) : [];
  const folders = ['in', ...names.map((name) => `out/${name}`)];
  for (const [position, folder] of folders.slice(1).entries()) {
    expect(await runCli(['plan', folders[position], folder], { cwd })).toMatchObject({ status: 0 });
  }
  const texts = folders.slice(1).map((folder) => readFileSync(join(cwd, folder, 'all.yaml'), 'utf8'));
  const steps = texts.map(manifestsIn);
  const twin = (kind, step = -1) => steps.at(step)!.find((each) => each.kind === kind && each.metadata.namespace);
  const legacy = (kind, step = 0) => steps.at(step)!.find((each) => each.kind === kind && !each.metadata.namespace);
  return { ...result, names, texts, steps, twin, legacy };
}
