import { bucket, chartIn, legacyBucket } from './helpers';
import { CrossplaneObject, ResourceReference, Usage } from '../../src/resources';

test.each([
  ['apiextensions.crossplane.io/v1', 'Composition', 'ClusterUsage'],
  ['pkg.crossplane.io/v1', 'Function', 'ClusterUsage'],
  ['s3.aws.upbound.io/v1beta2', 'Bucket', 'ClusterUsage'],
  ['storage.k8s.io/v1', 'StorageClass', 'ClusterUsage'],
  ['v1', 'ConfigMap', 'Usage'],
  ['batch/v1', 'Job', 'Usage'],
  ['s3.aws.m.upbound.io/v1beta1', 'Bucket', 'Usage'],
])('%s %s is protected by a %s, as an object and as a stand-in', (apiVersion, kind, usageKind) => {
  const chart = chartIn('orders');
  expect(new CrossplaneObject(chart, 'a', { apiVersion, kind }).protect('needed').kind).toBe(usageKind);
  expect(
    new Usage(chart, 'b', { of: new ResourceReference({ apiVersion, kind, name: 'b' }), reason: 'needed' }).kind,
  ).toBe(usageKind);
});

test('a stand-in of an unknown kind is namespaced if it names a namespace', () => {
  const database = { apiVersion: 'platform.example.org/v1', kind: 'Database', name: 'orders' };
  expect(new ResourceReference({ ...database, namespace: 'orders' }).namespaced).toBe(true);
  expect(new ResourceReference(database).namespaced).toBe(false);
});

test('a scope that the kind does not have is refused', () => {
  expect(() => bucket(chartIn('orders'), 'a', { namespaced: false })).toThrow(
    'this kind is namespaced in s3.aws.m.upbound.io/v1beta1',
  );
  expect(() => legacyBucket(chartIn('orders'), 'a', { namespaced: true })).toThrow(
    'this kind is cluster-scoped in s3.aws.upbound.io/v1beta2',
  );
});
