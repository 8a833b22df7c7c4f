import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { faultyVpc, HARMLESS, yamlOf } from '../cli/fixtures';
import { folderWith, runCli } from '../cli/run-cli';
import { bucket } from '../fixtures';

const HOOKS = load(readFileSync(join(__dirname, '../../.pre-commit-hooks.yaml'), 'utf8')) as any[];

test.each([
  ['cdk8s-crossplane-check', (cwd) => writeFileSync(join(cwd, 'vpc.yaml'), faultyVpc())],
  ['cdk8s-crossplane-plan', (cwd) => rmSync(join(cwd, 'logs.yaml'))],
])('%s passes a sound commit and refuses a harmful one', async (id, harm) => {
  const hook = HOOKS.find((each) => each.id === id);
  // Without these, a commit that only deletes a file would skip the hook.
  expect(hook).toMatchObject({ always_run: true, pass_filenames: false });
  const cwd = folderWith({ 'settings.yaml': HARMLESS, 'logs.yaml': yamlOf(bucket('logs')) });
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'first']]) {
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.org', ...args], { cwd, stdio: 'pipe' });
  }
  const run = async () => (await runCli([...hook.entry.split(' ').slice(1), ...hook.args], { cwd })).status;
  expect(await run()).toBe(0);
  harm(cwd);
  expect(await run()).toBe(1);
});
