import { defineApp } from '../../examples/aws/app';
import { findingsOf, holdsOf, manifestsOf } from '../resources/helpers';

const app = defineApp();
const find = (kind: string, name: string) =>
  manifestsOf(app).find((each) => each.kind === kind && each.metadata.name === name);

test('synthesizes with no warning, the same each time', () => {
  const warn = jest.spyOn(console, 'warn');
  expect(app.synthYaml()).toBe(defineApp().synthYaml());
  expect(findingsOf(app)).toEqual([]);
  expect(warn).not.toHaveBeenCalled();
});

test('the bucket must be created, and is kept', () => {
  const { metadata, spec } = find('Bucket', 'receipts');
  expect(metadata.labels).toMatchObject({
    'cdk8s-crossplane/must-create': 'true',
    'cdk8s-crossplane/provider-config': 'prod',
  });
  expect(spec.managementPolicies).toEqual(['Observe', 'Create', 'Update', 'LateInitialize']);
});

test('the database is protected', () => {
  const protections = manifestsOf(app).filter(({ spec }) => spec?.reason);
  expect(protections.map(({ spec }) => spec.of)).toEqual([
    { apiVersion: 'rds.aws.m.upbound.io/v1beta1', kind: 'Instance', resourceRef: { name: 'orders' } },
  ]);
});

test('the release holds all that it runs on', () => {
  expect(holdsOf(app)).toEqual([
    'Release/podinfo -> Cluster/orders',
    'Release/podinfo -> ClusterAuth/orders-auth',
    'Release/podinfo -> NodeGroup/workers',
  ]);
});

test('Argo CD deletes the release, then its cluster, then the config', () => {
  const wave = (kind: string, name: string) =>
    Number(find(kind, name).metadata.annotations['argocd.argoproj.io/sync-wave']);
  expect(wave('Release', 'podinfo')).toBeGreaterThan(wave('Cluster', 'orders'));
  expect(wave('Cluster', 'orders')).toBeGreaterThan(wave('ClusterProviderConfig', 'prod'));
});
