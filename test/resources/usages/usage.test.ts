import { ApiObject } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import fc from 'fast-check';
import { AwsProviderConfig, KubernetesObject } from '../../../src/providers';
import { Defaults, ProviderConfigScope, ResourceReference, Secrets, Usage } from '../../../src/resources';
import { usageName } from '../../../src/resources/usages/usage-shape';
import { BUCKET, bucket, chartBeside, chartIn, LEGACY_BUCKET, legacyBucket } from '../helpers';

const PROTECTION = 'protection.crossplane.io/v1beta1';

function shape(usage: Usage) {
  const { apiVersion, kind, metadata, spec } = usage.toJson();
  return [apiVersion, kind, metadata.namespace, spec.of.resourceRef.namespace];
}

test('an ordering Usage never replays a deletion, and survives a prune', () => {
  const chart = chartIn('shop');
  expect(bucket(chart, 'logs').uses(bucket(chart, 'archive')).toJson()).toEqual({
    apiVersion: PROTECTION,
    kind: 'Usage',
    metadata: {
      name: 'bucket-logs-uses-bucket-archive-4a9d18a32e',
      namespace: 'shop',
      labels: { 'crossplane.io/composite': 'cdk8s-crossplane' },
    },
    spec: {
      by: { ...BUCKET, resourceRef: { name: 'logs' } },
      of: { ...BUCKET, resourceRef: { name: 'archive' } },
      replayDeletion: false,
    },
  });
});

test('a protecting Usage never replays and names no namespace', () => {
  expect(bucket(chartIn('shop'), 'logs').protect('audit').toJson()).toEqual({
    apiVersion: PROTECTION,
    kind: 'Usage',
    metadata: { name: 'protect-bucket-logs-f27298969b', namespace: 'shop' },
    spec: { of: { ...BUCKET, resourceRef: { name: 'logs' } }, reason: 'audit' },
  });
});

test('the kind and namespace follow from the scopes of the ends', () => {
  const chart = chartIn('shop');
  const [near, far] = [bucket(chart, 'near'), bucket(chartBeside(chart, 'shared'), 'far')];
  const [old, older] = [legacyBucket(chart, 'old'), legacyBucket(chart, 'older')];
  expect(shape(near.uses(far))).toEqual([PROTECTION, 'Usage', 'shop', 'shared']);
  expect(shape(old.uses(far))).toEqual([PROTECTION, 'Usage', 'shared', undefined]);
  expect(shape(old.uses(older))).toEqual([PROTECTION, 'ClusterUsage', undefined, undefined]);
  expect(shape(old.protect('audit'))).toEqual([PROTECTION, 'ClusterUsage', undefined, undefined]);
  expect(shape(new Usage(chart, 'u', { of: far, reason: 'audit' }))).toEqual([
    PROTECTION,
    'Usage',
    'shared',
    undefined,
  ]);
  expect(() => near.uses(old)).toThrow(
    'no kind of Usage lets the namespaced Bucket "near" block the deletion of the cluster-scoped Bucket "old"',
  );
});

test("a foreign object's scope comes from its kind, not from the chart's namespace", () => {
  const chart = chartIn('shop');
  const [modern, old] = [bucket(chart, 'modern'), legacyBucket(chart, 'old')];
  const foreign = (id: string, props: any) => new ApiObject(chart, id, props);
  const clusterScoped = [
    new kplus.Namespace(chart, 'ns'),
    foreign('a', LEGACY_BUCKET),
    foreign('b', { apiVersion: 'aws.m.upbound.io/v1beta1', kind: 'ClusterProviderConfig' }),
    foreign('c', { apiVersion: 'node.k8s.io/v1', kind: 'RuntimeClass' }),
    AwsProviderConfig.fromName('x', { scope: ProviderConfigScope.CLUSTER }),
  ];
  for (const target of clusterScoped) {
    expect(() => modern.uses(target)).toThrow('no kind of Usage');
    expect(old.uses(target).kind).toBe('ClusterUsage');
  }
  for (const target of [
    new kplus.ConfigMap(chart, 'cm'),
    foreign('d', BUCKET),
    foreign('e', { apiVersion: 'batch/v1', kind: 'Job' }),
  ]) {
    expect(shape(old.uses(target))).toEqual([PROTECTION, 'Usage', 'shop', undefined]);
  }
  expect(() => modern.uses(foreign('f', { apiVersion: 'cert-manager.io/v1', kind: 'ClusterIssuer' }))).toThrow(
    'cannot tell whether ClusterIssuer',
  );
});

