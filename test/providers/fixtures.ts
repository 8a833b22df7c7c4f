import { ApiObject, App, Chart } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import * as providers from '../../src/providers';
import {
  Defaults,
  DeploymentRuntimeConfig,
  ManagedResource,
  ManagementPolicy,
  Provider,
  ProviderConfig,
  ProviderConfigOptions,
  ProviderConfigScope,
  ProviderCredentials,
  Secrets,
} from '../../src/resources';

const {
  AwsCredentials,
  AzureCredentials,
  GcpCredentials,
  KubernetesCredentials,
  KubernetesIdentity,
  KubernetesIdentityType,
  MySqlTls,
} = providers;

/** The namespace of every namespaced fixture. Some also name `fixtures-shared`, where nothing is created. */
export const FIXTURE_NAMESPACE = 'fixtures';

const secret = Secrets.fromName('login', { namespace: FIXTURE_NAMESPACE });
const secretKey = { secret, key: 'value' };
const roleArn = 'arn:aws:iam::123456789012:role/crossplane';
const azure = { subscriptionId: 'subscription', tenantId: 'tenant', clientId: 'client' };
const sql = providers.SqlCredentials.fromSecret(secret, {
  endpoint: 'address',
  port: 'p',
  username: 'u',
  password: 'attribute.password',
});

type Build = (chart: Chart, id: string, options: ProviderConfigOptions) => unknown;

const variants = (Config: new (chart: Chart, id: string, props: any) => unknown, propsList: object[]): Build[] =>
  propsList.map((props) => (chart, id, options) => new Config(chart, id, { ...props, ...options }));

const withEach = (credentialsList: object[], props = {}) =>
  credentialsList.map((credentials) => ({ credentials, ...props }));

const clusterAccess = (types: providers.KubernetesIdentityType[]) => [
  ...withEach([
    KubernetesCredentials.fromSecret(secret),
    KubernetesCredentials.fromEnvironment('KUBECONFIG'),
    KubernetesCredentials.fromFile('/kubeconfig'),
    KubernetesCredentials.injectedIdentity(),
  ]),
  ...[
    ...types.map((type) => KubernetesIdentity.injectedIdentity(type)),
    KubernetesIdentity.fromSecret(types[0], secret, 'json'),
    KubernetesIdentity.fromEnvironment(types[0], 'JSON'),
    KubernetesIdentity.fromFile(types[0], '/json'),
  ].map((identity) => ({ credentials: KubernetesCredentials.fromSecret(secret), identity })),
];
const identityTypes = Object.values(KubernetesIdentityType);

const CONFIGS: Build[] = [
  ...variants(
    providers.AwsProviderConfig,
    withEach(
      [
        AwsCredentials.fromSecret(secret, 'ini'),
        AwsCredentials.irsa(),
        AwsCredentials.podIdentity(),
        AwsCredentials.upbound(roleArn),
        AwsCredentials.none(),
        AwsCredentials.webIdentity({ roleArn, roleSessionName: 'crossplane' }),
        AwsCredentials.webIdentity({ roleArn, tokenSecret: secretKey }),
        AwsCredentials.webIdentity({ roleArn, tokenFile: '/token' }),
      ],
      {
        assumeRoleChain: [{ roleArn, externalId: 'id', tags: { team: 'orders' }, transitiveTagKeys: ['team'] }],
        spec: { s3_use_path_style: true },
      },
    ),
  ),
  ...variants(
    providers.GcpProviderConfig,
    withEach(
      [
        GcpCredentials.fromSecret(secret, 'json'),
        GcpCredentials.fromAccessToken(secret, 'token'),
        GcpCredentials.fromEnvironment('JSON'),
        GcpCredentials.fromFile('/json'),
        GcpCredentials.injectedIdentity(),
        GcpCredentials.impersonate('sa@project.example'),
        GcpCredentials.upbound('projects/1/providers/upbound', 'sa@project.example'),
        GcpCredentials.none(),
      ],
      { projectId: 'project' },
    ),
  ),
  ...variants(
    providers.AzureProviderConfig,
    withEach(
      [
        AzureCredentials.fromSecret(secret, 'json'),
        AzureCredentials.fromFile('/json'),
        AzureCredentials.systemAssignedIdentity(azure),
        AzureCredentials.userAssignedIdentity(azure),
        AzureCredentials.oidcTokenFile({ ...azure, tokenFile: '/token' }),
        AzureCredentials.upbound(azure),
        AzureCredentials.none(),
      ],
      { environment: 'china' },
    ),
  ),
  ...variants(providers.HelmProviderConfig, clusterAccess(identityTypes)),
  ...variants(
    providers.KubernetesProviderConfig,
    clusterAccess(identityTypes.filter((type) => !type.startsWith('Nebius'))),
  ),
  ...variants(
    providers.PostgreSqlProviderConfig,
    Object.values(providers.PostgreSqlSslMode).map((sslMode) => ({
      credentials: sql,
      sslMode,
      defaultDatabase: 'main',
    })),
  ),
  ...variants(
    providers.MySqlProviderConfig,
    [
      MySqlTls.verify(),
      MySqlTls.skipVerify(),
      MySqlTls.preferred(),
      MySqlTls.custom({ caCert: secretKey, clientCert: secretKey, clientKey: secretKey, insecureSkipVerify: false }),
    ].map((tls) => ({ credentials: sql, tls })),
  ),
  ...variants(providers.MsSqlProviderConfig, [{ credentials: sql }]),
  ...[
    ProviderCredentials.fromSecret(secret, 'key'),
    ProviderCredentials.fromEnvironment('KEY'),
    ProviderCredentials.fromFile('/key'),
    ProviderCredentials.injectedIdentity(),
    ProviderCredentials.none(),
  ].map((credentials): Build => (chart, id, options) => {
    const apiVersion = `helm${options.scope === ProviderConfigScope.LEGACY ? '' : '.m'}.crossplane.io/v1beta1`;
    return new ProviderConfig(chart, id, { apiVersion, credentials, ...options });
  }),
];

