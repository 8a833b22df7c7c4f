import { ApiObject, Chart } from 'cdk8s';
import { AwsProviderConfig, HelmProviderConfig, HelmRelease } from '../../../src/providers';
import { Defaults, ManagementPolicy, ProviderConfigScope } from '../../../src/resources';
import { BUCKET, bucket, chartBeside, chartIn, legacyBucket, warningsOf } from '../helpers';

const forProvider = { region: 'eu-west-1' };
const prod = AwsProviderConfig.fromName('prod');

function foreignBucket(chart: Chart, name: string, spec = {}) {
  return new ApiObject(chart, name, { ...BUCKET, metadata: { name }, spec: { forProvider, ...spec } });
}

test('a default policy warns of the foreign resources that it does not reach', () => {
  const chart = chartIn('orders');
  Defaults.of(chart).apply({ managementPolicy: ManagementPolicy.full({ orphan: true }) });
  bucket(chart, 'ours', { forProvider });
  foreignBucket(chart, 'stated', { managementPolicies: ['*'] });
  foreignBucket(chartBeside(chart, 'billing'), 'outside');
  expect(warningsOf(chart)).toEqual([]);
  foreignBucket(chart, 'a');
  foreignBucket(chart, 'b');
  expect(warningsOf(chart)).toEqual([
    expect.stringContaining(
      'Defaults do not apply to chart-0/a and chart-0/b: only a ManagedResource takes the default policy',
    ),
  ]);
});

test('a default config warns of foreign resources and of those of the other generation', () => {
  const chart = chartIn('orders');
  Defaults.of(chart).apply({ providerConfigs: [prod] });
  foreignBucket(chart, 'foreign');
  legacyBucket(chart, 'old', { forProvider });
  legacyBucket(chart, 'stated', {
    forProvider,
    providerConfig: AwsProviderConfig.fromName('default', { scope: ProviderConfigScope.LEGACY }),
  });
  expect(warningsOf(chart)).toEqual([
    expect.stringContaining(
      'Defaults do not apply to chart-0/foreign: only a ManagedResource takes ProviderConfig "prod"',
    ),
    expect.stringContaining(
      'Defaults do not apply to chart-0/old: ProviderConfig "prod" of aws.m.upbound.io is of the other API generation',
    ),
  ]);
});

test('a release that was made before its legacy default does not go to another cluster in silence', () => {
  const chart = chartIn('orders');
  new HelmRelease(chart, 'shop', { chart: { url: 'https://example.org/shop.tgz' } });
  Defaults.of(chart).apply({
    providerConfigs: [HelmProviderConfig.fromName('remote', { scope: ProviderConfigScope.LEGACY })],
  });
  expect(warningsOf(chart)).toEqual([expect.stringContaining('Defaults do not apply to chart-0/shop')]);
});

test('defaults that say what Crossplane does anyway warn of nothing', () => {
  const chart = chartIn('orders');
  const config = AwsProviderConfig.fromName('default', { scope: ProviderConfigScope.CLUSTER });
  Defaults.of(chart).apply({ providerConfigs: [config], managementPolicy: ManagementPolicy.full() });
  foreignBucket(chart, 'foreign');
  expect(warningsOf(chart)).toEqual([]);
});

test('an outer default of another namespace is no error once a nearer one replaces it', () => {
  const chart = chartIn('orders');
  Defaults.of(chart.node.root).apply({
    providerConfigs: [AwsProviderConfig.fromName('billing', { namespace: 'billing' })],
  });
  const resource = bucket(chart, 'receipts');
  expect(() => resource.toJson()).toThrow('is in namespace "billing" and this resource in "orders"');
  Defaults.of(chart).apply({ providerConfigs: [prod] });
  expect(resource.toJson().spec.providerConfigRef).toEqual({ kind: 'ProviderConfig', name: 'prod' });
});

test.each([
  [{ providerConfigs: prod }, 'providerConfigs would be ignored'],
  [{ providerConfigs: ['prod'] }, 'providerConfigs would be ignored'],
  [{ providerConfigs: [undefined] }, 'providerConfigs would be ignored'],
  [{ managementPolicy: ['Observe'] }, 'managementPolicy would be ignored'],
  [{ legacyUsages: 'false' }, 'legacyUsages is "false": use true or false'],
])('Defaults refuse %j', (options, message) => {
  expect(() => Defaults.of(chartIn('orders')).apply(options as any)).toThrow(`Defaults of chart-0: ${message}`);
});

test('a nested chart warns that it does not inherit the namespace', () => {
  const chart = chartIn('orders');
  bucket(new Chart(chart, 'placed', { namespace: 'orders' }), 'a', { forProvider });
  legacyBucket(new Chart(chart, 'cluster-scoped'), 'b', { forProvider });
  bucket(chartBeside(chart, undefined), 'c', { forProvider });
  expect(warningsOf(chart)).toEqual([]);
  bucket(new Chart(chart, 'inner'), 'd', { forProvider });
  expect(warningsOf(chart)).toEqual([
    expect.stringContaining('Chart at chart-0/inner: a chart does not inherit the namespace "orders"'),
  ]);
});
