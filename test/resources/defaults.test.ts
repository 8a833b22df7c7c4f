import { Construct } from 'constructs';
import { bucket, chartBeside, chartIn, legacyBucket } from './helpers';
import { AwsProviderConfig, GcpProviderConfig } from '../../src/providers';
import { Defaults, ManagementPolicy, ProviderConfigScope } from '../../src/resources';

const aws = (name: string, options = {}) => AwsProviderConfig.fromName(name, options);

test('the nearest policy wins, and also reaches resources that came first', () => {
  const chart = chartIn('shop');
  const inner = new Construct(chart, 'inner');
  const resources = [
    bucket(chart, 'outer'),
    bucket(inner, 'inner'),
    bucket(inner, 'own', { managementPolicy: ManagementPolicy.full() }),
  ];
  Defaults.of(chart.node.root).apply({ managementPolicy: ManagementPolicy.full({ orphan: true }) });
  Defaults.of(inner).apply({ managementPolicy: ManagementPolicy.observeOnly() });
  expect(resources.map((each) => each.toJson().spec.managementPolicies)).toEqual([
    ['Observe', 'Create', 'Update', 'LateInitialize'],
    ['Observe'],
    ['*'],
  ]);
});

test('each resource takes the nearest config of its provider and generation', () => {
  const chart = chartIn('shop');
  const inner = new Construct(chart, 'inner');
  Defaults.of(chart).apply({ providerConfigs: [aws('replaced'), aws('old', { scope: ProviderConfigScope.LEGACY })] });
  Defaults.of(chart).apply({ providerConfigs: [aws('outer')] });
  Defaults.of(inner).apply({ providerConfigs: [GcpProviderConfig.fromName('google')] });
  const resources = [
    bucket(inner, 'a'),
    legacyBucket(inner, 'b'),
    bucket(inner, 'c', { apiVersion: 'storage.gcp.m.upbound.io/v1beta1' }),
    bucket(inner, 'd', { providerConfig: aws('own') }),
    bucket(chartBeside(chart, 'shop'), 'e'),
  ];
  expect(resources.map((each) => each.toJson().spec.providerConfigRef?.name)).toEqual([
    'outer',
    'old',
    'google',
    'own',
    undefined,
  ]);
});

test('a default config in another namespace is an error, not a fall back to another account', () => {
  const chart = chartIn('shop');
  const early = bucket(chart, 'early');
  Defaults.of(chart).apply({ providerConfigs: [aws('prod', { namespace: 'billing' })] });
  expect(() => early.toJson()).toThrow('is in namespace "billing"');
  expect(() => bucket(chart, 'late').toJson()).toThrow('is in namespace "billing"');
});

test('ambiguous or misspelled defaults are refused', () => {
  const defaults = Defaults.of(chartIn('shop'));
  expect(() => defaults.apply({ providerConfigs: [aws('a'), aws('b')] })).toThrow('two configs of aws.m.upbound.io');
  expect(() => defaults.apply({ providerConfig: aws('a') } as any)).toThrow('has no option "providerConfig"');
});

test('legacyUsages cannot come after a Usage that it would change', () => {
  const chart = chartIn('shop');
  legacyBucket(chart, 'b').protect('audit');
  expect(() => Defaults.of(chart).apply({ legacyUsages: true })).toThrow('set legacyUsages before creating Usages');
  expect(() => Defaults.of(chartBeside(chart, 'shop')).apply({ legacyUsages: true })).not.toThrow();
});

test('the label that names the config can be switched off, and the label of mustCreate stays', () => {
  const chart = chartIn('shop');
  const inner = new Construct(chart, 'inner');
  const resources = [
    bucket(chart, 'plain'),
    bucket(chart, 'new', { managementPolicy: ManagementPolicy.full({ mustCreate: true }) }),
    bucket(inner, 'labelled'),
  ];
  Defaults.of(chart).apply({ providerConfigLabel: false });
  Defaults.of(inner).apply({ providerConfigLabel: true });
  expect(resources.map((each) => each.toJson().metadata.labels)).toEqual([
    undefined,
    { 'cdk8s-crossplane/must-create': 'true' },
    { 'cdk8s-crossplane/provider-config': 'default' },
  ]);
});
