import {
  CLOSED,
  configUsage,
  deleted,
  deleting,
  diagnosed,
  headings,
  live,
  PARTIAL,
  PROD,
  refused,
  uidOf,
} from './live-objects';
import {
  bucket,
  config,
  end,
  fromSecret,
  KEEP,
  namespace,
  object,
  provider,
  release,
  secret,
  subnet,
  usage,
  uses,
  vpc,
} from '../fixtures';

const receipts = bucket('orders/receipts', PROD);
const login = secret('orders/login');
const prod = config('orders/prod', fromSecret('orders/login'));
const s3 = provider('s3', 'xpkg.example.org/acme/provider-aws-s3:v2.6.0');
const ec2 = provider('ec2', 'xpkg.example.org/acme/provider-aws-ec2:v2.6.0');
const AROUND = [namespace('orders'), s3, ec2];
const WORKING = [...AROUND, prod, login];
const NO_SECRET = 'cannot get credentials secret: Secret "login" not found';
const DEPENDENCY = 'delete failed: DependencyViolation: The vpc has dependencies';

test('nothing is said of a cluster in which nothing was deleted, whatever it lacks', () => {
  expect(headings([live(receipts), refused(vpc('orders/main'))])).toEqual([]);
});

test('a cause is said once, with all that waits for it through composites, claims and configs', () => {
  const composite = object('example.org/v1', 'XStore', 'store-1');
  const owned = { ownerReferences: [{ uid: uidOf(composite), controller: true }] };
  const resourceRef = { apiVersion: 'example.org/v1', kind: 'XStore', name: 'store-1' };
  const [found, ...others] = diagnosed([
    ...AROUND,
    deleted(prod),
    deleting(receipts, NO_SECRET, owned),
    deleting(bucket('orders/invoices', PROD), NO_SECRET),
    deleted(composite, { finalizers: ['foregroundDeletion'] }),
    deleted(object('example.org/v1', 'Store', 'shop/store', { spec: { resourceRef } })),
  ]);
  expect([found.heading, others]).toEqual(['error secret-missing: Bucket orders/invoices, Bucket orders/receipts', []]);
  expect(found.waiting.sort()).toEqual(['ProviderConfig orders/prod', 'Store shop/store', 'XStore store-1']);
  expect(found.script).toBe(
    'kubectl create secret generic login --namespace=orders --from-file=key=secret_orders_login_key',
  );
});

test('a Secret whose Namespace is gone gets that back first', () => {
  const legacy = deleting(bucket('receipts', { providerConfigRef: { name: 'prod' } }), NO_SECRET);
  const [{ actions }] = diagnosed([s3, config('prod', fromSecret('vault/login')), legacy]);
  expect(actions).toEqual(['create namespace vault', 'create secret generic login']);
});

test('the missing configs of two providers are told apart, and saved in different files', () => {
  const found = diagnosed([...AROUND, deleting(receipts), deleting(release('orders/web', PROD))]);
  expect(found.map(({ message, steps }) => [message.split(' does')[0], steps[0].files])).toEqual([
    ['ProviderConfig orders/prod of helm.m.crossplane.io', ['providerconfig_helm.m.crossplane.io_orders_prod.yaml']],
    ['ProviderConfig orders/prod of aws.m.upbound.io', ['providerconfig_aws.m.upbound.io_orders_prod.yaml']],
  ]);
});

test('a resource that keeps its cloud resource needs no Secret', () => {
  const kept = deleting(bucket('orders/receipts', { ...PROD, managementPolicies: KEEP }));
  expect(headings([...AROUND, prod, kept])).toEqual(['note deletion-unfinished: Bucket orders/receipts']);
});

