import { findingsOf, inCluster, kubectlGet, reportOf, snapshot } from './fixtures';
import {
  bucket,
  config,
  end,
  fromSecret,
  KEEP,
  managed,
  namespace,
  object,
  provider,
  secret,
  subnet,
  usage,
  vpc,
} from '../../fixtures';
import { BYSTANDER, ORPHAN, XRD } from '../../plan/fixtures';

const CONFIG = config('default');
const LOGIN = secret('system/login');
const SECRET_CONFIG = config('default', fromSecret('system/login'));
const REFUSED = { annotations: { 'usage.crossplane.io/deletion-attempt-with-policy': 'Background' } };
const REPLAYING = usage('keep', { of: end(bucket('a')), reason: 'data', replayDeletion: true });
const S3 = provider('s3', 'xpkg.upbound.io/upbound/provider-aws-s3:v2.0.0');
const child = (name) => subnet('a', { vpcIdRef: { name } });
const selecting = subnet('a', { vpcIdSelector: { matchLabels: { tier: 'main' } } });
const labelled = (name) => vpc(name, { labels: { tier: 'main' } });
const resolved = (manifest) => inCluster(manifest, { forProvider: { vpcId: 'vpc-0a1b2c3d' } });
const forgetful = vpc('a', { managementPolicies: ['Observe', 'Create'] });
const observer = vpc('a', { managementPolicies: ['Observe'] });
const database = managed('rds.aws.upbound.io/Cluster', 'db', {
  forProvider: { engine: 'aurora', skipFinalSnapshot: true },
});
const all = (...objects) => objects.map((each) => (each.status ? each : inCluster(each)));

type Row = [name: string, revisions: object[][], cluster: object[], without: string[], withSnapshot: string[]];

const SETTLED_BY_ABSENCE: Row[] = [
  ['a config that is nowhere', [[bucket('a')]], [], ['note config-not-found'], ['error config-not-found']],
  ['a target that is nowhere', [[CONFIG, child('b')]], [], ['note reference-not-found'], ['error reference-not-found']],
  [
    'a selector that matches nothing',
    [[CONFIG, selecting]],
    [],
    ['note selector-matches-nothing'],
    ['error selector-matches-nothing'],
  ],
  [
    'a Usage of nothing',
    [[usage('keep', { of: end(bucket('b')), reason: 'data' })]],
    [],
    ['warning usage-protects-nothing'],
    ['error usage-protects-nothing'],
  ],
  ['a Secret that is nowhere', [[SECRET_CONFIG]], [], [], ['warning secret-mismatch']],
  ['an XRD without composites goes', [[BYSTANDER, XRD], [BYSTANDER]], all(XRD), ['warning effect-unknown'], []],
  ['a Provider without resources goes', [[BYSTANDER, S3], [BYSTANDER]], all(S3), ['warning effect-unknown'], []],
  [
    'the Secret of an unused config goes',
    [[SECRET_CONFIG, LOGIN], [SECRET_CONFIG]],
    all(SECRET_CONFIG, LOGIN),
    ['warning secret-removed'],
    [],
  ],
];

const ACTIVATION = object('apiextensions.crossplane.io/v1alpha1', 'ManagedResourceActivationPolicy', 'some', {
  spec: { activate: ['*.ec2.aws.upbound.io'] },
});