test('a stand-in without a namespace is beside its user', () => {
  const user = bucket(chartIn('shop'), 'user', { metadata: { namespace: 'team' } });
  for (const target of [
    new ResourceReference({ ...BUCKET, name: 'x' }),
    Secrets.fromName('x'),
    AwsProviderConfig.fromName('x'),
  ]) {
    expect(shape(user.uses(target))).toEqual([PROTECTION, 'Usage', 'team', undefined]);
  }
  expect(shape(user.uses(Secrets.fromName('x', { namespace: 'vault' })))).toEqual([
    PROTECTION,
    'Usage',
    'team',
    'vault',
  ]);
});

test('Crossplane 1.20 gets its own kind, for cluster-scoped ends only', () => {
  const chart = chartIn('shop');
  Defaults.of(chart).apply({ legacyUsages: true });
  const old = legacyBucket(chart, 'old');
  expect(shape(old.uses(legacyBucket(chart, 'older')))).toEqual([
    'apiextensions.crossplane.io/v1beta1',
    'Usage',
    undefined,
    undefined,
  ]);
  expect(() => old.uses(new kplus.Secret(chart, 's'))).toThrow('which a Crossplane 1.20 Usage cannot name');
});

test('asking twice gives one Usage', () => {
  const chart = chartIn('shop');
  const [a, b] = [bucket(chart, 'a'), bucket(chart, 'b')];
  expect(a.uses(b)).toBe(a.uses(b));
  expect(a.protect('audit')).toBe(a.protect('audit'));
  expect(() => a.protect('tax')).toThrow('already protected because of "audit"');
});

test('Usages that would not work are refused', () => {
  const chart = chartIn('shop');
  const a = bucket(chart, 'a');
  const remote = new kplus.ConfigMap(chart, 'remote', { metadata: { name: 'remote' } });
  new KubernetesObject(chart, 'wrapper', { manifest: remote });
  expect(() => a.uses(a)).toThrow('cannot use itself');
  expect(() => a.uses(chart)).toThrow('each end must be one Kubernetes object');
  expect(() => a.uses(undefined as any)).toThrow('each end must be one Kubernetes object');
  expect(() => a.uses(remote)).toThrow('not applied to this cluster');
  expect(() => a.protect(' ')).toThrow('say why');
  expect(() => new Usage(chart, 'u', { of: a, reason: 'audit', replayDeletion: true })).toThrow(
    'lifting the protection would delete',
  );
  expect(() => new Usage(chart, 'u', { of: a, reason: 'audit', metadata: { namespace: 'other' } })).toThrow(
    'it would protect nothing',
  );
});

describe('names', () => {
  const end = (name: string, rest = {}) => ({ ...BUCKET, name, namespaced: true, namespace: 'shop', ...rest });

  test('differ whenever the ends do, but not with the API version', () => {
    const names = [
      usageName(end('b-uses-bucket-c'), end('a')),
      usageName(end('c'), end('a-uses-bucket-b')),
      usageName(end('c'), end('a')),
      usageName(end('a'), end('c')),
      usageName(end('c', { namespace: 'other' }), end('a')),
      usageName(end('c', { apiVersion: 'storage.gcp.m.upbound.io/v1beta1' }), end('a')),
      usageName(end(`${'x'.repeat(252)}1`), end('a')),
      usageName(end(`${'x'.repeat(252)}2`), end('a')),
    ];
    expect(new Set(names).size).toBe(names.length);
    expect(usageName(end('c', { apiVersion: 's3.aws.m.upbound.io/v2' }), end('a'))).toBe(names[2]);
  });

  test('are always valid', () => {
    const name = fc.string({ minLength: 1, maxLength: 253, size: 'max' });
    fc.assert(
      fc.property(name, name, (of, by) => {
        expect(usageName(end(of), end(by))).toMatch(/^[a-z][-a-z0-9]{1,198}[a-f0-9]$/);
      }),
      { seed: 1 },
    );
  });
});