describe('an absence from a partial snapshot', () => {
  test.each([
    ['secret-missing', [...AROUND, prod]],
    ['config-missing', AROUND],
  ])('is no %s', (cause, around) => {
    const objects = [...around, deleting(receipts)];
    expect(headings(objects)).toEqual([`error ${cause}: Bucket orders/receipts`]);
    expect(headings(objects, { coverage: PARTIAL })).toEqual(['note deletion-unfinished: Bucket orders/receipts']);
  });

  test('is no missing provider, leftover config usage or deadlock', () => {
    const cases = [
      [prod, login, deleted(receipts, { minutes: 1 })],
      [deleted(prod, { minutes: 1 }), configUsage(receipts)],
      [deleted(namespace('orders')), s3, prod, login, deleting(receipts)],
    ];
    const causes = (options?) => cases.flatMap((objects) => diagnosed(objects, options).map(({ cause }) => cause));
    expect(causes()).toEqual(['provider-missing', 'config-usage-leftover', 'namespace-deadlock']);
    expect(causes({ coverage: PARTIAL })).toEqual(cases.map(() => 'deletion-unfinished'));
  });

  test.each([
    ['secret-missing', NO_SECRET],
    ['config-missing', 'cannot get ProviderConfig: ProviderConfig.aws.m.upbound.io "prod" not found'],
    ['namespace-deadlock', CLOSED],
  ])("does not hide %s, which the provider's error shows", (cause, error) => {
    expect(headings([deleting(receipts, error)], { coverage: PARTIAL })).toEqual([
      `error ${cause}: Bucket orders/receipts`,
    ]);
  });
});

test('an error about a Secret that is back is not taken for its absence', () => {
  expect(headings([...WORKING, deleting(receipts, NO_SECRET)])).toEqual([
    'error provider-fails: Bucket orders/receipts',
  ]);
});

describe("the cloud's refusal", () => {
  const network = deleting(vpc('orders/main', PROD), DEPENDENCY);
  const child = (body = {}) => subnet('orders/a', { vpcIdRef: { name: 'main' } }, { ...PROD, ...body });

  test('is traced to a child that is stuck itself', () => {
    const [found, ...others] = diagnosed([
      ...WORKING,
      network,
      deleted(child({ annotations: { 'crossplane.io/paused': 'true' } })),
    ]);
    expect([found.heading, found.waiting, others]).toEqual(['error paused: Subnet orders/a', ['VPC orders/main'], []]);
  });

  test('names a child that nobody has deleted, and does not delete it', () => {
    const [found] = diagnosed([...WORKING, network, live(child())]);
    expect([found.heading, found.actions]).toEqual(['error cloud-refuses: VPC orders/main', ['wait vpc/main']]);
    expect(found.steps[0].description).toContain('Subnet orders/a, which nobody has deleted');
  });

  test("is read from upjet's condition", () => {
    const conditions = [
      { type: 'Ready', status: 'False', reason: 'Deleting' },
      { type: 'LastAsyncOperation', reason: 'AsyncDeleteFailure', message: 'async delete failed: BucketNotEmpty' },
    ];
    expect(diagnosed([...WORKING, deleted(receipts, { conditions })])[0].message).toMatch(/refuses.*BucketNotEmpty/);
  });

  test.each([
    ['connect failed: ExpiredToken: The token has expired', true],
    ['connect failed: cannot reach postgres://admin:hunter2@db', false],
    ['connect failed: bad setting password=hunter2', false],
  ])('"%s" is quoted: %s', (error, isQuoted) => {
    expect(diagnosed([...WORKING, deleting(receipts, error)])[0].message.includes(error)).toBe(isQuoted);
  });
});

test.each([
  [['Create', 'Delete'], '["Observe","Delete"]', 0],
  [['Create', 'Update'], '["Observe"]', 1],
  [[], '["Observe"]', 1],
])('the policies %j become %s', (managementPolicies, expected, left) => {
  const [found] = diagnosed([...WORKING, deleted(bucket('orders/receipts', { ...PROD, managementPolicies }))]);
  expect([found.cause, found.leftBehind.length]).toEqual(['policies-unusable', left]);
  expect(found.script).toContain(`"managementPolicies":${expected}`);
});

describe('a provider', () => {
  const ignored = deleted(receipts);

  test('that is not healthy is quoted', () => {
    const sick = live(s3, {}, [{ type: 'Healthy', status: 'False', message: 'cannot pull the image' }]);
    expect(diagnosed([sick, prod, login, ignored])[0].message).toMatch(/Provider s3 is not healthy.*cannot pull/);
  });

  test('with a name of its own is found through its revision', () => {
    const status = { objectRefs: [{ name: 'buckets.s3.aws.m.upbound.io' }] };
    const revision = object('pkg.crossplane.io/v1', 'ProviderRevision', 'ours-1', { status });
    expect(headings([prod, login, ignored])).toEqual(['error provider-missing: Bucket orders/receipts']);
    expect(headings([revision, prod, login, ignored])).toEqual(['warning provider-silent: Bucket orders/receipts']);
  });
});

