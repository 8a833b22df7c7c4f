import { inCluster, kubectlGet, runWith, snapshot } from './fixtures';
import { bucket, config, object, release, vpc } from '../../fixtures';
import { composition } from '../../plan/fixtures';
import { yamlOf } from '../fixtures';
import { folderWith, runCli } from '../run-cli';

const application = (name) =>
  object('argoproj.io/v1alpha1', 'Application', `argocd/${name}`, {
    spec: { source: { repoURL: 'https://example.org/infra.git', path: name }, destination: { name } },
  });
const EMPTY = snapshot([]);

describe('a repository with several clusters', () => {
  const cwd = folderWith({
    'infra/apps.yaml': yamlOf(application('east'), application('west')),
    'infra/.git/HEAD': 'ref: refs/heads/main\n',
    'infra/east/all.yaml': yamlOf(bucket('east')),
    'infra/west/all.yaml': yamlOf(bucket('west')),
    'live.yaml': EMPTY,
  });
  const check = (...flags) => runCli(['check', 'infra', '--live', 'live.yaml', ...flags], { cwd });

  test('must be told which one the snapshot is of', async () => {
    expect(await check()).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/several clusters \(.*east and west\).*--cluster NAME/),
    });
    expect(await check('--cluster', 'north')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no cluster "north"'),
    });
  });

  test('has it applied to that one alone', async () => {
    const { findings } = JSON.parse((await check('--cluster', 'east', '--format', 'json')).stdout);
    const missing = findings.filter(({ rule }) => rule === 'config-not-found');
    expect(missing.map(({ severity, objects }) => `${severity} ${objects[0].name}`)).toEqual([
      'error east',
      'note west',
    ]);
  });
});

test('folders that are named after environments are refused, unless they are said to share a cluster', async () => {
  const files = { 'in/dev/all.yaml': yamlOf(bucket('a')), 'in/prod/all.yaml': yamlOf(bucket('b')), 'live.yaml': EMPTY };
  const check = (more, ...flags) =>
    runCli(['check', 'in', '--live', 'live.yaml', ...flags], { cwd: folderWith({ ...files, ...more }) });
  expect(await check({})).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('in/dev/ and in/prod/ look like different environments'),
  });
  expect(await check({}, '--cluster', 'default')).toMatchObject({ status: 1 });
  expect(await check({ 'in/prod/all.yaml': yamlOf(bucket('a')) }, '--cluster', 'default')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Bucket a is in both'),
  });
});

test('a plan refuses a full snapshot that has nothing of the earlier revision', async () => {
  const revisions = [
    [config('default'), bucket('a')],
    [config('default'), bucket('a'), bucket('b')],
  ];
  expect(await runWith('plan', revisions, EMPTY)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('of another cluster'),
  });
  expect(await runWith('plan', revisions, EMPTY, '--cluster', 'default')).toMatchObject({ status: 0 });
});

describe('a snapshot of another cluster does not make a destruction go away', () => {
  const entries = (...names) => composition(names.map((name) => ({ name, base: bucket('shop/base') })));
  const otherCluster = { status: 2, stderr: expect.stringContaining('of another cluster') };

  test.each([
    ['resources', [bucket('a')], [entries('a', 'b')]],
    ['resources, of which one installs others', [release('app')], [entries('a', 'b')]],
    ['Compositions', [], []],
  ])('although it has the default config, if it lacks the %s', async (_, resources, shared) => {
    const revisions = [entries('a', 'b'), entries('a')].map((each) => [config('default'), ...resources, each]);
    const live = snapshot([config('default'), ...shared].map((each) => inCluster(each)));
    expect(await runWith('plan', revisions, live)).toMatchObject(otherCluster);
  });

  test('although it has the same names, if they are in another account', async () => {
    const project = (projectID) => config('default', { projectID, credentials: { source: 'None' } }, 'gcp.upbound.io');
    const revisions = [[project('prod')], [project('prod'), bucket('a')]];
    expect(await runWith('plan', revisions, kubectlGet([project('dev')]))).toMatchObject(otherCluster);
    expect(await runWith('plan', revisions, kubectlGet([project('prod')]))).toMatchObject({ status: 0 });
  });
});

test('an object may be in a snapshot twice, but not with two ids', async () => {
  const twice = (id) =>
    kubectlGet([inCluster(bucket('a'), { id: 'a' }), inCluster(bucket('a'), { id, metadata: { uid: 'other' } })]);
  expect(await runWith('check', [[bucket('a')]], twice('a'))).toMatchObject({ status: 0 });
  expect(await runWith('check', [[bucket('a')]], twice('b'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('has a second Bucket a'),
  });
});

test('a snapshot that is saved beside the manifests is not one of them', async () => {
  const manifests = yamlOf(config('default'));
  const live = snapshot([inCluster(config('default')), inCluster(bucket('theirs'))]);
  const cwd = folderWith({ 'old/all.yaml': manifests, 'new/all.yaml': manifests, 'new/live.yaml': live });
  expect((await runCli(['check', 'new', '--live', './new/live.yaml'], { cwd })).stdout).toContain(
    'Checked 1 object in 1 file: no findings',
  );
  expect((await runCli(['plan', 'old', 'new', '--live', 'new/live.yaml'], { cwd })).stdout).toContain('No changes');
});

test('a partial snapshot is said to be one', async () => {
  const { status, stderr } = await runWith('check', [[config('default')]], kubectlGet([]));
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/^note: the snapshot may show only a part of the cluster/),
  ]);
});

test.each([
  [['-', '--live', '-'], 'standard input cannot be both'],
  [['0.yaml', '--cluster', 'default'], '--cluster goes with --live'],
  [['0.yaml', '--live', ''], '--live needs the file'],
  [['0.yaml', '--live', 'gone.yaml'], 'gone.yaml'],
  [['0.yaml', '--live', 'table.txt'], 'no Kubernetes objects'],
])('check %j is refused', async (args, message) => {
  const manifests = yamlOf(bucket('a'));
  const cwd = folderWith({ '0.yaml': manifests, 'table.txt': 'NAME   READY\na      True\n' });
  expect(await runCli(['check', ...args], { cwd, stdin: manifests })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test("the graph has the cluster's users of the input, and not its other objects", async () => {
  const cluster = [
    config('default'),
    bucket('user'),
    config('other'),
    vpc('bystander', { providerConfigRef: { name: 'other' } }),
  ];
  const { stdout } = await runWith(
    'graph',
    [[config('default')]],
    snapshot(cluster.map((each) => inCluster(each))),
    '--format',
    'json',
  );
  expect(JSON.parse(stdout).nodes.map(({ name, file }) => `${name} ${file}`)).toEqual([
    'user live.yaml',
    'default 0.yaml',
  ]);
});
