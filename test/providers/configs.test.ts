import * as kplus33 from 'cdk8s-plus-33';
import { configManifests } from './fixtures';
import {
  AwsCredentials,
  AwsProviderConfig,
  AzureCredentials,
  AzureProviderConfig,
  GcpCredentials,
  GcpProviderConfig,
  HelmProviderConfig,
  KubernetesCredentials,
  KubernetesIdentity,
  KubernetesIdentityType,
  KubernetesProviderConfig,
  MsSqlProviderConfig,
  MySqlProviderConfig,
  PostgreSqlProviderConfig,
  SqlCredentials,
} from '../../src/providers';
import { ProviderConfigScope, Secrets } from '../../src/resources';
import { chartIn, holdsOf } from '../resources/helpers';

const { CLUSTER, LEGACY } = ProviderConfigScope;
const near = Secrets.fromName('login');
const far = Secrets.fromName('login', { namespace: 'vault' });

test.each([
  [AwsProviderConfig, 'aws.m.upbound.io/v1beta1', 'aws.upbound.io/v1beta1'],
  [GcpProviderConfig, 'gcp.m.upbound.io/v1beta1', 'gcp.upbound.io/v1beta1'],
  [AzureProviderConfig, 'azure.m.upbound.io/v1beta1', 'azure.upbound.io/v1beta1'],
  [KubernetesProviderConfig, 'kubernetes.m.crossplane.io/v1alpha1', 'kubernetes.crossplane.io/v1alpha1'],
  [HelmProviderConfig, 'helm.m.crossplane.io/v1beta1', 'helm.crossplane.io/v1beta1'],
  [PostgreSqlProviderConfig, 'postgresql.sql.m.crossplane.io/v1alpha1', 'postgresql.sql.crossplane.io/v1alpha1'],
  [MySqlProviderConfig, 'mysql.sql.m.crossplane.io/v1alpha1', 'mysql.sql.crossplane.io/v1alpha1'],
  [MsSqlProviderConfig, 'mssql.sql.m.crossplane.io/v1alpha1', 'mssql.sql.crossplane.io/v1alpha1'],
])('%p by name, in each scope', (Config, apiVersion, legacyApiVersion) => {
  expect(Config.fromName('x')).toMatchObject({ apiVersion, kind: 'ProviderConfig', name: 'x' });
  expect(Config.fromName('x', { scope: CLUSTER })).toMatchObject({ apiVersion, kind: 'ClusterProviderConfig' });
  expect(Config.fromName('x', { scope: LEGACY })).toMatchObject({
    apiVersion: legacyApiVersion,
    kind: 'ProviderConfig',
  });
});

test('every source comes with its selector and no other', () => {
  const selectors: Record<string, string> = {
    Secret: 'secretRef',
    AccessToken: 'secretRef',
    Environment: 'env',
    Filesystem: 'fs',
    WebIdentity: 'webIdentity',
    ImpersonateServiceAccount: 'impersonateServiceAccount',
  };
  const manifests = configManifests().filter(({ apiVersion }) => !apiVersion.includes('.sql.'));
  expect(manifests.length).toBeGreaterThan(100);
  for (const { apiVersion, spec } of manifests) {
    const { source, ...rest } = spec.credentials;
    const selector = source === 'Upbound' && !apiVersion.startsWith('azure') ? 'upbound' : selectors[source];
    expect(Object.keys(rest)).toEqual(selector ? [selector] : []);
  }
});

test('AWS, with roles under their wire names', () => {
  const config = new AwsProviderConfig(chartIn('shop'), 'prod', {
    credentials: AwsCredentials.fromSecret(near, 'ini'),
    assumeRoleChain: [{ roleArn: 'arn', externalId: 'id', tags: { team: 'orders' } }],
  });
  expect(config.toJson().spec).toStrictEqual({
    credentials: { source: 'Secret', secretRef: { name: 'login', namespace: 'shop', key: 'ini' } },
    assumeRoleChain: [{ roleARN: 'arn', externalID: 'id', tags: [{ key: 'team', value: 'orders' }] }],
  });
});

test('a Secret from a newer cdk8s-plus is accepted', () => {
  const chart = chartIn('shop');
  const credentials = AwsCredentials.fromSecret(
    new kplus33.Secret(chart, 'login', { metadata: { name: 'login' } }),
    'ini',
  );
  const config = new AwsProviderConfig(chart, 'prod', { credentials, scope: CLUSTER });
  expect(config.toJson().spec.credentials.secretRef).toEqual({ name: 'login', namespace: 'shop', key: 'ini' });
  expect(holdsOf(chart)).toEqual(['ClusterProviderConfig/prod -> Secret/login']);
});