test("a config is released if only another Namespace's config of that name has users", () => {
  const other = bucket('shop/logs', PROD);
  const objects = [
    provider('family', 'xpkg.example.org/acme/provider-family-aws:v2.6.0'),
    deleted({ ...prod, status: { users: 1 } }, { finalizers: ['in-use.crossplane.io'] }),
    config('shop/prod'),
    live(other),
    configUsage(other),
  ];
  expect(headings(objects)).toEqual(['error config-usages-miscounted: ProviderConfig orders/prod']);
});

describe('a Usage', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => bucket(`orders/${name}`, PROD));

  test('is no finding before a delete was refused, or once its user is being deleted', () => {
    expect(headings([...WORKING, live(a), refused(b, 'None'), uses(a, b)])).toEqual([]);
    expect(headings([...WORKING, deleting(a), refused(b), uses(a, b)])).toEqual([
      'note deletion-unfinished: Bucket orders/a',
    ]);
  });

  test('chain is one finding, and is deleted from its first user on only if somebody decides so', () => {
    const [found, ...others] = diagnosed([...WORKING, refused(a), refused(b), live(c), uses(c, b), uses(b, a)]);
    expect([found.heading, others]).toEqual(['warning usage-refuses: Bucket orders/a, Bucket orders/b', []]);
    expect(found.actions).toEqual(['annotate bucket/a bucket/b usage.crossplane.io/deletion-attempt-with-policy-']);
    expect(found.choices).toEqual(
      ['bucket/c', 'usage/c-b', 'bucket/b', 'usage/b-a', 'bucket/a'].map((each) => `delete ${each}`),
    );
  });

  test('cycle is broken at one Usage', () => {
    const found = diagnosed([...WORKING, refused(a), refused(b), uses(a, b), uses(b, a)]);
    expect(found.map(({ choices }) => choices)).toEqual([
      [
        'label usage/b-a crossplane.io/composite-',
        'delete usage/b-a',
        'delete bucket/a',
        'delete usage/a-b',
        'delete bucket/b',
      ],
    ]);
  });

  test('whose user is composed gets no delete, since the user would come back', () => {
    const composed = live(a, { ownerReferences: [{ uid: 'composite', controller: true }] });
    expect(diagnosed([...WORKING, composed, refused(b), uses(a, b)])).toMatchObject([
      { cause: 'usage-refuses', script: expect.not.stringContaining('kubectl delete'), choices: [] },
    ]);
  });

  test("from another Namespace keeps its target out of a terminating Namespace's rescue", () => {
    const user = bucket('shop/user', PROD);
    const link = usage('shop/link', { by: end(user), of: end(b, { namespace: 'orders' }) });
    expect(headings([deleted(namespace('orders')), s3, refused(b), live(user), link])).toEqual([
      'error usage-refuses: Bucket orders/b',
    ]);
  });
});

test('what nothing explains is a note at first, and then an error that names the finalizer', () => {
  const held = (minutes) => diagnosed([deleted(login, { minutes, finalizers: ['example.org/backup'] })])[0];
  expect([held(5).severity, held(90).severity]).toEqual(['note', 'error']);
  expect(held(90).message).toContain('example.org/backup');
});

test('a Namespace that fails on something outside the snapshot is quoted', () => {
  const conditions = [{ type: 'NamespaceDeletionDiscoveryFailure', status: 'True', message: 'metrics.k8s.io is down' }];
  expect(diagnosed([deleted(namespace('orders'), { conditions })])).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('metrics.k8s.io is down') },
  ]);
});

test.each(['create failed: AccessDenied', 'update failed: async update failed', 'cannot resolve references: none'])(
  'the earlier error "%s" is not taken for the cause',
  (message) => {
    const conditions = [{ type: 'Synced', status: 'False', message }];
    const after = (minutes) => headings([...WORKING, deleted(receipts, { minutes, conditions })]);
    expect([0.03, 10, 9000].flatMap(after)).toEqual([
      'note deletion-unfinished: Bucket orders/receipts',
      'warning provider-silent: Bucket orders/receipts',
      'error provider-silent: Bucket orders/receipts',
    ]);
  },
);

test('a write conflict is no cause', () => {
  const conflict = deleting(receipts, 'cannot update managed resource: the object has been modified', {
    minutes: 0.03,
  });
  expect(headings([...WORKING, conflict])).toEqual(['note deletion-unfinished: Bucket orders/receipts']);
});
