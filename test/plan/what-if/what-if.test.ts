import fc from 'fast-check';
import { plan } from '../../../src/plan/plan';
import { outcomeOf } from '../../../src/plan/what-if/verdict';
import { WhatIf } from '../../../src/plan/what-if/what-if';
import { withComposed } from '../../../src/render';
import {
  bucket,
  config,
  end,
  fromSecret,
  guard,
  KEEP,
  managed,
  modelOf,
  namespace,
  object,
  provider,
  secret,
  usage,
  uses,
} from '../../fixtures';
import { annotated, BYSTANDER, composition, entry, NO_PRUNE, store, XRD } from '../fixtures';

const NO_DELETE = { 'argocd.argoproj.io/sync-options': 'Delete=false' };
const ORPHANED = { managementPolicies: KEEP };
const WITH_CONFIG = { providerConfigRef: { kind: 'ProviderConfig', name: 'aws' } };
const DATA = bucket('orders/data');
const NAMESPACE = namespace('orders');
const database = (forProvider = {}, spec = {}) =>
  managed('rds.aws.upbound.io/Instance', 'orders/db', {
    forProvider: { skipFinalSnapshot: true, ...forProvider },
    ...spec,
  });
const protecting = (target, annotations?) => usage('orders/keep', { of: end(target), reason: 'data' }, { annotations });

/** The verdict on the first manifest. */
function verdictOn(...manifests) {
  const model = withComposed(modelOf(manifests));
  return new WhatIf(model).verdictOn(model.objects.find(({ manifest }) => manifest === manifests[0])!);
}

test.each([
  ['a resource', [DATA], 'destroys destroys destroys'],
  ['an orphaned resource', [bucket('orders/data', ORPHANED)], 'keeps keeps keeps'],
  ['a paused resource', [annotated(DATA, { 'crossplane.io/paused': 'true' })], 'paused paused paused'],
  ['unreadable policies', [bucket('orders/data', { managementPolicies: '${P}' })], 'unreadable unreadable unreadable'],
  ['Prune=false', [annotated(DATA, NO_PRUNE)], 'destroys annotated destroys'],
  ['Delete=false', [annotated(DATA, NO_DELETE)], 'destroys destroys annotated'],
  ['Delete=false in a Namespace that goes', [annotated(DATA, NO_DELETE), NAMESPACE], 'destroys destroys destroys'],
  ['a Usage that a teardown deletes', [DATA, protecting(DATA)], 'usage-refuses usage-refuses destroys'],
  ['a Usage that stays', [DATA, protecting(DATA, NO_DELETE)], 'usage-refuses usage-refuses usage-refuses'],
  [
    'a Usage that goes with its Namespace',
    [DATA, protecting(DATA, NO_DELETE), NAMESPACE],
    'usage-refuses usage-refuses destroys',
  ],
  ['a Usage that blocks nothing', [DATA, usage('orders/keep', { of: end(DATA) })], 'destroys destroys destroys'],
  ['a Usage by a user', [DATA, database(), uses(database(), DATA)], 'usage-refuses usage-refuses destroys'],
  ['a Usage by a user that is not in the input', [DATA, uses(database(), DATA)], 'destroys destroys destroys'],
  ['a protecting Usage itself', [protecting(DATA), DATA], 'lifts-protection lifts-protection removes'],
  ['deletion protection', [database({ deletionProtection: true })], 'cloud-refuses cloud-refuses cloud-refuses'],
  [
    'deletion protection that is never applied',
    [database({ deletionProtection: true }, { managementPolicies: ['Observe', 'Delete'] })],
    'destroys destroys destroys',
  ],
  ['a Namespace with a resource', [NAMESPACE, DATA], 'destroys-others destroys-others destroys-others'],
  [
    'a Namespace with a protected one',
    [NAMESPACE, DATA, protecting(DATA)],
    'destroys-others destroys-others destroys-others',
  ],
  ['a Namespace that seems empty', [NAMESPACE], 'takes-unseen takes-unseen takes-unseen'],
  [
    'a guarded Namespace',
    [NAMESPACE, DATA, ...guard('namespace', { apiVersion: 'aws.m.upbound.io/v1beta1' })],
    'guardrails-refuse guardrails-refuse destroys-others',
  ],
  [
    'a Provider',
    [provider('s3', 'xpkg.upbound.io/upbound/provider-aws-s3:v2'), DATA],
    'destroys-others destroys-others destroys-others',
  ],
  [
    'a config in use',
    [config('orders/aws'), bucket('orders/data', WITH_CONFIG)],
    'config-in-use config-in-use removes',
  ],
  [
    'credentials',
    [secret('orders/login'), config('orders/aws', fromSecret('orders/login'))],
    'strands-others strands-others removes',
  ],
  [
    'guarded credentials',
    [
      secret('orders/login'),
      config('orders/aws', fromSecret('orders/login')),
      ...guard('credentials', { apiVersion: 'aws.m.upbound.io/v1beta1', kind: 'ProviderConfig' }),
    ],
    'guardrails-refuse guardrails-refuse removes',
  ],
  ['a composite', [store(), XRD, composition([entry('data')])], 'destroys-others destroys-others destroys-others'],
  ['a composite of orphans', [store(), XRD, composition([entry('data', ORPHANED)])], 'keeps keeps keeps'],
  ['a composite without its Composition', [store(), XRD], 'unreadable unreadable unreadable'],
  [
    'the XRD of a composite',
    [XRD, store(), composition([entry('data')])],
    'destroys-others destroys-others destroys-others',
  ],
  ['an unknown kind', [store()], 'takes-unseen takes-unseen takes-unseen'],
  ['a volume claim', [object('v1', 'PersistentVolumeClaim', 'orders/disk')], 'takes-unseen takes-unseen takes-unseen'],
  ['a ConfigMap', [BYSTANDER], 'removes removes removes'],
  [
    'an object without a name',
    [{ apiVersion: 'batch/v1', kind: 'Job', metadata: { generateName: 'migrate-' } }],
    'removes removes removes',
  ],
])('%s: deleted, removed and torn down', (_case, manifests, expected) => {
  const { deleted, removed, tornDown } = verdictOn(...manifests);
  expect(`${deleted.type} ${removed?.type} ${tornDown.type}`).toBe(expected);
});

