import { ApiObject } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import { Construct } from 'constructs';
import { bucket, findingsOf, platform, role, synthesize, thing } from './fixtures';
import {
  AwsCredentials,
  AwsProviderConfig,
  Checks,
  Defaults,
  Guardrails,
  HelmProviderConfig,
  HelmRelease,
  KubernetesCredentials,
  ManagedResource,
  ManagementPolicy,
  ProviderConfigScope,
  Usage,
} from '../../src';
import { plan } from '../../src/plan/plan';
import { modelOf } from '../fixtures';

const KEEP = ['Observe', 'Create', 'Update', 'LateInitialize'];
const ORPHAN = ManagementPolicy.full({ orphan: true });
const MUST_CREATE = 'cdk8s-crossplane/must-create';

test('Defaults from outside and inside a Composition apply, and the nearest wins', () => {
  const { app, api, aws } = platform();
  const shared = AwsProviderConfig.fromName('shared', { scope: ProviderConfigScope.CLUSTER });
  Defaults.of(app).apply({ managementPolicy: ORPHAN, providerConfigs: [shared] });
  const inner = aws.when(api.spec.flag('flag'));
  bucket(aws, 'kept');
  bucket(inner, 'watched');
  Defaults.of(inner).apply({ managementPolicy: ManagementPolicy.observeOnly() });
  expect(api.render({ flag: true }).map(({ spec }) => [spec.managementPolicies, spec.providerConfigRef.name])).toEqual([
    [['Observe'], 'shared'],
    [KEEP, 'shared'],
  ]);
});

test('synth warns of a composed resource that a default does not apply to', () => {
  const { app, aws } = platform();
  Defaults.of(aws).apply({ managementPolicy: ORPHAN });
  new ApiObject(aws, 'plain', {
    apiVersion: 's3.aws.m.upbound.io/v1beta1',
    kind: 'Bucket',
    spec: { forProvider: { region: 'r' } },
  });
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
  app.synthYaml();
  expect(warn.mock.calls.join()).toContain('Defaults do not apply to platform/store/aws/plain');
  warn.mockRestore();
});

test('a policy can depend on a field, also through Defaults and on a legacy resource', () => {
  const { app, api, aws, orders } = platform({ namespaced: false });
  const tier = api.spec.choice('tier', ['production', 'staging', 'test']);
  const managementPolicy = tier
    .isEqualTo('production')
    .pickPolicy(
      ManagementPolicy.full({ orphan: true, mustCreate: true }),
      tier.isEqualTo('staging').pickPolicy(ORPHAN, ManagementPolicy.full()),
    );
  Defaults.of(aws).apply({ managementPolicy });
  bucket(aws, 'data', { apiVersion: 's3.aws.upbound.io/v1beta1' });
  const policyOf = (value) => {
    const [{ spec, metadata }] = api.render({ tier: value });
    return [spec.managementPolicies, spec.deletionPolicy, metadata.labels[MUST_CREATE]];
  };
  expect(['production', 'staging', 'test'].map(policyOf)).toEqual([
    [KEEP, 'Orphan', 'true'],
    [KEEP, 'Orphan', undefined],
    [['*'], undefined, undefined],
  ]);

  bucket(orders, 'outside', { managementPolicy });
  expect(() => synthesize(app)).toThrow('uses a policy from pickPolicy outside a Composition');
});

test.each([
  ['nothing', () => {}, ['error must-create-unenforced']],
  ['Guardrails', ({ chart }) => new Guardrails(chart, 'guardrails'), []],
  ['assumeInstalled', ({ app }) => Guardrails.assumeInstalled(app), []],
])('mustCreate in a Composition needs its gate: with %s', (_, guard, findings) => {
  // It does so whether the app has no composite, one that gets the resource, or one that does not.
  for (const wanted of [undefined, true, false]) {
    const parts = platform();
    const scope = parts.aws.when(parts.api.spec.flag('wanted'));
    bucket(scope, 'data', { managementPolicy: ManagementPolicy.full({ mustCreate: true }) });
    if (wanted !== undefined) {
      parts.api.create(parts.orders, 'orders', { wanted });
    }
    guard(parts);
    expect([wanted, findingsOf(parts.app)]).toEqual([wanted, findings]);
  }
});

test('a finding about a composed resource can be acknowledged on its Composition', () => {
  const { app, aws } = platform();
  role(aws, 'data');
  Checks.of(aws).acknowledge({ rule: 'required-parameter', reason: 'a webhook sets it' });
  expect(findingsOf(app)).toEqual([]);
});

test('references and Usages name the resources of the same composite, wherever both ends exist', () => {
  const { app, api, aws, chart } = platform();
  new Guardrails(chart, 'guardrails');
  const network = thing(aws, 'network');
  const server = thing(aws.forEach(api.spec.textList('zones')), 'server', { networkRef: network });
  server.uses(network);
  server.uses(thing(aws.when(api.spec.flag('cache')), 'cache'));

  const { resources } = api.reconcile({ zones: ['a'], cache: true });
  const endOf = (entry) => ({
    apiVersion: network.apiVersion,
    kind: 'Thing',
    resourceRef: { name: resources[entry].metadata.name },
  });
  expect(resources['server-a'].spec.forProvider).toEqual({ networkRef: endOf('network').resourceRef });
  expect(resources['server-uses-network-a'].spec).toEqual({
    by: endOf('server-a'),
    of: endOf('network'),
    replayDeletion: false,
  });
  expect(resources['server-uses-cache-a'].spec.of).toEqual(endOf('cache'));
  expect(resources['server-uses-cache-a'].metadata.name).toBeUndefined();
  expect(Object.keys(api.reconcile({ zones: ['a'], cache: false }).resources)).toEqual([
    'network',
    'server-a',
    'server-uses-network-a',
  ]);
  expect(findingsOf(app)).toEqual([]);
});

