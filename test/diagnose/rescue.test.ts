import { CLOSED, deleted, deleting, diagnosed, live, PARTIAL, PROD, refused } from './live-objects';
import {
  bucket,
  config,
  fromSecret,
  KEEP,
  managed,
  namespace,
  provider,
  release,
  secret,
  subnet,
  vpc,
} from '../fixtures';

const AROUND = [
  deleted(namespace('orders')),
  ...['aws-s3', 'aws-ec2', 'aws-eks', 'aws-rds', 'helm'].map((name) =>
    provider(name, `example.org/a/provider-${name}:v2.0.0`),
  ),
];
const RESCUE = /orders-rescue-\w{6}/g;
const trapped = (...resources) => diagnosed([...AROUND, ...resources.map((each) => deleting(each, CLOSED))]);

test('copies are deleted children first, and the originals are released in the same step, after them', () => {
  const [found] = trapped(
    vpc('orders/main', { ...PROD, externalName: 'vpc-1' }),
    subnet('orders/z', { vpcIdRef: { name: 'main' } }, { ...PROD, externalName: 'subnet-1' }),
  );
  expect(found.steps.at(-1)?.commands?.map((command) => command.replace(RESCUE, 'RESCUE'))).toEqual([
    'kubectl delete subnet.ec2.aws.m.upbound.io/z --namespace=RESCUE',
    'kubectl delete vpc.ec2.aws.m.upbound.io/main --namespace=RESCUE',
    'kubectl patch subnet.ec2.aws.m.upbound.io/z vpc.ec2.aws.m.upbound.io/main --namespace=orders --type=merge ' +
      `--patch='{"metadata":{"finalizers":null}}'`,
    'kubectl delete providerconfig.aws.m.upbound.io/prod --namespace=RESCUE',
    'kubectl delete namespace RESCUE --wait=false',
  ]);
  expect(found.leftBehind).toEqual([]);
});

test("a Release's copy still means the Namespace of the original, and goes before any cluster", () => {
  const [{ script, actions }] = trapped(
    release('orders/web', PROD),
    managed('eks.aws.upbound.io/Cluster', 'orders/main', PROD),
  );
  expect(script).toContain('"forProvider":{"namespace":"orders"}');
  expect(actions.filter((action) => /^delete (release|cluster)/.test(action))).toEqual([
    'delete release/web',
    'delete cluster/main',
  ]);
});

test('nobody is asked for a Secret that the copy of another resource writes', () => {
  const writer = managed('eks.aws.upbound.io/ClusterAuth', 'orders/auth', {
    writeConnectionSecretToRef: { name: 'kube' },
  });
  const helm = deleted(config('orders/prod', fromSecret('orders/kube', 'kubeconfig'), 'helm.crossplane.io'));
  const found = diagnosed([
    ...AROUND,
    helm,
    deleting(writer, CLOSED),
    deleting(release('orders/web', PROD), CLOSED),
  ]).at(-1);
  expect(found?.steps.flatMap(({ files = [] }) => files)).toEqual([]);
  expect(found?.script).toMatch(/patch clusterauth.*dry-run[^]*delete release[^]*delete clusterauth/);
});

test.each([
  ['whose policies keep it', bucket('orders/a', { ...PROD, managementPolicies: KEEP }), 'a'],
  ['whose id was never recorded', vpc('orders/a', PROD), undefined],
  [
    'with skipDestroy',
    managed('cloudwatchlogs.aws.upbound.io/Group', 'orders/a', { ...PROD, forProvider: { skipDestroy: true } }),
    'a',
  ],
])('a resource %s is only released, and named as staying', (_, resource, externalName) => {
  const [{ actions, leftBehind }] = trapped(resource);
  expect(actions).toEqual([expect.stringMatching(/^patch \w+\/a$/)]);
  expect(leftBehind).toMatchObject([{ externalName, region: 'eu-north-1' }]);
});

describe('a cloud resource that another object has too', () => {
  const stuck = deleting(bucket('orders/receipts', PROD), CLOSED);
  const twin = (body) => live(bucket('shop/heir', { externalName: 'receipts', ...body }));

  test('is not destroyed if that object manages it', () => {
    expect(diagnosed([...AROUND, stuck, twin({})])).toMatchObject([
      { cause: 'taken-over', actions: ['patch bucket/receipts'] },
    ]);
  });

  test('gets a caution if that object only observes it', () => {
    const [{ cause, steps }] = diagnosed([...AROUND, stuck, twin({ managementPolicies: ['Observe'] })]);
    expect([cause, steps[0].description]).toEqual([
      'namespace-deadlock',
      expect.stringMatching(/^Check first: Bucket shop\/heir/),
    ]);
  });
});

test('a resource that a Usage outside the snapshot may protect is not destroyed', () => {
  const failing = [{ type: 'Synced', status: 'False', message: CLOSED }];
  const scriptsFor = (labels) =>
    diagnosed([live(bucket('orders/a', { ...PROD, labels }), {}, failing)], { coverage: PARTIAL }).map(
      ({ script }) => script,
    );
  expect(scriptsFor({})).toEqual([expect.stringContaining('kubectl delete bucket')]);
  expect(scriptsFor({ 'crossplane.io/in-use': 'true' }).join()).not.toContain('kubectl delete');
});

test('a resource that is refused by a Usage outside the snapshot is still reported', () => {
  const target = refused(bucket('orders/a', { ...PROD, labels: { 'crossplane.io/in-use': 'true' } }));
  expect(diagnosed([target], { coverage: PARTIAL })).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('by a Usage that is not in the snapshot') },
  ]);
});

test('the last resort only removes finalizers, and names what stays', () => {
  const resource = { ...bucket('orders/receipts', PROD), status: { atProvider: { arn: 'arn:aws:s3:::receipts' } } };
  expect(diagnosed([...AROUND, deleting(resource, CLOSED)], { lastResort: true })).toMatchObject([
    { actions: ['patch bucket/receipts'], leftBehind: [{ externalName: 'receipts', id: 'arn:aws:s3:::receipts' }] },
  ]);
});

test("a config's copy takes no value from the snapshot, which may be hidden or a credential", () => {
  const credentials = [
    { source: 'Secret', secretRef: fromSecret('orders/login').credentials.secretRef },
    { token: '(hidden)' },
  ];
  const settings = deleted(config('orders/prod', { credentials }, 'tf.upbound.io'));
  const workspace = managed('tf.upbound.io/Workspace', 'orders/main', { ...PROD, externalName: 'main' });
  const [{ script }] = diagnosed([...AROUND, settings, secret('orders/login'), deleting(workspace, CLOSED)]);
  expect(script).toMatch(/"path":"\/spec\/credentials\/0\/secretRef\/namespace","value":"orders-rescue-/);
  expect(script).not.toContain('(hidden)');
});

test("kubectl's output shows the deadlock of a provider that hangs without writing an error", () => {
  const causesAfter = (minutes) =>
    diagnosed([...AROUND, deleted(bucket('orders/a', PROD), { minutes })], { coverage: PARTIAL }).map(
      ({ cause }) => cause,
    );
  expect([causesAfter(0.1), causesAfter(10)]).toEqual([['deletion-unfinished'], ['namespace-deadlock']]);
});
