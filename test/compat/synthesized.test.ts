// These values live in users' clusters. A new name prunes the old object, and a new wave is compared with the old one.
import { App, Chart, Testing } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import { loadAll } from 'js-yaml';
import * as xp from '../../src';
import { filesIn, scratchFolder } from '../scratch';

const BUCKET = { apiVersion: 's3.aws.m.upbound.io/v1beta1', kind: 'Bucket', forProvider: { region: 'eu-west-1' } };

beforeAll(() => jest.spyOn(console, 'warn').mockImplementation());

/** Synthesizes an app with an object of every band, and gives its files and its manifests by KIND/NAME. */
function synth(extend: (app: App, chart: Chart) => void = () => {}) {
  const app = new App({ outdir: scratchFolder() });
  const chart = new Chart(app, 'orders', { namespace: 'orders' });
  extend(app, chart);
  const platform = new Chart(app, 'platform');
  new xp.Guardrails(platform, 'guardrails');
  new kplus.Namespace(platform, 'orders', { metadata: { name: 'orders' } });
  new xp.Provider(platform, 'provider-aws-s3', {
    package: 'xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2.6.0',
  });
  const login = new kplus.Secret(chart, 'login', { metadata: { name: 'login' } });
  const providerConfig = new xp.AwsProviderConfig(chart, 'prod', {
    credentials: xp.AwsCredentials.fromSecret(login, 'ini'),
  });
  const managementPolicy = xp.ManagementPolicy.full({ mustCreate: true });
  const receipts = new xp.ManagedResource(chart, 'receipts', { ...BUCKET, providerConfig, managementPolicy });
  receipts.protect('seven years of receipts');
  new xp.ManagedResource(chart, 'accessLogsV2', { ...BUCKET, providerConfig }).uses(receipts);
  new kplus.Service(chart, 'web', { metadata: { name: 'web' }, ports: [{ port: 80 }] });
  app.synth();

  const files = filesIn(app.outdir);
  const manifests = Object.values(files)
    .flatMap((text) => loadAll(text))
    .filter(Boolean) as any[];
  return {
    files: Object.keys(files),
    objects: Object.fromEntries(manifests.map((each) => [`${each.kind}/${each.metadata.name}`, each.metadata])),
  };
}

test('names of resources, Usages and Guardrails', () => {
  const guards = [
    'cdk8s-crossplane-must-create',
    'cdk8s-crossplane-namespace.aws.m.upbound.io',
    'cdk8s-crossplane-credentials.providerconfig.aws.m.upbound.io',
    'cdk8s-crossplane-credentials.clusterproviderconfig.aws.m.upbound.io',
  ];

  expect(Object.keys(synth().objects)).toEqual(
    expect.arrayContaining([
      'Bucket/access-logs-v2',
      'Usage/protect-bucket-receipts-ee4403b2b0',
      'Usage/bucket-access-logs-v2-uses-bucket-receipts-08258ed532',
      'Usage/provider-config-prod-uses-secret-login-c7ec7716da',
      ...guards.flatMap((name) => [`ValidatingAdmissionPolicy/${name}`, `ValidatingAdmissionPolicyBinding/${name}`]),
    ]),
  );
});

test('names that a Delivery adds', () => {
  const flux = synth((app) => {
    xp.Delivery.flux(app);
    new xp.FluxKustomizations(new Chart(app, 'flux'), 'shop', { path: 'dist' });
  });
  const layers = ['guardrails', 'foundation', 'configs', 'resources'];

  expect(Object.keys(flux.objects)).toEqual(
    expect.arrayContaining(layers.map((layer) => `Kustomization/shop-${layer}`)),
  );
  expect(flux.files).toEqual(expect.arrayContaining([...layers, 'flux'].map((layer) => `${layer}/${layer}.k8s.yaml`)));
  expect(synth(xp.Delivery.kapp).objects).toHaveProperty(['Config/cdk8s-crossplane']);
});

test('labels', () => {
  expect(synth().objects).toMatchObject({
    'Bucket/receipts': {
      labels: { 'cdk8s-crossplane/must-create': 'true', 'cdk8s-crossplane/provider-config': 'prod' },
    },
    'Usage/bucket-access-logs-v2-uses-bucket-receipts-08258ed532': {
      labels: { 'crossplane.io/composite': 'cdk8s-crossplane' },
    },
    'ValidatingAdmissionPolicy/cdk8s-crossplane-must-create': { labels: { 'cdk8s-crossplane/guard': 'must-create' } },
    'ValidatingAdmissionPolicy/cdk8s-crossplane-namespace.aws.m.upbound.io': {
      labels: { 'cdk8s-crossplane/guard': 'namespace' },
    },
    'ValidatingAdmissionPolicy/cdk8s-crossplane-credentials.providerconfig.aws.m.upbound.io': {
      labels: { 'cdk8s-crossplane/guard': 'credentials' },
    },
  });
});

