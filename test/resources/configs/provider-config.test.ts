import { ApiObject, JsonPatch } from 'cdk8s';
import {
  Defaults,
  ManagedResource,
  ProviderConfig,
  ProviderConfigScope,
  ProviderCredentials,
  Secrets,
} from '../../../src/resources';
import { BUCKET, bucket, chartBeside, chartIn, legacyBucket, manifestsOf } from '../helpers';

const AWS = { apiVersion: 'aws.m.upbound.io/v1beta1' };
const LEGACY_AWS = { apiVersion: 'aws.upbound.io/v1beta1' };
const { CLUSTER, LEGACY, NAMESPACED } = ProviderConfigScope;

test.each([
  ['gitlab.m.crossplane.io/v1', undefined, 'ProviderConfig', { name: 'main', namespace: 'shop' }],
  ['gitlab.m.crossplane.io/v1', CLUSTER, 'ClusterProviderConfig', { name: 'main' }],
  ['gitlab.crossplane.io/v1', undefined, 'ProviderConfig', { name: 'main' }],
])('%s with scope %s', (apiVersion, scope, kind, metadata) => {
  const credentials = ProviderCredentials.fromSecret(Secrets.fromName('login', { namespace: 'vault' }), 'token');
  expect(
    new ProviderConfig(chartIn('shop'), 'main', {
      apiVersion,
      scope,
      credentials,
      spec: { baseURL: 'https://git.example' },
    }).toJson(),
  ).toStrictEqual({
    apiVersion,
    kind,
    metadata,
    spec: {
      baseURL: 'https://git.example',
      credentials: { source: 'Secret', secretRef: { name: 'login', namespace: 'vault', key: 'token' } },
    },
  });
});

test('a scope that the group does not have is refused', () => {
  expect(() => new ProviderConfig(chartIn('shop'), 'c', { ...AWS, scope: LEGACY })).toThrow(
    'use a group without ".m."',
  );
  expect(() => ProviderConfig.fromAttributes({ ...LEGACY_AWS, name: 'c', scope: NAMESPACED })).toThrow(
    'use a group with ".m."',
  );
  expect(() => ProviderConfig.fromAttributes({ ...AWS, name: 'c', scope: CLUSTER, namespace: 'shop' })).toThrow(
    'drop the namespace',
  );
});

test.each([
  [{ apiVersion: 'gcp.m.upbound.io/v1beta1' }, 'is for another provider than s3.aws.m.upbound.io'],
  [{ apiVersion: 'gitlab.m.crossplane.io/v1' }, 'is for another provider'],
  [LEGACY_AWS, 'is of the other API generation'],
  [{ ...AWS, namespace: 'billing' }, 'is in namespace "billing" and this resource in "shop"'],
])('a resource refuses the config %j', (attributes, message) => {
  expect(() =>
    bucket(chartIn('shop'), 'b', { providerConfig: ProviderConfig.fromAttributes({ ...attributes, name: 'prod' }) }),
  ).toThrow(message);
});

test.each([
  ['projects.gitlab.m.crossplane.io', 'gitlab.m.crossplane.io'],
  ['tf.upbound.io', 'tf.upbound.io'],
  ['compute.acme.example', 'acme.example'],
  ['a.b.cloud.crossplane.io', 'cloud.crossplane.io'],
])('a resource of %s accepts a config of %s', (group, configGroup) => {
  const providerConfig = ProviderConfig.fromAttributes({ apiVersion: `${configGroup}/v1`, name: 'main' });
  expect(
    new ManagedResource(chartIn('shop'), 'r', { apiVersion: `${group}/v1`, kind: 'Thing', providerConfig }).toJson()
      .spec.providerConfigRef.name,
  ).toBe('main');
});

test('users are found by construct, by name, by default, after a patch and in other libraries', () => {
  const chart = chartIn('shop');
  const prod = new ProviderConfig(chart, 'prod', AWS);
  const ref = { kind: 'ProviderConfig', name: 'prod' };
  const byName = ProviderConfig.fromAttributes({ ...AWS, name: 'prod' });
  bucket(chart, 'by-construct', { providerConfig: prod });
  bucket(chart, 'by-name', { providerConfig: byName });
  bucket(chart, 'patched-in').addJsonPatch(JsonPatch.add('/spec/providerConfigRef', ref));
  new ApiObject(chart, 'foreign', {
    ...BUCKET,
    metadata: { name: 'foreign' },
    spec: { forProvider: {}, providerConfigRef: ref },
  });
  const withDefault = chartBeside(chart, 'shop');
  Defaults.of(withDefault).apply({ providerConfigs: [prod] });
  bucket(withDefault, 'by-default');

  bucket(chart, 'patched-out', { providerConfig: prod }).addJsonPatch(
    JsonPatch.replace('/spec/providerConfigRef/name', 'other'),
  );
  bucket(chartBeside(chart, 'billing'), 'other-namespace', { providerConfig: byName });
  bucket(chart, 'other-kind', {
    providerConfig: ProviderConfig.fromAttributes({ ...AWS, name: 'prod', scope: CLUSTER }),
  });
  legacyBucket(chart, 'other-generation', {
    providerConfig: ProviderConfig.fromAttributes({ ...LEGACY_AWS, name: 'prod' }),
  });

  expect(prod.users.map(({ name }) => name)).toEqual([
    'by-construct',
    'by-name',
    'patched-in',
    'foreign',
    'by-default',
  ]);
  expect(manifestsOf(chart).map(({ kind }) => kind)).not.toContain('ProviderConfigUsage');
});

test('an object of an unknown kind without forProvider uses the config that it names', () => {
  const chart = chartIn('shop');
  const config = new ProviderConfig(chart, 'git', { apiVersion: 'gitlab.m.crossplane.io/v1beta1' });
  const project = new ApiObject(chart, 'project', {
    apiVersion: 'projects.gitlab.m.crossplane.io/v1beta1',
    kind: 'Project',
    spec: { providerConfigRef: { kind: 'ProviderConfig', name: 'git' } },
  });
  expect(config.users.map(({ name }) => name)).toEqual([project.name]);
});

test('a resource that names no config uses the cluster config named default, never the namespaced one', () => {
  const chart = chartIn('shop');
  const cluster = new ProviderConfig(chart, 'cluster', { ...AWS, scope: CLUSTER, metadata: { name: 'default' } });
  const namespaced = new ProviderConfig(chart, 'default', AWS);
  const resource = bucket(chart, 'b');
  expect([cluster.users, namespaced.users].map((users) => users.map(({ name }) => name))).toEqual([['b'], []]);
  expect(resource.toJson().metadata.labels).toEqual({ 'cdk8s-crossplane/provider-config': 'default' });
});
