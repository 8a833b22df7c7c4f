import { ApiObject, App, Chart, Testing } from 'cdk8s';
import { Namespace } from 'cdk8s-plus-28';
import { loadAll } from 'js-yaml';
import { Guardrails, ManagedResource, ManagementPolicy } from '../../src';

const KEY = 'cdk8s-crossplane/assume-guardrails';
const ALL = 'must-create,namespace,credentials';

const assumed = (app: App) =>
  Object.fromEntries(
    (loadAll(app.synthYaml()) as any[]).map(({ metadata }) => [metadata.name, metadata.annotations?.[KEY]]),
  );

const bucket = (chart: Chart, id: string, mustCreate: boolean) =>
  new ManagedResource(chart, id, {
    apiVersion: 's3.aws.m.upbound.io/v1beta1',
    kind: 'Bucket',
    forProvider: { region: 'eu-west-1' },
    managementPolicy: ManagementPolicy.full({ mustCreate }),
  });

const config = (chart: Chart, name: string, namespace: string) =>
  new ApiObject(chart, name, {
    apiVersion: 'kubernetes.m.crossplane.io/v1alpha1',
    kind: 'ProviderConfig',
    metadata: { name },
    spec: { credentials: { source: 'Secret', secretRef: { name: 'login', namespace, key: 'key' } } },
  });

let app: App;
let chart: Chart;
beforeEach(() => {
  jest.spyOn(console, 'warn').mockImplementation(() => {});
  app = Testing.app();
  chart = new Chart(app, 'orders', { namespace: 'orders' });
});

test('marks what relies on the guards, and adds no object', () => {
  Guardrails.assumeInstalled(app);
  new Namespace(chart, 'namespace', { metadata: { name: 'orders' } });
  config(chart, 'config', 'orders');
  bucket(chart, 'gated', true);
  bucket(chart, 'plain', false);
  expect(assumed(app)).toStrictEqual({ orders: ALL, config: ALL, gated: ALL, plain: undefined });
});

test('covers only its scope', () => {
  Guardrails.assumeInstalled(chart);
  bucket(new Chart(app, 'other', { namespace: 'other' }), 'gated', true);
  expect(() => app.synthYaml()).toThrow('must-create-unenforced');
});

test('lets the innermost scope decide, whatever the order of the calls', () => {
  Guardrails.assumeInstalled(chart, { namespaces: false });
  Guardrails.assumeInstalled(app);
  bucket(chart, 'inner', true);
  bucket(new Chart(app, 'other', { namespace: 'other' }), 'outer', true);
  expect(assumed(app)).toEqual({ inner: 'must-create,credentials', outer: ALL });
});

test('does not vouch for a gate that is switched off', () => {
  Guardrails.assumeInstalled(app, { mustCreate: false });
  bucket(chart, 'gated', true);
  expect(() => app.synthYaml()).toThrow('must-create-unenforced');
});

test('does not vouch for a Secret that a namespaced config reads from another namespace', () => {
  Guardrails.assumeInstalled(app);
  config(chart, 'config', 'shared');
  expect(assumed(app)).toEqual({ config: 'must-create,namespace' });
});

test('keeps what the user wrote', () => {
  Guardrails.assumeInstalled(app, { namespaces: false, credentials: false });
  new Namespace(chart, 'namespace', { metadata: { name: 'orders', annotations: { [KEY]: 'namespace' } } });
  expect(assumed(app)).toEqual({ orders: 'must-create,namespace' });
});

test('refuses an unknown option', () => {
  expect(() => Guardrails.assumeInstalled(app, { providers: ['aws'] } as any)).toThrow(
    'Guardrails.assumeInstalled has no option "providers"',
  );
});
