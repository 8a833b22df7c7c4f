import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTexts } from '../../../src/input/reader';
import {
  bucket,
  clusterConfig,
  config,
  end,
  fromSecret,
  KEEP,
  managed,
  object,
  release,
  secret,
  subnet,
  usage,
  uses,
  vpc,
} from '../../fixtures';
import {
  composition,
  gke,
  HELM_CONFIG,
  IN_CLUSTER,
  MUST_CREATE,
  NO_PRUNE,
  ORPHAN,
  widget,
  wrapper,
} from '../../plan/fixtures';
import { yamlOf } from '../fixtures';
import { inCluster, kubectlGet } from '../live/fixtures';
import { folderWith, runCli } from '../run-cli';

const CONFIG = config('default');
const ID = 'crossplane.io/external-name';
const network = (name, body?) => vpc(name, { externalName: `vpc-0a1b2c3${name}`, ...body });
const child = (forProvider) => subnet('s', forProvider, { externalName: 'subnet-0a1b2c3d' });
const manifestsIn = (text): any[] => readTexts([{ file: 'all.yaml', text }]).documents.map(({ manifest }) => manifest);

/** Migrates to the namespace `shop`, and expects each step that it writes to pass `plan`. */
async function migrate(input: object[] | string, live?: object[], flags = ['--namespace', 'shop']) {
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

test('lists of one block become objects at every depth, in initProvider too', async () => {
  const encryption = (wrap) => [{ applyServerSideEncryptionByDefault: wrap({ sseAlgorithm: 'AES256' }) }];
  const asList = (block) => [block];
  const { twin } = await migrate([
    CONFIG,
    managed('s3.aws.upbound.io/BucketServerSideEncryptionConfiguration', 'a', {
      externalName: 'a',
      forProvider: { bucket: 'a', rule: encryption(asList) },
      initProvider: { rule: encryption(asList) },
    }),
    managed('firehose.aws.upbound.io/DeliveryStream', 'b', {
      externalName: 'b',
      forProvider: {
        name: 'b',
        destination: 'extended_s3',
        extendedS3Configuration: [{ processingConfiguration: [{ processors: [{ type: 'Lambda' }] }] }],
      },
    }),
  ]);
  const { forProvider, initProvider } = twin('BucketServerSideEncryptionConfiguration').spec;
  expect([forProvider.rule, initProvider.rule]).toEqual([encryption((block) => block), encryption((block) => block)]);
  expect(twin('DeliveryStream').spec.forProvider.extendedS3Configuration).toEqual({
    processingConfiguration: { processors: [{ type: 'Lambda' }] },
  });
});

describe('references', () => {
  const main = { labels: { tier: 'main' } };
  const selector = { vpcIdSelector: { matchLabels: { tier: 'main' } } };
  const saved = (name) => [inCluster(child({}), { forProvider: { vpcId: `vpc-0a1b2c3${name}`, vpcIdRef: { name } } })];
  const parametersOf = async (...args: Parameters<typeof migrate>) => {
    const { region: _region, ...rest } = (await migrate(...args)).twin('Subnet').spec.forProvider;
    return rest;
  };

  test('to what moves too are kept', async () => {
    expect(await parametersOf([CONFIG, network('a'), child({ vpcIdRef: { name: 'a' } })], saved('a'))).toEqual({
      vpcIdRef: { name: 'a' },
    });
    expect(await parametersOf([CONFIG, network('a', main), child(selector)])).toEqual(selector);
  });

  test('to what does not move become their value, or are pointed out', async () => {
    const input = [CONFIG, child({ vpcIdRef: { name: 'a' } })];
    expect(await parametersOf(input, saved('a'))).toEqual({ vpcId: 'vpc-0a1b2c3a' });
    expect((await migrate(input)).stdout).toContain(
      'Subnet s takes forProvider.vpcId from something that does not move',
    );
  });

  test('never become a value that the snapshot hides', async () => {
    const input = [CONFIG, child({ vpcIdRef: { name: 'a' } })];
    expect(await parametersOf(input, [inCluster(input[1], { forProvider: { vpcId: '(hidden)' } })])).toEqual({
      vpcIdRef: { name: 'a' },
    });
  });

  test('keep the match that the cluster chose', async () => {
    const input = [CONFIG, network('a', main), network('b', main), child(selector)];
    expect(await parametersOf(input, saved('b'))).toEqual({ ...selector, vpcIdRef: { name: 'b' } });
    expect((await migrate(input)).stdout).toContain('from one of several objects');
  });

  test('that were edited after they were resolved keep their value', async () => {
    const input = [CONFIG, network('a'), network('b'), child({ vpcIdRef: { name: 'b' } })];
    const live = [inCluster(input[3], { forProvider: { vpcId: 'vpc-0a1b2c3a' } }), inCluster(network('b'))];
    expect(await parametersOf(input, live)).toEqual({ vpcId: 'vpc-0a1b2c3a' });
  });

  test('for a list are written out, since a selector could run while only some twins exist', async () => {
    const subnets = ['a', 'b'].map((name) => subnet(name, {}, { ...main, externalName: `subnet-0a1b2c3${name}` }));
    const group = managed('rds.aws.upbound.io/SubnetGroup', 'g', {
      forProvider: { subnetIdSelector: selector.vpcIdSelector },
    });
    const { twin } = await migrate([CONFIG, ...subnets, group]);
    expect(twin('SubnetGroup').spec.forProvider.subnetIdRefs).toEqual([{ name: 'a' }, { name: 'b' }]);
  });

  test('between wrapped objects name the twin in full', async () => {
    const wrapping = (name, body?) => ({
      ...wrapper(name, object('v1', 'ConfigMap', `apps/${name}`), body),
      apiVersion: 'kubernetes.crossplane.io/v1alpha2',
    });
    const { twin } = await migrate([
      IN_CLUSTER,
      wrapping('b', { references: [{ dependsOn: { name: 'a' } }] }),
      wrapping('a'),
    ]);
    expect(twin('Object').spec.references).toEqual([
      {
        dependsOn: { apiVersion: 'kubernetes.m.crossplane.io/v1alpha1', kind: 'Object', name: 'a', namespace: 'shop' },
      },
    ]);
  });
});

describe('Secrets', () => {
  const database = (namespace) =>
    managed('rds.aws.upbound.io/Cluster', 'db', {
      forProvider: { engine: 'aurora', masterPasswordSecretRef: { namespace, name: 'login', key: 'key' } },
    });

  test('one in another namespace is pointed out, and is not copied', async () => {
    const { twin, stdout, steps } = await migrate([CONFIG, database('system'), secret('system/login')]);
    expect(twin('Cluster').spec.forProvider.masterPasswordSecretRef).toEqual({ name: 'login', key: 'key' });
    expect(stdout).toMatch(
      /Cluster db reads system\/login in spec.forProvider.masterPasswordSecretRef, .* put a copy in shop/,
    );
    expect(steps[0].filter(({ kind }) => kind === 'Secret')).toHaveLength(1);
    expect(stdout).not.toContain('hunter2');
  });

  test('decide the namespace if none is given', async () => {
    const { twin, stdout } = await migrate([CONFIG, database('system')], undefined, []);
    expect([twin('Cluster').metadata.namespace, stdout]).toEqual(['system', expect.not.stringContaining('put a copy')]);
    expect((await migrate([CONFIG, bucket('a')], undefined, [])).twin('Bucket').metadata.namespace).toBe('default');
    const stamped = bucket('a', { metadata: { namespace: 'orders' } });
    expect((await migrate([CONFIG, stamped], undefined, [])).twin('Bucket').metadata.namespace).toBe('orders');
  });

  test('a config follows the connection Secret that it reads', async () => {
    const cluster = gke({ forProvider: { location: 'europe-north1' } });
    const google = config(
      'default',
      { projectID: 'acme', credentials: { source: 'InjectedIdentity' } },
      'gcp.upbound.io',
    );
    const helm = { ...HELM_CONFIG, spec: fromSecret('system/kubeconfig', 'kubeconfig') };
    const { steps, twin } = await migrate([
      google,
      cluster,
      helm,
      release('app', { forProvider: { namespace: 'apps' } }),
    ]);
    expect(
      steps[0].find(({ apiVersion, kind }) => apiVersion.startsWith('helm.m.') && kind !== 'Release').spec,
    ).toEqual(fromSecret('shop/kubeconfig', 'kubeconfig'));
    expect(twin('Cluster', 0).spec.writeConnectionSecretToRef).toEqual({ name: 'kubeconfig' });
  });
});

describe('configs', () => {
  test('a namesake for another account is not used', async () => {
    const other = clusterConfig('default', fromSecret('system/other'));
    expect((await migrate([CONFIG, other, bucket('a')])).twin('Bucket').spec.providerConfigRef.name).toBe(
      'default-migrated',
    );
    expect((await migrate([CONFIG, clusterConfig('default'), bucket('a')])).steps.at(-1)).toHaveLength(2);
  });

  test('one stays while the cluster has another user', async () => {
    const { legacy, stdout } = await migrate([CONFIG, bucket('a')], [inCluster(bucket('theirs'))]);
    expect(legacy('ProviderConfig', -1)).toEqual(CONFIG);
    expect(stdout).toContain('Bucket theirs (in the cluster) still uses it');
  });

  test('one that is kept elsewhere is asked for', async () => {
    expect((await migrate([bucket('a')])).stdout).toContain('make sure that a ClusterProviderConfig default exists');
  });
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

test('a field or a Usage that has no place is said to be left out', async () => {
  const { stdout } = await migrate([
    CONFIG,
    bucket('a', { publishConnectionDetailsTo: { name: 'a' } }),
    uses(bucket('a'), CONFIG),
  ]);
  expect(stdout).toContain('Bucket a has spec.publishConnectionDetailsTo, which the namespaced kind lacks');
  expect(stdout).toContain('ClusterUsage a-default is not carried over');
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