describe('an object is needed exactly if the plan of its removal leaves something stuck', () => {
  const STORES = composition([entry('data')]);
  const FUNCTION = object('pkg.crossplane.io/v1', 'Function', 'builder');
  const KEPT = bucket('orders/data', ORPHANED);
  const runtimeConfig = (name) => object('pkg.crossplane.io/v1beta1', 'DeploymentRuntimeConfig', name);
  const providerWith = (name) =>
    object('pkg.crossplane.io/v1', 'Provider', 's3', {
      spec: { package: 'xpkg.upbound.io/upbound/provider-aws-s3:v2', runtimeConfigRef: { name } },
    });
  const file = (policy?) =>
    managed('s3.aws.upbound.io/Object', 'orders/file', { forProvider: { bucketRef: { name: 'data', policy } } });
  const reader = managed('kubernetes.crossplane.io/Object', 'orders/reader', {
    references: [{ dependsOn: { apiVersion: KEPT.apiVersion, kind: 'Bucket', name: 'data', namespace: 'orders' } }],
  });

  test.each([
    ['the Composition of a composite', [STORES, XRD, store()], 'strands-others'],
    ['a Composition whose XRD is still offered', [STORES, XRD], 'strands-unseen'],
    ['a Composition without an XRD', [STORES, BYSTANDER], 'removes'],
    ['a Function that is called', [FUNCTION, STORES], 'strands-others'],
    ['a Function that is not', [FUNCTION, BYSTANDER], 'removes'],
    ['a runtime config', [runtimeConfig('big'), providerWith('big')], 'strands-others'],
    ['the default runtime config', [runtimeConfig('default'), providerWith('default')], 'removes'],
    ['an orphan that is always resolved', [KEPT, file({ resolve: 'Always' })], 'strands-others'],
    ['an orphan that is resolved once', [KEPT, file()], 'keeps'],
    ['an orphan that an Object depends on', [KEPT, reader], 'strands-others'],
    [
      'a config that only a Composition names',
      [
        object('aws.m.upbound.io/v1beta1', 'ClusterProviderConfig', 'default', {
          spec: { credentials: { source: 'IRSA' } },
        }),
        STORES,
        XRD,
      ],
      'strands-others',
    ],
  ])('%s', (_case, manifests, type) => {
    const { deleted, tornDown } = verdictOn(...manifests);
    const { findings } = plan(modelOf(manifests), modelOf(manifests.slice(1)), { checkRules: [] });
    expect(deleted.type).toBe(type);
    expect(findings.some(({ outcome }) => outcome === 'stuck')).toBe(outcomeOf(deleted) === 'needed');
    expect(outcomeOf(tornDown)).not.toBe('needed');
  });
});

