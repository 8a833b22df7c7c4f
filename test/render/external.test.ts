import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { composition, entry, environment, kcl, patching, pipeline, studio, TOPIC, xrd } from './fixtures';
import { folderWith, NO_PROGRAMS, runCli } from '../cli/run-cli';
import { object } from '../fixtures';

const functionNamed = (name) =>
  object('pkg.crossplane.io/v1', 'Function', name, { spec: { package: `example.org/${name}:v1` } });
const FUNCTIONS = ['function-kcl', 'function-patch-and-transform', 'function-unused'].map(functionNamed);
const yamlOf = (manifests) => manifests.map((manifest) => JSON.stringify(manifest)).join('\n---\n');
const platform = (source, more: any[] = FUNCTIONS) => [
  xrd(),
  studio(),
  pipeline([patching([entry('topic', TOPIC)]), kcl(source)]),
  ...more,
];

async function run(args: string[], revisions: any[][], path?: string) {
  const folder = folderWith({
    ...Object.fromEntries(revisions.map((manifests, index) => [`${index}.yaml`, yamlOf(manifests)])),
    'bin/crossplane': `#!/bin/sh\nexec "${process.execPath}" "${join(__dirname, 'crossplane-stand-in.js')}" "$@"\n`,
  });
  chmodSync(join(folder, 'bin/crossplane'), 0o755);
  const log = (process.env.STAND_IN_LOG = join(folder, 'log'));
  const files = revisions.map((_, index) => `${index}.yaml`);
  const result = await runCli([...args, ...files], { cwd: folder, path: path ?? join(folder, 'bin') });
  const lines = existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : [];
  return { ...result, calls: lines.map((line) => JSON.parse(line)) };
}

async function composed(args: string[], manifests: any[], path?: string) {
  const result = await run(['render', '--format', 'json', ...args], [manifests], path);
  const entries = JSON.parse(result.stdout).flatMap((manifest) => {
    const name = manifest.metadata.annotations?.['crossplane.io/composition-resource-name'];
    return name ? [[name, manifest]] : [];
  });
  return { ...result, resources: Object.fromEntries(entries) };
}

test('the program runs only with --external, and only for a Composition that needs it', async () => {
  expect((await composed([], platform('unasked'))).calls).toEqual([]);
  expect((await composed(['--external'], [xrd(), studio(), composition([entry('a')]), ...FUNCTIONS])).calls).toEqual(
    [],
  );
});

test('it is run until nothing new comes, and the names that it makes up stay unknown', async () => {
  const { resources, calls } = await composed(
    ['--external'],
    platform('logs', [...FUNCTIONS, environment('prod', { a: 1 })]),
  );
  expect(Object.keys(resources)).toEqual(['logs', 'policy']);
  expect(resources.logs.metadata.name).toMatch(/^east-\$\(unknown\./);
  expect(resources.policy.spec.forProvider.bucket).toBe(resources.logs.metadata.name);
  expect(calls[0].command).toBe('render');
  expect(calls[0].functions.map(({ metadata }) => metadata.name)).toEqual([
    'function-patch-and-transform',
    'function-kcl',
  ]);
  expect(calls[0].extra).toMatchObject([{ kind: 'EnvironmentConfig', data: { a: 1 } }]);
  expect(JSON.stringify(calls)).not.toContain('$(');
});

test("it is not given a Secret's value", async () => {
  const secret = object('v1', 'Secret', 'pottery/login', { stringData: { password: 'hunter2' } });
  const { calls } = await composed(['--external'], platform('Secret', [...FUNCTIONS, secret]));
  expect(calls[0].extra).toMatchObject([{ kind: 'Secret' }]);
  expect(JSON.stringify(calls)).not.toMatch(/hunter2|aHVudGVyMg/);
});

test('a plan destroys what it no longer makes', async () => {
  const revisions = [platform('kept dropped'), platform('kept')];
  const destroyed = async (...flags: string[]) => {
    const { status, stdout } = await run(['plan', '--format', 'json', ...flags], revisions);
    const changes = JSON.parse(stdout).changes.filter(({ action, composed: by }) => action === 'destroy' && by);
    return [status, changes.map((change) => change.composed.entry)];
  };
  expect(await destroyed('--external')).toEqual([1, ['dropped']]);
  expect(await destroyed()).toEqual([0, []]);
});

test('a fatal result is an error', async () => {
  const { status, stdout } = await run(
    ['check', '--external'],
    [platform('!pipeline step "kcl" returned a fatal result: no size')],
  );
  expect([status, stdout]).toEqual([1, expect.stringContaining('no size')]);
});

test.each([
  ['is not installed', platform('absent'), NO_PROGRAMS, 'the program crossplane is not on the PATH'],
  ['fails', platform('!cannot reach Docker'), undefined, 'the program failed (cannot reach Docker)'],
  ['lacks a Function', platform('a', []), undefined, 'the Function function-patch-and-transform is not in the input'],
])('if it %s, the rest is unseen and what the built-in functions make stays', async (_, manifests, path, reason) => {
  const { resources, stderr } = await composed(['--external'], manifests, path);
  expect(Object.keys(resources)).toEqual(['topic']);
  expect(stderr).toContain(reason);
});
