import { CONFIG, migrate } from './fixtures';
import { bucket, end, KEEP, managed, provider, secret, usage, uses } from '../../fixtures';
import { NO_PRUNE, ORPHAN } from '../../plan/fixtures';
import { inCluster } from '../live/fixtures';

const refused = (message) => ({ status: 2, names: [], stderr: expect.stringContaining(message) });

describe('what was set in the cluster by hand', () => {
  test.each([
    [ORPHAN, 'the policies ["*"] here, and ["*"] with deletionPolicy: Orphan in the cluster'],
    [{ managementPolicies: ['Observe'] }, 'the policies ["*"] here, and [Observe] in the cluster'],
    // The first step's deletionPolicy would have no effect on this, so the next would delete the bucket.
    [
      { managementPolicies: [...KEEP, 'Delete'] },
      'and [Observe, Create, Update, Delete, LateInitialize] in the cluster',
    ],
    [{ providerConfigRef: { name: 'other' } }, 'the config default here, and other in the cluster'],
  ])('is not lost: %j', async (spec, message) => {
    expect(await migrate([CONFIG, bucket('a')], [inCluster(bucket('a'), { spec })])).toMatchObject(refused(message));
  });

  test('is not confused with the defaults, or with the first step', async () => {
    const defaults = { deletionPolicy: 'Delete', managementPolicies: ['*'], providerConfigRef: { name: 'default' } };
    const afterFirstStep = [
      inCluster(bucket('a', ORPHAN)),
      inCluster(bucket('shop/a', { managementPolicies: ['Observe'] }), { id: 'a' }),
    ];
    for (const live of [[inCluster(bucket('a'), { spec: defaults })], afterFirstStep]) {
      expect((await migrate([CONFIG, bucket('a')], live)).twin('Bucket').spec.managementPolicies).toEqual(['*']);
    }
  });

  test.each([
    [{ annotations: { 'crossplane.io/paused': 'true' } }, 'it is paused'],
    [{ metadata: { deletionTimestamp: '2026-01-01T00:00:00Z' } }, 'it is being deleted'],
  ])('keeps a resource from moving: %j', async (state, reason) => {
    const { steps, stdout } = await migrate([CONFIG, bucket('a'), bucket('b')], [inCluster(bucket('b'), state)]);
    expect(steps.at(-1)).toContainEqual(bucket('b'));
    expect(stdout).toContain(`Bucket b does not move: in the cluster, ${reason}`);
  });
});

test.each([
  ['kustomize.toolkit.fluxcd.io/ssa', 'IfNotPresent'],
  ['kustomize.toolkit.fluxcd.io/reconcile', 'disabled'],
  ['kapp.k14s.io/update-strategy', 'skip'],
])('a resource with %s: %s is never removed, since it would not be orphaned first', async (key, value) => {
  const frozen = bucket('b', { annotations: { [key]: value } });
  const { steps, stdout } = await migrate([CONFIG, bucket('a'), frozen]);
  expect(steps.at(-1)).toContainEqual(frozen);
  expect(stdout).toContain(`it has ${key}: ${value}, so the edit that orphans it would not be applied`);
});

test('a config keeps its protections until every resource has moved', async () => {
  const kept = { ...CONFIG, metadata: { ...CONFIG.metadata, annotations: NO_PRUNE } };
  const shared = usage('shared', { of: end(CONFIG), reason: 'other teams use it' });
  const { names, steps } = await migrate([kept, shared, bucket('a')]);
  expect(names.slice(2)).toEqual(['3-take-control', '4-release-legacy-configs', '5-remove-legacy-configs']);
  for (const step of steps.slice(0, 3)) {
    expect(step).toEqual(expect.arrayContaining([kept, shared]));
  }
  expect(steps[3]).toContainEqual(CONFIG);
  expect(steps[3]).not.toContainEqual(shared);
});

test('a cluster-scoped object that a resource uses stays protected', async () => {
  const s3 = provider('s3', 'xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2.6.0');
  const { steps, stdout } = await migrate([CONFIG, s3, bucket('a'), uses(bucket('a'), s3)]);
  for (const step of steps) {
    const twin = step.find(({ metadata }) => metadata.name === 'a-s3-migrated');
    expect([twin.kind, twin.spec]).toEqual(['ClusterUsage', { of: end(s3), reason: 'Used by Bucket shop/a' }]);
  }
  expect(stdout).toContain('ClusterUsage a-s3 becomes the ClusterUsage a-s3-migrated with a reason');
});

test('Usages of two kinds with one name both get a twin', async () => {
  const keep = (name) => usage('keep', { of: end(bucket(name)), reason: 'data' });
  const old = { ...keep('b'), apiVersion: 'apiextensions.crossplane.io/v1beta1', kind: 'Usage' };
  const { steps } = await migrate([CONFIG, bucket('a'), bucket('b'), keep('a'), old]);
  const twins = steps.at(-1)!.filter(({ kind }) => kind === 'Usage');
  expect(twins.map(({ spec }) => spec.of.resourceRef.name).sort()).toEqual(['a', 'b']);
});

test("a finalizer of the user's own is carried over", async () => {
  const finalizers = ['acme.io/keep', 'finalizer.managedresource.crossplane.io'];
  const { twin, stdout } = await migrate([CONFIG, bucket('a', { metadata: { finalizers } })]);
  expect(twin('Bucket').metadata.finalizers).toEqual(['acme.io/keep']);
  expect(stdout).toContain('while it has the finalizer acme.io/keep:');
});

describe('a database keeps its own password', () => {
  const database = (name, namespace, more?) =>
    managed('rds.aws.upbound.io/Cluster', name, {
      forProvider: { engine: 'aurora', masterPasswordSecretRef: { namespace, name: 'login', key: 'key' }, ...more },
    });

  test.each(['two', 'shop'])('when another reads a Secret of the same name in %s', async (namespace) => {
    expect(await migrate([CONFIG, database('a', 'one'), database('b', namespace)])).toMatchObject(
      refused(`the Secret login is used in one and ${namespace}`),
    );
  });

  test('when a connection Secret would take its name', async () => {
    const writer = bucket('b', { writeConnectionSecretToRef: { name: 'login', namespace: 'two' } });
    expect(await migrate([CONFIG, database('a', 'one'), writer])).toMatchObject(refused('the Secret login is used in'));
  });

  test('when the namespace has a Secret of that name already', async () => {
    const { stdout } = await migrate([CONFIG, database('a', 'one'), secret('shop/login')]);
    expect(stdout).toContain('the Secret shop/login, which exists already, has the same values');
  });

  test('when the provider generated it', async () => {
    const { stdout } = await migrate([CONFIG, database('a', 'shop', { autoGeneratePassword: true })]);
    expect(stdout).toContain('Cluster a has autoGeneratePassword, so Secret shop/login may be deleted with it');
  });
});
