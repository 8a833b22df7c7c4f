import { ApiObject, App, Chart, JsonPatch, Testing } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import {
  AwsCredentials,
  AwsProviderConfig,
  HelmProviderConfig,
  HelmRelease,
  KubernetesCredentials,
  PostgreSqlProviderConfig,
  SqlCredentials,
} from '../../../src/providers';
import {
  CrossplaneObject,
  Defaults,
  ManagedResource,
  ProviderConfig,
  ProviderConfigScope,
  Secrets,
  Usage,
} from '../../../src/resources';
import { bucket, chartBeside, chartIn, findingsOf, holdsOf, manifestsOf } from '../helpers';

const { CLUSTER, LEGACY } = ProviderConfigScope;
const HELM_CHART = { repository: 'https://charts.example', name: 'shop' };

function login(chart: Chart) {
  return new kplus.Secret(chart, 'login', { metadata: { name: 'login' } });
}

function awsConfig(chart: Chart, secret: kplus.ISecret, props = {}) {
  return new AwsProviderConfig(chart, 'prod', { credentials: AwsCredentials.fromSecret(secret, 'ini'), ...props });
}

function gke(chart: Chart, group = 'container.gcp.m.upbound.io') {
  return new ManagedResource(chart, 'gke', {
    apiVersion: `${group}/v1beta1`,
    kind: 'Cluster',
    forProvider: { location: 'europe-west1' },
    writeConnectionSecretToRef: { name: 'kubeconfig' },
  });
}

function releaseOn(chart: Chart, secret: kplus.ISecret, configProps = {}) {
  const providerConfig = new HelmProviderConfig(chart, 'helm', {
    credentials: KubernetesCredentials.fromSecret(secret),
    ...configProps,
  });
  return new HelmRelease(chart, 'shop', { providerConfig, chart: HELM_CHART });
}

describe('a config and its Secret', () => {
  test.each([undefined, CLUSTER, LEGACY])(
    "scope %s holds a Secret of the app, from the Secret's namespace",
    (scope) => {
      const chart = chartIn('shop');
      awsConfig(chart, login(chart), { scope });
      expect(holdsOf(chart)).toEqual([`${scope === CLUSTER ? 'Cluster' : ''}ProviderConfig/prod -> Secret/login`]);
      expect(manifestsOf(chart).find(({ kind }) => kind === 'Usage').metadata.namespace).toBe('shop');
    },
  );

  test('a Secret by name is held only while the app has it', () => {
    const chart = chartIn('shop');
    awsConfig(chart, Secrets.fromName('login'));
    login(chartBeside(chart, 'other'));
    expect(holdsOf(chart)).toEqual([]);
    login(chart);
    expect(holdsOf(chart)).toEqual(['ProviderConfig/prod -> Secret/login']);
    chart.node.tryRemoveChild('login');
    expect(holdsOf(chart)).toEqual([]);
  });

  test('the Usage is in the first synth, and a second is the same', () => {
    const chart = chartIn('shop');
    awsConfig(chart, login(chart));
    const first = Testing.synth(chart);
    expect(first.map(({ kind }) => kind)).toEqual(['Secret', 'ProviderConfig', 'Usage']);
    expect(Testing.synth(chart)).toEqual(first);
  });

  test('the checks warn without the Usage, and not with it', () => {
    const rulesFound = (automaticUsages: boolean) => {
      const chart = chartIn('shop');
      bucket(chart, 'b', {
        providerConfig: awsConfig(chart, login(chart), { automaticUsages }),
        forProvider: { region: 'eu-west-1' },
      });
      return findingsOf(chart).map(({ rule }) => rule);
    };
    expect(rulesFound(false)).toEqual(['credentials-unprotected']);
    expect(rulesFound(true)).toEqual([]);
  });

  test.each([
    ['IRSA', []],
    ['Secret', ['ProviderConfig/prod -> Secret/login']],
  ])('a config with source %s gets a Usage only of a Secret that it reads', (source, expected) => {
    const chart = chartIn('shop');
    awsConfig(chart, login(chart)).addJsonPatch(JsonPatch.replace('/spec/credentials/source', source));
    expect(holdsOf(chart)).toEqual(expected);
  });

  test('a provider that we do not know may name its Secret anywhere', () => {
    const chart = chartIn('shop');
    const spec = { auth: { logins: [{ tokenSecretRef: { secret: login(chart), key: 'token' } }] } };
    new ProviderConfig(chart, 'prod', { apiVersion: 'vault.m.upbound.io/v1beta1', spec });
    expect(holdsOf(chart)).toEqual(['ProviderConfig/prod -> Secret/login']);
  });

  test('an app with no namespaces works', () => {
    const chart = chartIn(undefined);
    awsConfig(chart, login(chart));
    expect(holdsOf(chart)).toEqual(['ProviderConfig/prod -> Secret/login']);
    expect(findingsOf(chart)).toEqual([]);
  });

  test.each<[string, object, object]>([
    ['the config', { automaticUsages: false }, {}],
    ['defaults', {}, { automaticUsages: false }],
    ['Crossplane 1.20, where no Usage can name a Secret', { scope: LEGACY }, { legacyUsages: true }],
  ])('is switched off by %s', (_by, props, defaults) => {
    const chart = chartIn('shop');
    awsConfig(chart, login(chart), props);
    Defaults.of(chart).apply(defaults);
    expect(holdsOf(chart)).toEqual([]);
  });

  test('an explicit Usage takes the place of the automatic one', () => {
    const chart = chartIn('shop');
    const secret = login(chart);
    const config = awsConfig(chart, secret, { scope: CLUSTER });
    manifestsOf(chart);
    config.uses(secret);
    expect(holdsOf(chart)).toEqual(['ClusterProviderConfig/prod -> Secret/login']);
  });
});