test('a composed resource can use a delivered one, but not the other way round', () => {
  const { app, api, aws, orders } = platform();
  const [shared, own] = [thing(orders, 'shared'), thing(aws, 'own')];
  own.uses(shared);
  expect(api.reconcile({}).resources['own-uses-thing-shared'].spec.of.resourceRef).toEqual({
    name: 'shared',
    namespace: 'orders',
  });
  thing(orders, 'user').uses(own);
  expect(() => synthesize(app)).toThrow('outside a Composition');
});

test('protect also protects the composite, and keeps a flag from deleting the resource', () => {
  const { api, aws } = platform();
  const [wanted, locked] = [api.spec.flag('wanted'), api.spec.flag('locked')];
  const scope = aws.when(wanted);
  new Usage(scope.when(locked), 'lock', { of: bucket(scope, 'data'), reason: 'receipts' });

  const { resources } = api.reconcile({ wanted: true, locked: true });
  expect(resources['protect-data'].spec.of.resourceRef.name).toBe(resources.data.metadata.name);
  expect(resources['protect-data-composite'].spec).toEqual({
    of: { apiVersion: 'acme.io/v1alpha1', kind: 'Store', resourceRef: { name: 'example' } },
    reason: 'receipts',
  });
  expect(() => api.render({ wanted: false, locked: true }, resources)).toThrow(
    'data is protected and will not be deleted (receipts)',
  );
  const unlocked = api.reconcile({ wanted: true, locked: false }, resources).resources;
  expect(Object.keys(unlocked)).toEqual(['data']);
  expect(api.render({ wanted: false, locked: false }, unlocked)).toEqual([]);
});

describe('automatic Usages', () => {
  const access = (scope, name) =>
    new ManagedResource(scope, 'access', {
      apiVersion: 'eks.aws.m.upbound.io/v1beta1',
      kind: 'ClusterAuth',
      forProvider: { region: 'eu-west-1', clusterName: 'main' },
      writeConnectionSecretToRef: { name },
    });
  const release = (scope, providerConfig) =>
    new HelmRelease(scope, 'ingress', {
      providerConfig,
      chart: { repository: 'https://charts.example.com', name: 'ingress' },
    });
  const usagesOf = (api) => Object.keys(api.reconcile({}).resources).filter((entry) => entry.includes('-uses-'));

  test.each([
    [true, ['aws-uses-login', 'ingress-uses-access']],
    [false, []],
  ])('order what is composed: automaticUsages %s', (automaticUsages, expected) => {
    const { app, api, aws } = platform();
    Defaults.of(aws).apply({ automaticUsages });
    new AwsProviderConfig(aws, 'aws', {
      credentials: AwsCredentials.fromSecret(new kplus.Secret(aws, 'login'), 'ini'),
    });
    const { connectionSecret } = access(aws, `${aws.compositeName}-kubeconfig`);
    release(
      aws,
      new HelmProviderConfig(aws, 'helm', { credentials: KubernetesCredentials.fromSecret(connectionSecret) }),
    );
    expect(usagesOf(api).sort()).toEqual(expected);
    expect(usagesOf(api).sort()).toEqual(expected);
    expect(findingsOf(app).some((finding) => finding.includes('connection-chain-unprotected'))).toBe(!automaticUsages);
  });

  test('keep a delivered cluster for a composed release', () => {
    const { api, aws, orders } = platform();
    const credentials = KubernetesCredentials.fromSecret(access(orders, 'kubeconfig').connectionSecret);
    release(aws, new HelmProviderConfig(orders, 'helm', { credentials, scope: ProviderConfigScope.CLUSTER }));
    expect(usagesOf(api)).toEqual(['ingress-uses-cluster-auth-access']);
  });
});

describe.each([true, false])('plan on two synths, with a composite in the app: %s', (hasComposite) => {
  function synthOf(define) {
    const { app, api, aws, orders } = platform();
    const fields = { region: api.spec.text('region'), extra: api.spec.flag('extra', { defaultValue: false }) };
    const source = bucket(aws, 'source');
    define(aws, { forProvider: { region: fields.region.value, tags: { source: source.observed('arn') } } }, fields);
    if (hasComposite) {
      api.create(orders, 'orders', { region: 'eu-west-1' });
    }
    return modelOf(synthesize(app));
  }
  const original = (aws, props) => bucket(aws, 'data', props);
  const planOf = (edited, before = original) => plan(synthOf(before), synthOf(edited));
  const errorsOf = (result) => result.findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule);

  test.each([
    ['removed', () => {}],
    ['given another id', (aws, props) => bucket(aws, 'files', props)],
    ['put under a condition', (aws, props, { extra }) => bucket(aws.when(extra), 'data', props)],
  ])('fails when a resource is %s', (_, edited) => {
    expect(errorsOf(planOf(edited))).toEqual(['unapproved-destruction']);
  });

  test('passes when the removed resource is orphaned', () => {
    const kept = (aws, props) => bucket(aws, 'data', { ...props, managementPolicy: ORPHAN });
    expect(errorsOf(planOf(() => {}, kept))).toEqual([]);
  });

  test.each([
    ['moved into a construct', (aws, props) => bucket(new Construct(aws, 'Storage'), 'data', props)],
    ['renamed, with its entry name kept', (aws, props) => aws.nameEntry(bucket(aws, 'files', props), 'data')],
  ])('is quiet when a resource is %s', (_, edited) => {
    expect(planOf(edited)).toMatchObject({ changes: [], findings: [] });
  });
});
