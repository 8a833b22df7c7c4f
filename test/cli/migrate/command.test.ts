import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  bucket,
  clusterConfig,
  end,
  KEEP,
  managed,
  object,
  provider,
  secret,
  subnet,
  usage,
  uses,
  vpc,
} from '../../fixtures';
import { composition, MUST_CREATE, NO_PRUNE, ORPHAN, widget, wrapper } from '../../plan/fixtures';
import { yamlOf } from '../fixtures';
import { inCluster, kubectlGet } from '../live/fixtures';
import { folderWith, runCli } from '../run-cli';
import { CONFIG, ID, migrate, network } from './fixtures';

test('a resource is observed, handed over and taken control of, and never has two writers', async () => {
  const connection = { writeConnectionSecretToRef: { name: 'main', namespace: 'shop' } };
  const { names, steps, twin, legacy, stdout } = await migrate(
    [CONFIG, vpc('a', connection)],
    [inCluster(vpc('a'), { id: 'vpc-0a1b2c3d' })],
  );
  expect(names).toEqual(['1-observe', '2-remove-legacy-resources', '3-take-control', '4-remove-legacy-configs']);
  expect(legacy('VPC')).toEqual(vpc('a', { ...connection, ...ORPHAN, externalName: 'vpc-0a1b2c3d' }));
  expect(legacy('VPC', 1)).toBeUndefined();
  expect(
    [0, 1, 2]
      .map((step) => twin('VPC', step).spec)
      .map((spec) => [spec.managementPolicies, spec.writeConnectionSecretToRef]),
  ).toEqual([
    [['Observe'], undefined],
    [['Observe', 'LateInitialize'], { name: 'main' }],
    [['*'], { name: 'main' }],
  ]);
  expect(steps.at(-1)).toEqual([
    clusterConfig('default'),
    vpc('shop/a', {
      externalName: 'vpc-0a1b2c3d',
      managementPolicies: ['*'],
      providerConfigRef: { kind: 'ClusterProviderConfig', name: 'default' },
      writeConnectionSecretToRef: { name: 'main' },
    }),
  ]);
  expect(stdout).toContain('Secret shop/main is deleted with VPC a');
});

test.each([
  [ORPHAN, KEEP, ['Observe', 'LateInitialize']],
  [{ managementPolicies: ['Observe'] }, ['Observe'], ['Observe']],
  [
    { managementPolicies: ['Observe', 'Create', 'Update', 'Delete'] },
    ['Observe', 'Create', 'Update', 'Delete'],
    ['Observe'],
  ],
  [{ ...ORPHAN, managementPolicies: [...KEEP, 'Delete'] }, KEEP, ['Observe', 'LateInitialize']],
])('%j ends as %j', async (settings, final, between) => {
  const { twin } = await migrate([CONFIG, bucket('a', settings)]);
  expect([twin('Bucket', 1).spec.managementPolicies, twin('Bucket').spec.managementPolicies]).toEqual([between, final]);
  expect(twin('Bucket').metadata.annotations).toEqual({ [ID]: 'a' });
  expect(twin('Bucket').spec).not.toHaveProperty('deletionPolicy');
});

test('a Usage has its twin before it is released, and is disarmed before it is removed', async () => {
  const keep = usage('keep', { of: end(bucket('a')), reason: 'data', replayDeletion: true });
  const { names, steps } = await migrate([CONFIG, bucket('a'), bucket('b'), keep, uses(bucket('b'), bucket('a'))]);
  const usagesIn = (step, kind) => steps[step].filter((each) => each.kind === kind);
  expect(names[1]).toBe('2-remove-legacy-usages');
  expect(usagesIn(0, 'ClusterUsage')).toEqual([
    usage('keep', { ...keep.spec, replayDeletion: false }),
    usage('b-a', { by: end(bucket('b')), of: end(bucket('a')) }),
  ]);
  expect(usagesIn(1, 'ClusterUsage')).toEqual([]);
  expect(usagesIn(0, 'Usage')).toEqual([
    usage('shop/keep', { ...keep.spec, of: end(bucket('shop/a')) }),
    uses(bucket('shop/b'), bucket('shop/a')),
  ]);
});