const SETTLED_BY_PRESENCE: Row[] = [
  [
    'a kind that is active already',
    [[CONFIG, ACTIVATION, bucket('a')]],
    all(bucket('b')),
    ['warning kind-not-served'],
    [],
  ],
  [
    'a Namespace that Crossplane could label',
    [[namespace('shop'), usage('keep', { of: end(namespace('shop')), reason: 'data' })]],
    [inCluster(namespace('shop'), { metadata: { labels: { 'crossplane.io/in-use': 'true' } } })],
    ['warning usage-protects-nothing'],
    [],
  ],
  [
    'a field that the installed release lacks',
    [[CONFIG, bucket('a', { forProvider: { colour: 'red' } })]],
    all(provider('s3', 'xpkg.upbound.io/upbound/provider-aws-s3:v2.6.0')),
    ['warning unknown-field'],
    ['error unknown-field'],
  ],
  [
    'an empty name over a real id',
    [[CONFIG, vpc('a', { externalName: '' })]],
    [inCluster(vpc('a'), { id: 'vpc-0a1b2c3d' })],
    ['warning external-name-empty'],
    ['error external-name-empty'],
  ],
  [
    'an observer that finds nothing',
    [[CONFIG, observer]],
    [inCluster(observer, { status: {} })],
    ['warning external-name-missing'],
    ['error external-name-missing'],
  ],
  ['a config that is kept elsewhere', [[bucket('a')]], all(CONFIG), ['note config-not-found'], []],
  ['a target that is kept elsewhere', [[CONFIG, child('b')]], all(vpc('b')), ['note reference-not-found'], []],
  ['a reference that is resolved', [[CONFIG, child('b')]], [resolved(child('b'))], ['note reference-not-found'], []],
  ['a match that is kept elsewhere', [[CONFIG, selecting]], all(labelled('b')), ['note selector-matches-nothing'], []],
  [
    'a second match elsewhere',
    [[CONFIG, selecting, labelled('b')]],
    all(labelled('c')),
    [],
    ['warning selector-ambiguous'],
  ],
  [
    'a selector that has chosen',
    [[CONFIG, selecting, labelled('b'), labelled('c')]],
    [resolved(selecting)],
    ['warning selector-ambiguous'],
    [],
  ],
  [
    'a key that the Secret lacks',
    [[SECRET_CONFIG]],
    all(secret('system/login', { stringData: { other: 'x' } })),
    [],
    ['error secret-mismatch'],
  ],
  [
    'an id that was saved',
    [[CONFIG, forgetful]],
    [inCluster(forgetful, { id: 'vpc-0a1b2c3d' })],
    ['warning late-initialize-loses-id'],
    [],
  ],
  [
    'an id that was not saved',
    [[CONFIG, forgetful]],
    [inCluster(forgetful, { status: { atProvider: { id: 'vpc-0a1b2c3d' } } })],
    ['warning late-initialize-loses-id'],
    ['error late-initialize-loses-id'],
  ],
  [
    'an observer that has its id',
    [[CONFIG, observer]],
    [inCluster(observer, { id: 'vpc-0a1b2c3d' })],
    ['warning external-name-missing'],
    [],
  ],
  [
    'a made-up id over a real one',
    [[CONFIG, vpc('a', { externalName: 'main' })]],
    [inCluster(vpc('a'), { id: 'vpc-0a1b2c3d' })],
    ['warning external-name-invented'],
    ['error external-name-invented'],
  ],
  [
    'a refused delete',
    [[CONFIG, bucket('a'), REPLAYING]],
    [inCluster(bucket('a'), REFUSED)],
    ['warning usage-replays-deletion'],
    ['error usage-replays-deletion'],
  ],
  [
    'a second owner, which check cannot prove',
    [[CONFIG, bucket('a')]],
    all(bucket('b', { externalName: 'a' })),
    [],
    ['warning two-owners'],
  ],
  [
    'a second owner, in a plan',
    [[CONFIG], [CONFIG, bucket('a')]],
    all(CONFIG, bucket('b', { externalName: 'a' })),
    [],
    ['error two-owners'],
  ],
  [
    'a config with a user elsewhere',
    [[BYSTANDER, CONFIG], [BYSTANDER]],
    all(CONFIG, bucket('b')),
    [],
    ['error config-removed'],
  ],
  [
    'a Secret with a user elsewhere',
    [[BYSTANDER, LOGIN], [BYSTANDER]],
    all(LOGIN, SECRET_CONFIG, bucket('b')),
    [],
    ['error secret-removed'],
  ],
  [
    'a Provider with a resource elsewhere',
    [[BYSTANDER, S3], [BYSTANDER]],
    all(S3, bucket('b', ORPHAN)),
    ['warning effect-unknown'],
    ['error provider-removed'],
  ],
  [
    'a Namespace with a resource from elsewhere',
    [[BYSTANDER, namespace('shop')], [BYSTANDER]],
    all(namespace('shop'), bucket('shop/b')),
    ['note effect-unknown'],
    ['error namespace-removed', 'error unapproved-destruction'],
  ],
  [
    'a Usage from elsewhere',
    [[CONFIG, bucket('a', ORPHAN)], [CONFIG]],
    all(CONFIG, usage('keep', { of: end(bucket('a')), reason: 'data' })),
    [],
    ['error usage-left-behind'],
  ],
  [
    'a replay that is armed',
    [
      [CONFIG, bucket('a'), REPLAYING],
      [CONFIG, bucket('a')],
    ],
    [inCluster(bucket('a'), REFUSED)],
    ['warning deletion-replayed', 'warning protection-removed'],
    ['error deletion-replayed', 'warning protection-removed'],
  ],
  [
    'a replay that is not',
    [
      [CONFIG, bucket('a'), REPLAYING],
      [CONFIG, bucket('a')],
    ],
    all(bucket('a')),
    ['warning deletion-replayed', 'warning protection-removed'],
    ['warning protection-removed'],
  ],
  [
    'an orphan policy that has not synced',
    [[CONFIG, bucket('a', ORPHAN)], [CONFIG]],
    all(bucket('a')),
    [],
    ['error unapproved-destruction'],
  ],
  [
    'a pause by hand',
    [[CONFIG, bucket('a', ORPHAN)], [CONFIG]],
    [inCluster(bucket('a', ORPHAN), { annotations: { 'crossplane.io/paused': 'true' } })],
    [],
    ['error removed-while-paused'],
  ],
  [
    'a guard that the provider filled in',
    [[CONFIG, database], [CONFIG]],
    [inCluster(database, { forProvider: { deletionProtection: true } })],
    ['error unapproved-destruction'],
    ['error delete-refused', 'error unapproved-destruction'],
  ],
  [
    'an id that is not the real one',
    [
      [CONFIG, vpc('a')],
      [CONFIG, vpc('a', { externalName: 'vpc-0ffffff0' })],
    ],
    [inCluster(vpc('a'), { id: 'vpc-0a1b2c3d' })],
    [],
    ['error target-changed'],
  ],
  [
    'the real id is written down',
    [
      [CONFIG, vpc('a')],
      [CONFIG, vpc('a', { externalName: 'vpc-0a1b2c3d' })],
    ],
    [inCluster(vpc('a'), { id: 'vpc-0a1b2c3d' })],
    [],
    [],
  ],
  [
    'a rename with the wrong id',
    [
      [CONFIG, vpc('a', ORPHAN)],
      [CONFIG, vpc('b', { externalName: 'vpc-0ffffff0' })],
    ],
    [inCluster(vpc('a', ORPHAN), { id: 'vpc-0a1b2c3d' })],
    [],
    ['error orphan-recreated'],
  ],
  [
    'a rename with the right id',
    [
      [CONFIG, vpc('a', ORPHAN)],
      [CONFIG, vpc('b', { externalName: 'vpc-0a1b2c3d' })],
    ],
    [inCluster(vpc('a', ORPHAN), { id: 'vpc-0a1b2c3d' })],
    [],
    [],
  ],
  [
    'a reference that was resolved is edited',
    [
      [CONFIG, vpc('b'), vpc('c'), child('b')],
      [CONFIG, vpc('b'), vpc('c'), child('c')],
    ],
    [resolved(child('b'))],
    ['warning reference-repointed'],
    ['error reference-repointed'],
  ],
];

