import { App, Chart, JsonPatch, Testing } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import * as kplus33 from 'cdk8s-plus-33';
import { KubernetesObject, KubernetesProviderConfig } from '../../src/providers';
import { chartIn, manifestsOf } from '../resources/helpers';

test.each([
  ['28', kplus.ConfigMap],
  ['33', kplus33.ConfigMap],
])('an object of cdk8s-plus-%s is wrapped, not emitted, and can still change', (_version, ConfigMap) => {
  const chart = chartIn('shop');
  const settings = new ConfigMap(chart, 'settings', { metadata: { name: 'settings' } });
  new KubernetesObject(chart, 'settings', { manifest: settings });
  settings.addData('added', 'later');
  const [object, ...others] = Testing.synth(chart);
  expect(others).toEqual([]);
  expect(object).toMatchObject({
    apiVersion: 'kubernetes.m.crossplane.io/v1alpha1',
    kind: 'Object',
    metadata: { name: 'settings', namespace: 'shop' },
  });
  expect(object.spec.forProvider.manifest).toEqual({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'settings', namespace: 'shop' },
    data: { added: 'later' },
    immutable: false,
  });
});

test('one object can go to two clusters, and a cluster-scoped one has no namespace', () => {
  const chart = chartIn('shop');
  const manifest = new kplus.Namespace(chart, 'east', { metadata: { name: 'orders' } });
  for (const id of ['east', 'west']) {
    new KubernetesObject(chart, id, { manifest, providerConfig: KubernetesProviderConfig.fromName(id) });
  }
  expect(manifestsOf(chart).map(({ metadata, spec }) => [metadata.name, spec.forProvider.manifest.metadata])).toEqual([
    ['east', { name: 'orders' }],
    ['west', { name: 'orders' }],
  ]);
});

test('an object that the wrapped one adds under itself must be wrapped too', () => {
  const chart = chartIn('shop');
  const web = new kplus.Deployment(chart, 'web', {
    metadata: { name: 'web' },
    containers: [{ image: 'web', portNumber: 80 }],
  });
  new KubernetesObject(chart, 'web', { manifest: web });
  const service = web.exposeViaService({ name: 'web' });
  expect(() => manifestsOf(chart)).toThrow('also holds the Service');
  new KubernetesObject(chart, 'web-service', { manifest: service });
  expect(manifestsOf(chart).map(({ spec }) => spec.forProvider.manifest.kind)).toEqual(['Deployment', 'Service']);
});

test('a name that depends on the construct path is refused, and the object stays in its chart', () => {
  const chart = chartIn('shop');
  const manifest = new kplus.ConfigMap(chart, 'settings');
  expect(() => new KubernetesObject(chart, 'o', { manifest })).toThrow('give it a metadata.name');
  expect(chart.node.children).toHaveLength(1);
  expect(() => new KubernetesObject(chart, 'o', { manifest: { kind: 'ConfigMap' } as any })).toThrow(
    'not one Kubernetes object',
  );
});

test('a patch that fails does not print the wrapped Secret', () => {
  const chart = chartIn('shop');
  const manifest = new kplus.Secret(chart, 'login', {
    metadata: { name: 'login' },
    stringData: { password: 'hunter2' },
  });
  const object = new KubernetesObject(chart, 'o', { manifest });
  object.addJsonPatch(JsonPatch.add('/spec/watch', true), JsonPatch.test('/kind', 'Other'));
  expect(() => object.toJson()).toThrow(
    'Object at chart-0/o: JSON patch number 2 does not apply (Test operation failed)',
  );
  expect(() => object.toJson()).not.toThrow('hunter2');
});

test('a dependency on the wrapped object does not bring it back', () => {
  const chart = chartIn('shop');
  const [remote, local] = ['remote', 'local'].map((name) => new kplus.ConfigMap(chart, name, { metadata: { name } }));
  local.node.addDependency(remote);
  new KubernetesObject(chart, 'wrapper', { manifest: remote });
  expect(Testing.synth(chart).map(({ metadata }) => metadata.name)).toEqual(['local', 'wrapper']);
});

test('a chosen name that equals the generated one is accepted', () => {
  const chart = new Chart(new App(), 'shop', { disableResourceNameHashes: true });
  const manifest = new kplus.ConfigMap(chart, 'settings', { metadata: { name: 'shop-settings' } });
  expect(new KubernetesObject(chart, 'o', { manifest }).toJson().spec.forProvider.manifest.metadata.name).toBe(
    'shop-settings',
  );
});