test('what would keep the legacy object, or keep the twin from adopting, is left off', async () => {
  const { twin, legacy, stdout } = await migrate([CONFIG, bucket('a', { ...MUST_CREATE, annotations: NO_PRUNE })]);
  expect(legacy('Bucket').metadata).toEqual({ name: 'a', ...MUST_CREATE });
  expect(twin('Bucket').metadata).toEqual({ name: 'a', namespace: 'shop', annotations: { ...NO_PRUNE, [ID]: 'a' } });
  expect(stdout).toContain('has mustCreate');
  const options = (value) => ({ 'argocd.argoproj.io/sync-options': value });
  const several = await migrate([CONFIG, bucket('a', { annotations: options('Prune=false,ServerSideApply=true') })]);
  expect(several.legacy('Bucket').metadata.annotations).toEqual(options('ServerSideApply=true'));
});

test.each([
  ['a kind without a twin', widget('w'), 'Widget w does not move: no namespaced kind is known'],
  [
    'a paused resource',
    bucket('b', { annotations: { 'crossplane.io/paused': 'true' } }),
    'Bucket b does not move: it is paused',
  ],
  ['a Composition', composition([]), 'Composition stores is copied as it is'],
  [
    'two blocks where one is allowed',
    managed('s3.aws.upbound.io/BucketVersioning', 'v', { forProvider: { versioningConfiguration: [{}, {}] } }),
    'spec.forProvider.versioningConfiguration has several items',
  ],
])('%s stays, and that is said', async (_, staying, message) => {
  const { steps, stdout } = await migrate([CONFIG, bucket('a'), staying]);
  expect(steps.at(-1)).toContainEqual(staying);
  expect(stdout).toContain(message);
});

test('a field that has no place is said to be left out', async () => {
  const { stdout } = await migrate([CONFIG, bucket('a', { publishConnectionDetailsTo: { name: 'a' } })]);
  expect(stdout).toContain('Bucket a has spec.publishConnectionDetailsTo, which the namespaced kind lacks');
});

test.each([
  [
    provider('ec2', 'xpkg.upbound.io/upbound/provider-aws-ec2:v1.21.0'),
    /no namespaced kinds.*before the step observe, use v2/,
  ],
  [
    object('apiextensions.crossplane.io/v1alpha1', 'ManagedResourceActivationPolicy', 'ec2', {
      spec: { activate: ['*.ec2.aws.upbound.io'] },
    }),
    /before the step observe, add vpcs.ec2.aws.m.upbound.io to/,
  ],
  [
    subnet('s', { vpcIdRef: { name: 'a' } }, { annotations: { 'crossplane.io/paused': 'true' } }),
    /Subnet s refers in forProvider.vpcIdRef to VPC a.*before the step remove-legacy-resources/,
  ],
])('what a step needs first is said: %#', async (other, message) => {
  expect((await migrate([CONFIG, network('a'), other])).stdout).toMatch(message);
});

test('texts stay texts, numbers keep their digits, and what is not touched keeps its comments', async () => {
  const untouched = '# Ours.\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}  # on one line\n';
  const tags = { a: 'yes', b: '012345678901', c: '1e3', d: '0o17', e: 'two\nlines' };
  const big = yamlOf(wrapper('w', object('example.org/v1', 'Counter', 'apps/c', { count: 'BIG' })))
    .replace('BIG', '9007199254740993')
    .replace('v1beta1', 'v1alpha2');
  const { twin, texts } = await migrate(
    `${untouched}---\n${big}---\n${JSON.stringify(bucket('a', { forProvider: { tags } }))}\n`,
  );
  expect(twin('Bucket').spec.forProvider.tags).toEqual(tags);
  expect(texts.at(-1)).toContain(untouched);
  expect(texts.at(-1)).toContain('count: 9007199254740993\n');
});