test('annotations', () => {
  const chart = new Chart(Testing.app(), 'orders', { namespace: 'orders' });
  xp.Guardrails.assumeInstalled(chart);
  const gated = new xp.ManagedResource(chart, 'gated', {
    ...BUCKET,
    managementPolicy: xp.ManagementPolicy.full({ mustCreate: true }),
  });
  const twin = new xp.ManagedResource(chart, 'twin', { ...BUCKET, externalName: 'gated' });
  new xp.ManagedResource(chart, 'odd', {
    ...BUCKET,
    managementPolicy: xp.ManagementPolicy.fromActions([xp.ManagementAction.CREATE], { acceptedByProvider: true }),
  });
  for (const owner of [gated, twin]) {
    xp.Checks.of(owner).acknowledge({ rule: 'two-owners', reason: 'a move in progress' });
  }
  xp.Checks.of(chart).changeSeverity('config-not-found', xp.Severity.NOTE);

  expect(Object.assign({}, ...Testing.synth(chart).map(({ metadata }) => metadata.annotations))).toMatchObject({
    'cdk8s-crossplane/assume-guardrails': 'must-create,namespace,credentials',
    'cdk8s-crossplane/accepted-policies': 'Create',
    'cdk8s-crossplane/acknowledge.two-owners': 'a move in progress',
    'cdk8s-crossplane/severity.config-not-found': 'note',
  });
});

describe('bands', () => {
  const BANDS = [
    // The object, its Argo CD wave, its Flux layer, its kubectl layer and its kapp stage.
    ['ValidatingAdmissionPolicy/cdk8s-crossplane-must-create', '-150', 'guardrails', '00-guardrails', 0],
    ['Namespace/orders', '-140', 'foundation', '01-foundation', 1],
    ['Secret/login', '-130', 'foundation', '02-credentials', 2],
    ['Provider/provider-aws-s3', '-120', 'foundation', '03-providers', 4],
    ['ProviderConfig/prod', '-110', 'configs', '04-configs', 6],
    ['Bucket/receipts', '-100', 'resources', '05-resources', 8],
    ['Bucket/access-logs-v2', '-99', 'resources', '06-resources', 9],
    ['Service/web', undefined, 'resources', '05-resources', 8],
  ] as const;

  function annotationsBy(engine: string, deliver: (app: App) => void): Record<string, string>[] {
    const { objects } = synth(deliver);
    const annotations = BANDS.map(([object]) => objects[object].annotations);
    expect(annotations.map((each) => each['cdk8s-crossplane/delivery'])).toEqual(BANDS.map(() => engine));
    return annotations;
  }

  test.each([
    ['argo-cd', xp.Delivery.argoCd, 'argocd.argoproj.io/sync-wave', 1],
    ['flux', xp.Delivery.flux, 'cdk8s-crossplane/layer', 2],
    ['kubectl', xp.Delivery.kubectl, 'cdk8s-crossplane/layer', 3],
  ])('%s', (engine, deliver, key, column) => {
    expect(annotationsBy(engine, deliver).map((each) => each[key])).toEqual(BANDS.map((band) => band[column]));
  });

  test('kapp', () => {
    // An object's rules name the ranges of stages below its own.
    const stageOf = (annotations: object) =>
      Math.max(
        0,
        ...Object.values(annotations).flatMap((value) => {
          const last = /^delete before deleting cdk8s-crossplane\/stages-\d+-(\d+)$/.exec(value)?.[1];
          return last ? [Number(last) + 1] : [];
        }),
      );

    expect(annotationsBy('kapp', xp.Delivery.kapp).map(stageOf)).toEqual(BANDS.map((band) => band[4]));
  });

  test('helm', () => {
    expect(annotationsBy('helm', xp.Delivery.helm)[5]['helm.sh/resource-policy']).toBe('keep');
  });
});

test('a class that the first release imported still renders', () => {
  const facts = {
    plural: 'subnets',
    namespaced: true,
    references: [['vpcIdRef', 'VPC']],
    parameters: ['region'],
    required: { v1: ['region!'] },
  };
  const kind = new xp.ImportedKind({ format: 1, group: 'net.m.example.org', kind: 'Subnet', version: 'v1', facts });
  const chart = Testing.chart();
  const subnet = (id: string, props: object) =>
    kind.adopt(new xp.ManagedResource(chart, id, kind.baseProps(chart, id, props)), props);
  const vpc = new xp.ResourceReference({ apiVersion: 'net.m.example.org/v1', kind: 'VPC', name: 'main' });

  subnet('private', { forProvider: { region: 'north', vpcIdRef: vpc } });

  expect(Testing.synth(chart)).toMatchObject([
    { apiVersion: 'net.m.example.org/v1', kind: 'Subnet', spec: { forProvider: { vpcIdRef: { name: 'main' } } } },
  ]);
  expect(() => subnet('wrong', { forProvider: { vpcIdRef: kind.fromName('private') } })).toThrow(
    'would look for a VPC',
  );
});