test('a delete that is held up says what follows once it is not', () => {
  expect(verdictOn(DATA, protecting(DATA)).deleted.afterwards?.type).toBe('destroys');
  expect(verdictOn(database({ deletionProtection: true })).deleted.afterwards?.type).toBe('destroys');
});

test.each([
  [database(), { field: 'deletionProtection', state: 'off' }],
  [database({ deletionProtection: true }), { field: 'deletionProtection', state: 'on' }],
  [managed('container.gcp.upbound.io/Cluster', 'orders/gke'), { field: 'deletionProtection', state: 'on by default' }],
  [managed('sns.aws.upbound.io/Topic', 'orders/news'), undefined],
])("the cloud's own protection, case %#", (manifest, expected) => {
  expect(verdictOn(manifest).cloudProtection).toEqual(expected);
});

describe.each([
  ['a reference', { bucketRef: { name: 'data' } }],
  ['its written name', { bucket: 'data' }],
])('a resource that is tied to a bucket by %s', (_case, forProvider) => {
  const file = (body) => managed('s3.aws.upbound.io/Object', 'orders/file', { forProvider, ...body });

  test.each([[ORPHANED], [{ annotations: NO_DELETE }]])(
    'is not safe in a teardown that destroys the bucket: %j',
    (body) => {
      const { tornDown } = verdictOn(file(body), DATA);
      expect([tornDown.type, tornDown.objects?.map(String)]).toEqual(['depends-on-destroyed', ['Bucket orders/data']]);
    },
  );

  test('is kept if the bucket is', () => {
    expect(verdictOn(file(ORPHANED), bucket('orders/data', ORPHANED)).tornDown.type).toBe('keeps');
  });
});

test.each([
  [[], 'destroys'],
  [[protecting(store(), NO_DELETE)], 'usage-refuses'],
  [[protecting(store(), NO_DELETE), NAMESPACE], 'destroys'],
])('a composed resource has no manifest, and goes in a teardown unless its composite stays, case %#', (more, type) => {
  const model = withComposed(modelOf([store(), XRD, composition([entry('data')]), ...more]));
  const { removed, tornDown } = new WhatIf(model).verdictOn(model.resources[0].object);
  expect([removed, tornDown.type]).toEqual([undefined, type]);
});

test('removing a manifest destroys exactly what the plan of that removal destroys', () => {
  const annotations = fc.constantFrom({}, NO_PRUNE, NO_DELETE, { 'crossplane.io/paused': 'true' });
  const policies = fc.constantFrom({}, ORPHANED);
  const extras = fc.subarray([
    [NAMESPACE],
    [provider('s3', 'xpkg.upbound.io/upbound/provider-aws-s3:v2')],
    [config('orders/aws', fromSecret('orders/login')), secret('orders/login')],
    guard('namespace', { apiVersion: 'aws.m.upbound.io/v1beta1' }),
    [protecting(bucket('orders/b0'))],
    [store(), XRD, composition([entry('data'), entry('logs', ORPHANED)])],
  ]);
  const buckets = fc.array(fc.tuple(annotations, policies), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(buckets, extras, (settings, more) => {
      const manifests = [
        BYSTANDER,
        ...settings.map(([marks, spec], item) =>
          bucket(`orders/b${item}`, { annotations: marks, ...WITH_CONFIG, ...spec }),
        ),
        ...more.flat(),
      ];
      const model = withComposed(modelOf(manifests));
      const whatIf = new WhatIf(model);
      for (const target of model.objects.filter(({ composed }) => !composed)) {
        const rest = manifests.filter((manifest) => manifest !== target.manifest);
        const planned = plan(modelOf(manifests), modelOf(rest), { checkRules: [] })
          .changes.filter(({ action, object: { kind } }) => action === 'destroy' && kind === 'Bucket')
          .map(({ object: { name } }) => name);
        // A plan counts a destruction that is only held up.
        const removed = whatIf.verdictOn(target).removed!;
        const effect = removed.afterwards ?? removed;
        const victims = { destroyed: [target], cascades: effect.objects }[outcomeOf(effect)] ?? [];
        expect([String(target), victims.map(({ shownName }) => shownName).sort()]).toEqual([
          String(target),
          planned.sort(),
        ]);
      }
    }),
    { seed: 7, numRuns: 40 },
  );
});