function manifests(define: (chart: Chart) => void): any[] {
  const chart = new Chart(new App(), 'fixtures', { namespace: FIXTURE_NAMESPACE });
  define(chart);
  return chart.node
    .findAll()
    .filter(ApiObject.isApiObject)
    .map((object) => object.toJson());
}

/** Every typed config with every credentials factory, in each of the three scopes. */
export function configManifests() {
  return manifests((chart) => {
    for (const scope of Object.values(ProviderConfigScope)) {
      CONFIGS.forEach((build, index) => build(chart, `${scope}-${index}`, { scope }));
    }
  });
}

/** Every shape of Usage. The ends are left out, because the API server does not look for them. */
export function usageManifests() {
  return manifests((chart) => {
    const bucket = (scope: Chart, id: string, group: string, namespace?: string) =>
      new ManagedResource(scope, id, { apiVersion: `${group}/v1beta1`, kind: 'Bucket', metadata: { namespace } });
    const [a, b] = ['a', 'b'].map((id) => bucket(chart, id, 's3.aws.m.upbound.io'));
    const [old, older] = ['old', 'older'].map((id) => bucket(chart, id, 's3.aws.upbound.io'));
    a.uses(b);
    a.uses(bucket(chart, 'far', 's3.aws.m.upbound.io', 'fixtures-shared'));
    a.uses(secret);
    old.uses(a);
    old.uses(older);
    a.protect('namespaced');
    old.protect('cluster-scoped');

    const legacy = new Chart(chart, 'legacy');
    Defaults.of(legacy).apply({ legacyUsages: true });
    bucket(legacy, 'c', 's3.aws.upbound.io').uses(older);
    bucket(legacy, 'd', 's3.aws.upbound.io').protect('Crossplane 1.20');
  }).filter(({ kind }) => kind.endsWith('Usage'));
}

/** Helm releases and Kubernetes objects in both generations, and a Provider with all that goes with it. */
export function resourceManifests() {
  return manifests((chart) => {
    for (const legacy of [false, true]) {
      const common = {
        legacy,
        managementPolicy: ManagementPolicy.full({ orphan: true }),
        writeConnectionSecretToRef: { name: `out-${legacy}` },
      };
      new providers.HelmRelease(chart, `release-${legacy}`, {
        ...common,
        chart: {
          repository: 'oci://registry.example/charts',
          name: 'shop',
          version: '1.0.0',
          digest: `sha256:${'0'.repeat(64)}`,
          pullSecret: secret,
        },
        targetNamespace: 'shop',
        values: { replicas: 2 },
        valuesFromSecrets: [secretKey],
        setFromSecrets: { 'auth.password': secretKey },
        wait: true,
        forProvider: { skipCRDs: true },
        spec: { rollbackLimit: 3 },
      });
      for (const readiness of Object.values(providers.ReadinessPolicy)) {
        const id = `${readiness}-${legacy}`;
        const manifest = new kplus.ConfigMap(chart, id, { metadata: { name: 'settings' }, data: { a: 'b' } });
        new providers.KubernetesObject(chart, id, { ...common, manifest, readiness });
      }
    }
    const runtimeConfig = new DeploymentRuntimeConfig(chart, 'runtime', {
      serviceAccountName: 'provider-aws',
      serviceAccountAnnotations: { 'eks.amazonaws.com/role-arn': roleArn },
      args: ['--poll=5m'],
      env: { AWS_REGION: 'eu-west-1' },
      replicas: 1,
      podLabels: { team: 'platform' },
      podSpec: { nodeSelector: { pool: 'system' } },
      container: { resources: { limits: { memory: '1Gi' } } },
    });
    new DeploymentRuntimeConfig(chart, 'empty');
    new Provider(chart, 'provider-aws-s3', {
      package: 'xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2.6.0',
      runtimeConfig,
      packagePullSecrets: [secret],
      activate: ['*.s3.aws.m.upbound.io'],
    });
  });
}
