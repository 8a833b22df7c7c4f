import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { FORMATS } from '../../../src/report/report';
import { crd, mapping, queue, text } from '../../rules/schema/validate';
import { faultyVpc, HARMLESS } from '../fixtures';
import { folderWith, NO_PROGRAMS, runCli } from '../run-cli';

const BIN = join(__dirname, '../../../lib/cli/bin.js');

test('a clean input exits with 0', async () => {
  expect(await runCli(['check', '-'], { stdin: HARMLESS })).toEqual({
    status: 0,
    stdout: 'Checked 1 object in 1 file: no findings.\n',
    stderr: '',
  });
});

test.each(FORMATS)('an error exits with 1 and names its place as %s', async (format) => {
  const { status, stdout, stderr } = await runCli(['check', '.', '--format', format], {
    cwd: folderWith({ 'app/vpc.yaml': faultyVpc() }),
  });
  expect({ status, stderr }).toEqual({ status: 1, stderr: '' });
  expect(stdout).toContain('misspelled-kind');
  expect(stdout).toMatch(/app\/vpc.yaml(:2|",\s+"line": 2|"\s+},\s+"region": {\s+"startLine": 2)/);
});

test.each([
  [[], 'Usage: cdk8s-crossplane'],
  [['chek'], 'Did you mean check?'],
  [['check'], 'missing required argument'],
  [['check', '.', '--format', 'xml'], 'Allowed choices are text, json, markdown, sarif, github'],
  [['check', 'nowhere'], 'error: cannot read nowhere: no such file or directory'],
  [['check', ''], 'a path is empty'],
  [['check', '-'], 'error: found no Kubernetes objects in standard input'],
  [['check', 'broken.yaml'], 'error: broken.yaml:5: invalid YAML'],
  [['check', 'ok.yaml', '--crds', 'ok.yaml'], 'error: found no CRDs or XRDs in ok.yaml'],
  [['check', 'ok.yaml', '--config', 'none.yaml'], 'error: cannot read none.yaml'],
])('%j could not run', async (args, message) => {
  const { status, stdout, stderr } = await runCli(args, {
    cwd: folderWith({ 'ok.yaml': HARMLESS, 'broken.yaml': `${HARMLESS} a: b\n` }),
  });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test.each([
  [['--help'], 'Exit codes'],
  [['check', '--help'], '--crds <path>'],
  [['help', 'check'], '--strict'],
])('%j', async (args, part) => {
  expect(await runCli(args)).toEqual({ status: 0, stdout: expect.stringContaining(part), stderr: '' });
});

describe('--crds', () => {
  const definition = crd(mapping({ tier: text }));
  const check = (crds: Record<string, string>) =>
    runCli(['check', '-', '--crds', folderWith(crds)], { stdin: dump(queue({ tiers: 'a' })) });

  test('without it there is no schema to break', async () => {
    expect((await runCli(['check', '-'], { stdin: dump(queue({ tiers: 'a' })) })).status).toBe(0);
  });

  test.each([
    ['YAML', dump(definition)],
    ['one of several documents', [crd({}, 'Topic'), definition].map((each) => dump(each)).join('---\n')],
    ['the JSON of kubectl', JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [crd({}, 'Topic'), definition] })],
  ])('reads %s', async (_, content) => {
    expect(await check({ 'crds.yaml': content })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('did you mean tier?'),
    });
  });

  test('parses only what is in use', async () => {
    expect((await check({ 'a.yaml': dump(definition), 'b.yaml': `${dump(crd({}, 'Topic'))}]` })).status).toBe(1);
    expect((await check({ 'a.yaml': `${dump(definition)}]` })).status).toBe(2);
  });

  test('refuses a definition that it would otherwise pass over', async () => {
    expect(
      (await check({ 'a.yaml': dump({ ...definition, spec: { ...definition.spec, versions: [] } }) })).stderr,
    ).toContain('a.yaml:1: cannot check against queues.example.org: spec.versions has no served version');
  });
});

describe('a required field that a Kustomize base lacks, where Kustomize is not installed', () => {
  const patch = (name: string) => dump(queue({ tier: 'gold' }, { metadata: { name } }));

  test.each<[string, object, number]>([
    ['no patch', {}, 1],
    ['a patch of another object', { patches: [{ patch: patch('other') }] }, 1],
    ['a patch of another kind', { patches: [{ patch: '[]', target: { kind: 'Topic' } }] }, 1],
    ['a patch file', { patches: [{ path: 'patch.yml.txt' }] }, 0],
    ['an inline patch', { patchesStrategicMerge: [patch('orders')] }, 0],
    ['a patch with a target', { patches: [{ patch: '[]', target: { kind: 'Queue', name: 'ord.*' } }] }, 0],
    ['a replacement', { replacements: [{ targets: [{ select: { name: 'orders' } }] }] }, 0],
  ])('with %s', async (_, kustomization, status) => {
    const cwd = folderWith({
      'base/crd.yaml': dump(crd(mapping({ tier: text }, { required: ['tier'] }))),
      'base/queue.yaml': dump(queue({})),
      'base/kustomization.yaml': dump({ resources: ['crd.yaml', 'queue.yaml'] }),
      'prod/kustomization.yaml': dump({ resources: ['../base'], ...kustomization }),
      'prod/patch.yml.txt': patch('orders'),
    });
    expect(await runCli(['check', '.'], { cwd, path: NO_PROGRAMS })).toMatchObject({
      status,
      stdout: expect.stringContaining(`${status ? 'error' : 'warning'}[missing-field]`),
    });
  });
});

describe('as a process', () => {
  test('loads neither cdk8s nor the schema validator', () => {
    const probe = join(
      folderWith({ 'probe.js': 'process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")))' }),
      'probe.js',
    );
    const { status, stderr } = spawnSync(process.execPath, ['-r', probe, BIN, 'check', '-'], {
      input: faultyVpc(),
      encoding: 'utf8',
    });
    expect(status).toBe(1);
    expect(stderr).toContain(join('bundles', 'check.js'));
    expect(stderr).not.toMatch(/node_modules.(cdk8s|constructs|ajv)\b/);
  });

  test('keeps its verdict, in silence, when the reader of its output leaves', async () => {
    const child = spawn(process.execPath, [BIN, 'check', '-']);
    let stderr = '';
    child.stderr.on('data', (data) => (stderr += data));
    child.stdout.destroy();
    child.stdin.end(Array.from({ length: 500 }, (_, index) => faultyVpc(`vpc-${index}`)).join('---\n'));
    expect([(await once(child, 'close'))[0], stderr]).toEqual([1, '']);
  });
});