const sorted = async (...args: Parameters<typeof findingsOf>) => (await findingsOf(...args)).sort();

test.each([...SETTLED_BY_ABSENCE, ...SETTLED_BY_PRESENCE])('%s', async (_, revisions, cluster, without, expected) => {
  expect(await sorted(revisions)).toEqual(without);
  expect(await sorted(revisions, snapshot(cluster), '--cluster', 'default')).toEqual(expected);
});

test.each(SETTLED_BY_ABSENCE)('the output of kubectl proves no absence: %s', async (_, revisions, cluster, without) => {
  expect(await sorted(revisions, kubectlGet(cluster))).toEqual(without);
});

test.each(SETTLED_BY_PRESENCE)(
  'the output of kubectl is enough: %s',
  async (_, revisions, cluster, _without, expected) => {
    expect(await sorted(revisions, kubectlGet(cluster))).toEqual(expected);
  },
);

test('a kind that was forbidden proves no absence', async () => {
  const forbidden = snapshot([], [{ group: 'aws.upbound.io', kind: 'ProviderConfig' }]);
  expect(await findingsOf([[bucket('a')]], forbidden)).toEqual(['note config-not-found']);
});

test('a package that is yet to be installed may bring what is missing', async () => {
  const platform = object('pkg.crossplane.io/v1', 'Configuration', 'platform', {
    spec: { package: 'ghcr.io/acme/platform:v1' },
  });
  expect(await findingsOf([[platform, bucket('a')]], snapshot([]))).toEqual(['note config-not-found']);
  expect(await findingsOf([[platform, bucket('a')]], snapshot(all(platform)))).toEqual(['error config-not-found']);
});