test('Azure identities bring the ids that the provider needs', () => {
  const credentials = AzureCredentials.oidcTokenFile({ subscriptionId: 's', tenantId: 't', clientId: 'c' });
  expect(new AzureProviderConfig(chartIn('shop'), 'prod', { credentials }).toJson().spec).toStrictEqual({
    credentials: { source: 'OIDCTokenFile' },
    subscriptionID: 's',
    tenantID: 't',
    clientID: 'c',
  });
});

test('only a cluster-scoped SQL config names the namespace of its Secret', () => {
  const ref = (secret: typeof near, scope?: ProviderConfigScope) =>
    new MsSqlProviderConfig(chartIn('shop'), 'sql', { scope, credentials: SqlCredentials.fromSecret(secret) }).toJson()
      .spec.credentials;
  expect(ref(near)).toStrictEqual({ source: 'MSSQLConnectionSecret', connectionSecretRef: { name: 'login' } });
  expect(ref(far, CLUSTER).connectionSecretRef).toStrictEqual({ name: 'login', namespace: 'vault' });
});

describe('a Secret in another namespace', () => {
  test.each<[string, any, object]>([
    ['AWS', AwsProviderConfig, { credentials: AwsCredentials.fromSecret(far, 'k') }],
    [
      'an AWS web identity',
      AwsProviderConfig,
      { credentials: AwsCredentials.webIdentity({ roleArn: 'arn', tokenSecret: { secret: far, key: 'k' } }) },
    ],
    ['GCP', GcpProviderConfig, { credentials: GcpCredentials.fromSecret(far, 'k'), projectId: 'p' }],
    ['Azure', AzureProviderConfig, { credentials: AzureCredentials.fromSecret(far, 'k') }],
    ['Helm', HelmProviderConfig, { credentials: KubernetesCredentials.fromSecret(far) }],
    ['SQL', PostgreSqlProviderConfig, { credentials: SqlCredentials.fromSecret(far) }],
  ])('is refused for %s, unless the config is cluster-scoped', (_name, Config, props) => {
    expect(() => new Config(chartIn('shop'), 'c', props)).toThrow(
      'in namespace "vault", but the provider looks only in "shop"',
    );
    expect(JSON.stringify(new Config(chartIn('shop'), 'c', { ...props, scope: CLUSTER }).toJson())).toContain(
      '"namespace":"vault"',
    );
  });

  test('is honoured by provider-kubernetes, and for a Helm identity', () => {
    const identity = KubernetesIdentity.fromSecret(KubernetesIdentityType.GOOGLE_APPLICATION, far, 'json');
    const kubernetes = new KubernetesProviderConfig(chartIn('shop'), 'c', {
      credentials: KubernetesCredentials.fromSecret(far),
    });
    const helm = new HelmProviderConfig(chartIn('shop'), 'c', {
      credentials: KubernetesCredentials.fromSecret(near),
      identity,
    });
    expect(kubernetes.toJson().spec.credentials.secretRef).toEqual({
      name: 'login',
      namespace: 'vault',
      key: 'kubeconfig',
    });
    expect(helm.toJson().spec.identity.secretRef.namespace).toBe('vault');
  });
});

test.each<[() => unknown, string]>([
  [() => AwsCredentials.fromSecret('login' as any, 'ini'), 'expected a Secret'],
  [() => AwsCredentials.fromSecret(near, ''), 'no key was given'],
  [() => AwsCredentials.webIdentity({ roleArn: process.env.NO_SUCH_VARIABLE! }), 'have no roleArn'],
  [
    () => AwsCredentials.webIdentity({ roleArn: 'arn', tokenFile: '/t', tokenSecret: { secret: near, key: 'k' } }),
    'reads only one',
  ],
  [
    // @ts-expect-error the compiler refuses another provider's credentials too
    () => new AwsProviderConfig(chartIn('shop'), 'c', { credentials: GcpCredentials.none() }),
    'expected AwsCredentials, got GcpCredentials',
  ],
  [
    () =>
      new AwsProviderConfig(chartIn('shop'), 'c', { credentials: AwsCredentials.irsa(), spec: { credentials: {} } }),
    'drop spec.credentials',
  ],
  [
    () =>
      new AwsProviderConfig(chartIn('shop'), 'c', {
        scope: CLUSTER,
        credentials: AwsCredentials.fromSecret(near, 'k'),
      }),
    'needs the namespace',
  ],
  [
    () =>
      new KubernetesProviderConfig(chartIn(undefined), 'c', { credentials: KubernetesCredentials.fromSecret(near) }),
    'needs the namespace',
  ],
  [
    () =>
      new KubernetesProviderConfig(chartIn('shop'), 'c', {
        credentials: KubernetesCredentials.injectedIdentity(),
        identity: KubernetesIdentity.injectedIdentity(KubernetesIdentityType.NEBIUS_SERVICE_ACCOUNT),
      }),
    'only provider-helm',
  ],
])('refusal %#', (build, message) => {
  expect(build).toThrow(message);
});
