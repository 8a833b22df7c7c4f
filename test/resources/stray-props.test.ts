import { App } from 'cdk8s';
import { bucket, chartIn } from './helpers';
import { ArgoCdApplication } from '../../src/delivery';
import { Guardrails } from '../../src/guardrails';
import { AwsCredentials, AwsProviderConfig, HelmRelease, SqlCredentials } from '../../src/providers';
import { ManagementPolicy, ProviderConfig, ProviderConfigScope, ResourceReference, Secrets } from '../../src/resources';

test.each([
  [{ orphan: true }, 'orphan is not a prop, so it would be ignored: use managementPolicy'],
  [{ mustCreate: true }, 'mustCreate is not a prop, so it would be ignored: use managementPolicy'],
  [{ externalname: 'acme' }, 'externalname is not a prop, so it would be ignored: use externalName'],
  [
    { writeConnectionSecret: { name: 'a' } },
    'writeConnectionSecret is not a prop, so it would be ignored: use writeConnectionSecretToRef',
  ],
  [{ paused: 'false' }, 'paused is "false": use true or false'],
  [{ externalName: 'acme\n' }, 'externalName "acme\\n" has white space at an end'],
  [{ forProvider: { size: Number(undefined) } }, 'spec.forProvider.size holds NaN'],
  [{ forProvider: { tags: () => ({}) } }, 'spec.forProvider.tags holds a function'],
])('a resource refuses %j', (props, message) => {
  expect(() => bucket(chartIn('orders'), 'receipts', props as any).toJson()).toThrow(
    `Bucket at chart-0/receipts: ${message}`,
  );
});

test('a subclass may hand on props of its own', () => {
  const props = {
    team: 'orders',
    mustCreate: false,
    orphan: true,
    managementPolicy: ManagementPolicy.full({ orphan: true }),
  };
  expect(bucket(chartIn('orders'), 'receipts', props).toJson().spec.managementPolicies).toEqual([
    'Observe',
    'Create',
    'Update',
    'LateInitialize',
  ]);
});

test('a config refuses a key that would leave it in another account or scope', () => {
  const chart = chartIn('orders');
  const aws = (id: string, props: object) => () =>
    new AwsProviderConfig(chart, id, { credentials: AwsCredentials.irsa(), ...props });
  expect(aws('a', { assumeRole: [{ roleArn: 'arn' }] })).toThrow(
    'assumeRole is not a prop, so it would be ignored: use assumeRoleChain',
  );
  expect(aws('b', { kind: 'ClusterProviderConfig' })).toThrow('kind is not a prop, so it would be ignored: use scope');
  expect(
    () => new ProviderConfig(chart, 'c', { apiVersion: 'gitlab.m.crossplane.io/v1beta1', credential: {} } as any),
  ).toThrow('use credentials');
});

test('an object outside any chart is named in the error', () => {
  expect(() => bucket(new App(), 'receipts')).toThrow('Bucket at receipts: it is in no chart');
  expect(() => new Guardrails(new App(), 'guards', { mustCreate: false })).toThrow(
    'Guardrails at guards: it is in no chart',
  );
});

test.each([
  () => AwsProviderConfig.fromName('prod', ProviderConfigScope.CLUSTER as any),
  () => AwsProviderConfig.fromName('prod', { kind: 'ClusterProviderConfig' } as any),
  () =>
    ProviderConfig.fromAttributes({
      apiVersion: 'gitlab.m.crossplane.io/v1beta1',
      name: 'prod',
      kind: 'ClusterProviderConfig',
    } as any),
  () => Secrets.fromName('login', 'platform' as any),
  () => SqlCredentials.fromSecret(Secrets.fromName('login'), 'password' as any),
  () => ResourceReference.to(bucket(chartIn('orders'), 'receipts'), 'Always' as any),
  () => ManagementPolicy.full(true as any),
  () => Guardrails.assumeInstalled(new App(), false as any),
])('options that would be ignored are refused: %#', (call) => {
  expect(call).toThrow('would be ignored');
});

test('a release refuses a name in place of a Secret', () => {
  const release = (props: object) => () =>
    new HelmRelease(chartIn('orders'), 'shop', { chart: { url: 'https://example.org/shop.tgz' }, ...props });
  expect(release({ valuesFromSecrets: [{ secret: 'login', key: 'values' }] })).toThrow('expected a Secret');
  expect(release({ setFromSecrets: { password: { secret: 'login', key: 'password' } } })).toThrow('expected a Secret');
  expect(release({ chart: undefined })).toThrow('the provider could not find the chart');
});

test('an Application does not take the string "false" for yes', () => {
  const props = { repoUrl: 'https://example.org/infra.git', path: 'dist', automated: 'false' as any };
  expect(() => new ArgoCdApplication(chartIn('argocd'), 'orders', props)).toThrow(
    'automated is "false": use true or false',
  );
});