test("the faults of other people's objects are not reported", async () => {
  const faulty = [
    namespace('theirs'),
    bucket('theirs/x', { managementPolicies: ['Delete'] }),
    bucket('y', { externalName: 'shared', forProvider: { colour: 'red' } }),
    bucket('z', { externalName: 'shared', providerConfigRef: { name: 'gone' } }),
    child('gone'),
    usage('theirs', { of: end(bucket('y')), reason: 'data', replayDeletion: true }),
    S3,
  ];
  expect((await findingsOf([[CONFIG, ...faulty]])).length).toBeGreaterThan(5);
  expect(await findingsOf([[CONFIG, bucket('mine')]], snapshot(all(CONFIG, ...faulty)))).toEqual([]);
  const plan = await reportOf([[CONFIG], [CONFIG, bucket('mine')]], snapshot(all(CONFIG, ...faulty)));
  expect([plan.findings, plan.changes.map(({ action }) => action)]).toEqual([[], ['create']]);
});

test('a manifest without a namespace, or with a placeholder, is not the rival of its own copy', async () => {
  const placeless = {
    ...bucket('shop/a', { externalName: 'logs' }),
    metadata: { name: 'a', annotations: { 'crossplane.io/external-name': 'logs' } },
  };
  const templated = bucket('logs-${ENV}', { externalName: 'more' });
  const cluster = all(bucket('shop/a', { externalName: 'logs' }), bucket('logs-prod', { externalName: 'more' }));
  expect(await findingsOf([[placeless, templated]], kubectlGet(cluster))).not.toContain('warning two-owners');
});

test('a finding is placed in the input, names what only the cluster has, and prints real ids', async () => {
  const removal = await reportOf([[BYSTANDER, CONFIG], [BYSTANDER]], snapshot(all(CONFIG, bucket('b'))));
  expect(removal.findings[0].objects.map(({ file }) => file)).toEqual(['0.yaml', 'live.yaml']);
  expect(removal.findings[0].message).toContain('while Bucket b (in the cluster) still uses it');

  const kept = vpc('a', { managementPolicies: KEEP });
  const move = await reportOf(
    [
      [CONFIG, kept],
      [CONFIG, vpc('shop/a')],
    ],
    kubectlGet([inCluster(kept, { id: 'vpc-0a1b2c3d' })]),
  );
  expect(move.findings[0].fix).toContain('crossplane.io/external-name: vpc-0a1b2c3d');

  const armed = await reportOf([[CONFIG, bucket('a'), REPLAYING]], kubectlGet([inCluster(bucket('a'), REFUSED)]));
  expect(armed.findings[0].fix).toContain(
    'kubectl annotate bucket.s3.aws.upbound.io a usage.crossplane.io/deletion-attempt-with-policy-',
  );
});