test.each([
  ['an assigned id without a snapshot', [vpc('a')], undefined, /only the cluster knows the id of VPC a.*\n.*--live/],
  [
    'an id that the snapshot lacks',
    [vpc('a')],
    [inCluster(vpc('a'))],
    /The snapshot has no crossplane.io\/external-name/,
  ],
  [
    'an id that the snapshot contradicts',
    [network('a')],
    [inCluster(vpc('a'), { id: 'vpc-0ffffff0' })],
    /vpc-0a1b2c3a here, and vpc-0ffffff0/,
  ],
  ['an id that the snapshot hides', [vpc('a')], [inCluster(vpc('a'), { id: '(hidden)' })], /only the cluster knows/],
  [
    'an id from another region',
    [vpc('a')],
    [inCluster(vpc('a'), { id: 'vpc-0ffffff0', forProvider: { region: 'ap-south-1' } })],
    /of another cluster.*VPC a has the region .* and ap-south-1 there/,
  ],
  ['nothing legacy', [bucket('shop/a')], undefined, /found no legacy resource/],
  ['an object twice', [bucket('a'), bucket('a', ORPHAN)], undefined, /more than once/],
  [
    'a step that would fail',
    [bucket('a')],
    [inCluster(usage('theirs', { of: end(bucket('a')), reason: 'data' }))],
    /remove-legacy-resources would not pass plan.*\n +usage-left-behind/,
  ],
])('%s is refused, and nothing is written', async (_, input, live, message) => {
  expect(await migrate(input, live)).toMatchObject({ status: 2, names: [], stderr: expect.stringMatching(message) });
});

describe('the output', () => {
  const files = { 'in/a/config.yaml': yamlOf(CONFIG), 'in/b/bucket.json': JSON.stringify(bucket('a')) };

  test('has the files of the input, beside whatever else is in the folder', async () => {
    const cwd = folderWith({ ...files, 'out/notes.txt': 'mine' });
    expect(await runCli(['migrate', 'in', '--output', 'out'], { cwd })).toMatchObject({ status: 0 });
    expect(readdirSync(join(cwd, 'out/1-observe'), { recursive: true }).sort()).toEqual([
      'a',
      'a/config.yaml',
      'b',
      'b/bucket.yaml',
    ]);
    expect(readFileSync(join(cwd, 'out/notes.txt'), 'utf8')).toBe('mine');
  });

  test('keeps each path below the input, and the files that were not read, but not the snapshot', async () => {
    const ignored = yamlOf(bucket('b'));
    const cwd = folderWith({
      'in/apps/all.yaml': yamlOf(CONFIG, bucket('a')),
      'in/apps/old/b.yaml': ignored,
      'in/apps/live.json': kubectlGet([]),
      'settings.yaml': 'version: 1\nignore: [in/apps/old/**]\n',
    });
    const flags = ['--config', 'settings.yaml', '--live', 'in/apps/live.json'];
    const { stdout } = await runCli(['migrate', 'in', '--output', 'out', ...flags], { cwd });
    const last = join(cwd, 'out/4-remove-legacy-configs');
    expect(readdirSync(last, { recursive: true }).sort()).toEqual([
      'apps',
      'apps/all.yaml',
      'apps/old',
      'apps/old/b.yaml',
    ]);
    expect(readFileSync(join(last, 'apps/old/b.yaml'), 'utf8')).toBe(ignored);
    expect(stdout).toContain('in/apps/old/b.yaml unread and unchanged');
  });

  test('is said to contain a Secret that was in no file', async () => {
    const stdin = yamlOf(CONFIG, bucket('a'), secret('shop/login'));
    const piped = await runCli(['migrate', '-', '--output', 'out'], { cwd: folderWith({}), stdin });
    expect(piped.stdout).toContain('the values of Secret shop/login: do not commit');
    expect((await migrate(stdin)).stdout).not.toContain('do not commit');
  });

  test.each([
    [{ 'out/1-observe/a/config.yaml': 'mine' }, [], 'has 1-observe already'],
    [{ out: 'mine' }, [], 'must name a folder'],
    [{}, ['--namespace', 'My Shop'], 'cannot name a namespace'],
    [
      { 'in/c.yaml': 'apiVersion: v1\nkind: ConfigMap\n{{ if .Values.x }}\nmetadata: {name: c}\n{{ end }}\n' },
      [],
      'would not be complete',
    ],
  ])('is not written for %j %j', async (more, flags, message) => {
    const cwd = folderWith({ ...files, ...more });
    const before = readdirSync(cwd, { recursive: true });
    expect(await runCli(['migrate', 'in', '--output', 'out', ...flags], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
    expect(readdirSync(cwd, { recursive: true })).toEqual(before);
  });
});