describe('users of a config that reads a connection Secret', () => {
  test('hold the writer, whoever defined them and whenever', () => {
    const chart = chartIn('shop');
    releaseOn(chart, Secrets.fromName('kubeconfig'));
    gke(chart);
    new ApiObject(chart, 'foreign', {
      apiVersion: 'helm.m.crossplane.io/v1beta1',
      kind: 'Release',
      metadata: { name: 'foreign' },
      spec: { forProvider: { chart: HELM_CHART }, providerConfigRef: { kind: 'ProviderConfig', name: 'helm' } },
    });
    new HelmRelease(chart, 'unrelated', { chart: HELM_CHART });
    expect(holdsOf(chart)).toEqual(['Release/foreign -> Cluster/gke', 'Release/shop -> Cluster/gke']);
  });

  test('the checks warn without the Usage, and not with it', () => {
    const rulesFound = (automaticUsages: boolean) => {
      const chart = chartIn('shop');
      releaseOn(chart, gke(chart).connectionSecret, { automaticUsages });
      return findingsOf(chart).map(({ rule }) => rule);
    };
    expect(rulesFound(false)).toEqual(['connection-chain-unprotected']);
    expect(rulesFound(true)).toEqual([]);
  });

  test.each([
    ['a reference', { clusterNameRef: { name: 'eks' } }],
    ['its external name', { clusterName: 'prod-eks' }],
    ['a selector', { clusterNameSelector: { matchLabels: { role: 'main' } } }],
  ])('on EKS hold the ClusterAuth and the Cluster it names by %s', (_how, link) => {
    const chart = chartIn('shop');
    const eks = { apiVersion: 'eks.aws.m.upbound.io/v1beta1', kind: 'Cluster', forProvider: { region: 'eu-west-1' } };
    new ManagedResource(chart, 'decoy', eks);
    new ManagedResource(chart, 'eks', { ...eks, externalName: 'prod-eks', metadata: { labels: { role: 'main' } } });
    const auth = new ManagedResource(chart, 'auth', {
      ...eks,
      kind: 'ClusterAuth',
      forProvider: { ...eks.forProvider, ...link },
      writeConnectionSecretToRef: { name: 'kubeconfig' },
    });
    releaseOn(chart, auth.connectionSecret);
    expect(holdsOf(chart)).toEqual(['Release/shop -> Cluster/eks', 'Release/shop -> ClusterAuth/auth']);
    expect(findingsOf(chart).map(({ rule }) => rule)).not.toContain('connection-chain-unprotected');
  });

  test('do not hold an EKS Cluster that belongs to another app', () => {
    const chart = chartIn('shop');
    releaseOn(
      chart,
      new ManagedResource(chart, 'auth', {
        apiVersion: 'eks.aws.m.upbound.io/v1beta1',
        kind: 'ClusterAuth',
        forProvider: { region: 'eu-west-1', clusterNameRef: { name: 'elsewhere' } },
        writeConnectionSecretToRef: { name: 'kubeconfig' },
      }).connectionSecret,
    );
    expect(holdsOf(chart)).toEqual(['Release/shop -> ClusterAuth/auth']);
    expect(findingsOf(chart)).toEqual([]);
  });

  test('SQL resources hold their server, across namespaces', () => {
    const app = new App();
    const server = new ManagedResource(chartIn('data', app), 'db', {
      apiVersion: 'rds.aws.m.upbound.io/v1beta1',
      kind: 'Instance',
      writeConnectionSecretToRef: { name: 'db' },
    });
    const chart = chartIn('shop', app);
    const config = new PostgreSqlProviderConfig(chart, 'sql', {
      scope: CLUSTER,
      credentials: SqlCredentials.fromSecret(server.connectionSecret),
    });
    new ManagedResource(chart, 'orders', { apiVersion: 'postgresql.sql.m.crossplane.io/v1alpha1', kind: 'Database' });
    Defaults.of(app).apply({ providerConfigs: [config] });
    expect(manifestsOf(app).find(({ kind }) => kind === 'Usage')).toMatchObject({
      metadata: { namespace: 'shop' },
      spec: { by: { resourceRef: { name: 'orders' } }, of: { resourceRef: { name: 'db', namespace: 'data' } } },
    });
  });

  test('legacy users get the kind that the setting asks for, even a late one', () => {
    const chart = chartIn('shop');
    releaseOn(chart, gke(chart, 'container.gcp.upbound.io').connectionSecret, { scope: LEGACY });
    const usages = () =>
      manifestsOf(chart)
        .filter(({ kind }) => kind.endsWith('Usage'))
        .map(({ apiVersion, kind }) => `${apiVersion} ${kind}`);
    expect(usages()).toEqual(['protection.crossplane.io/v1beta1 ClusterUsage']);
    Defaults.of(chart).apply({ legacyUsages: true });
    expect(usages()).toEqual(['apiextensions.crossplane.io/v1beta1 Usage']);
  });

  test('get none where no kind of Usage works', () => {
    const chart = chartIn('shop');
    releaseOn(chart, gke(chart, 'container.gcp.upbound.io').connectionSecret);
    expect(holdsOf(chart)).toEqual([]);
  });

  test('get none that would close a cycle', () => {
    const chart = chartIn('shop');
    const cluster = gke(chart);
    const release = releaseOn(chart, cluster.connectionSecret);
    const middle = new kplus.ConfigMap(chart, 'middle', { metadata: { name: 'middle' } });
    cluster.uses(middle);
    new Usage(chart, 'back', { by: middle, of: release });
    expect(holdsOf(chart)).toEqual(['Cluster/gke -> ConfigMap/middle', 'ConfigMap/middle -> Release/shop']);
  });

  test('use a composite that writes the Secret', () => {
    const chart = chartIn('shop');
    const spec = { writeConnectionSecretToRef: { name: 'kubeconfig' } };
    new CrossplaneObject(chart, 'east', { apiVersion: 'platform.example.org/v1', kind: 'Cluster', spec });
    releaseOn(chart, Secrets.fromName('kubeconfig'));
    expect(holdsOf(chart)).toEqual(['Release/shop -> Cluster/east']);
  });

  test('do not hold themselves', () => {
    const chart = chartIn('shop');
    const providerConfig = new HelmProviderConfig(chart, 'helm', {
      credentials: KubernetesCredentials.fromSecret(Secrets.fromName('own')),
    });
    new HelmRelease(chart, 'loop', { providerConfig, chart: HELM_CHART, writeConnectionSecretToRef: { name: 'own' } });
    expect(holdsOf(chart)).toEqual([]);
  });
});
