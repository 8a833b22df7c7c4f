import { ApiObject, App, Chart, JsonPatch, Testing } from 'cdk8s';
import { loadAll } from 'js-yaml';
import {
  CrossplaneObject,
  Defaults,
  Guardrails,
  GuardrailsProps,
  ManagedResource,
  ManagementPolicy,
  ProviderConfig,
  ProviderConfigScope,
} from '../../src';

const AWS = [
  'credentials.clusterproviderconfig.aws.m.upbound.io',
  'credentials.providerconfig.aws.m.upbound.io',
  'namespace.aws.m.upbound.io',
];

function setUp(props?: GuardrailsProps) {
  const app = Testing.app();
  const guarding = new Chart(app, 'guardrails', { namespace: 'platform' });
  const guardrails = new Guardrails(guarding, 'guardrails', props);
  return { app, guarding, guardrails, chart: new Chart(app, 'orders', { namespace: 'orders' }) };
}

const ofKind = (app: App, kind: string) =>
  (loadAll(app.synthYaml()) as any[]).filter((object) => object?.kind === kind);
/** It is the same whichever providers are covered, and has tests of its own. */
const OVER_USAGES = 'cdk8s-crossplane-namespace.protection.crossplane.io';
const isOfProviders = ({ metadata }) => metadata.name !== OVER_USAGES;
const policies = (app: App) => ofKind(app, 'ValidatingAdmissionPolicy').filter(isOfProviders);
const bindings = (app: App) => ofKind(app, 'ValidatingAdmissionPolicyBinding').filter(isOfProviders);
const names = (app: App) =>
  policies(app)
    .map(({ metadata }) => metadata.name.replace('cdk8s-crossplane-', ''))
    .sort();
const groups = (app: App) => [...new Set(policies(app).flatMap(({ spec }) => spec.paramKind?.apiVersion ?? []))].sort();

const bucket = (chart: Chart, apiVersion = 's3.aws.m.upbound.io/v1beta1', props = {}) =>
  new ManagedResource(chart, 'bucket', { apiVersion, kind: 'Bucket', forProvider: { region: 'eu-west-1' }, ...props });

let warn: jest.SpyInstance;
beforeEach(() => {
  warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
});
afterEach(() => warn.mockRestore());
const warnings = () => warn.mock.calls.flat().filter((text) => text.includes('Guardrails at'));

describe('the objects', () => {
  test('are cluster-scoped, labelled, and bound to deny', () => {
    const { app, chart } = setUp();
    bucket(chart);
    expect(names(app)).toEqual([AWS[0], AWS[1], 'must-create', AWS[2]]);
    expect(policies(app).map(({ metadata }) => metadata)).toEqual(bindings(app).map(({ metadata }) => metadata));
    expect(bindings(app).find(({ metadata }) => metadata.name.includes('namespace'))).toEqual({
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: 'ValidatingAdmissionPolicyBinding',
      metadata: {
        name: 'cdk8s-crossplane-namespace.aws.m.upbound.io',
        labels: { 'cdk8s-crossplane/guard': 'namespace' },
      },
      spec: {
        policyName: 'cdk8s-crossplane-namespace.aws.m.upbound.io',
        paramRef: { selector: {}, parameterNotFoundAction: 'Allow' },
        validationActions: ['Deny'],
      },
    });
  });

  test('do not depend on where the construct is', () => {
    const [first, second] = ['a', 'b'].map((id) => {
      const chart = new Chart(Testing.app(), id);
      new Guardrails(chart, id, { providers: id === 'a' ? ['aws', 'helm'] : ['helm', 'aws'] });
      return Testing.synth(chart);
    });
    expect(first).toHaveLength(20);
    expect(second).toEqual(first);
  });

  test('hold nothing that Helm or Flux would substitute', () => {
    expect(setUp().app.synthYaml()).not.toMatch(/\{\{|\$[{(]/);
  });

  test.each<[GuardrailsProps, string[]]>([
    [{ mustCreate: false }, AWS],
    [{ namespaces: false }, [AWS[0], AWS[1], 'must-create']],
    [{ credentials: false }, ['must-create', AWS[2]]],
    [{ credentials: false, namespaces: false }, ['must-create']],
  ])('follow %j', (props, expected) => {
    const { app, chart } = setUp(props);
    bucket(chart);
    expect(names(app)).toEqual(expected);
  });

  test('follow the app from one synth to the next, and keep a patch', () => {
    const { app, chart, guardrails } = setUp();
    bucket(chart);
    (guardrails.node.children[0] as ApiObject).addJsonPatch(JsonPatch.add('/metadata/labels/team', 'platform'));
    expect(groups(app)).toEqual(['aws.m.upbound.io/v1beta1']);
    chart.node.tryRemoveChild('bucket');
    bucket(chart, 'storage.gcp.upbound.io/v1beta2', { forProvider: { location: 'EU' } });
    expect(names(app)).toEqual(['credentials.providerconfig.gcp.upbound.io', 'must-create']);
    expect(policies(app)[0].metadata.labels.team).toBe('platform');
  });

  test('let a mustCreate resource synthesize only while the gate is on', () => {
    const [on, off] = [true, false].map((mustCreate) => setUp({ mustCreate }));
    for (const { chart } of [on, off]) {
      bucket(chart, undefined, { managementPolicy: ManagementPolicy.full({ mustCreate: true }) });
    }
    expect(() => on.app.synthYaml()).not.toThrow();
    expect(() => off.app.synthYaml()).toThrow('must-create-unenforced');
  });
});

describe('the providers covered', () => {
  test('are all the built-in ones in an app that uses none', () => {
    const covered = groups(setUp().app);
    expect(covered).toHaveLength(16);
    expect(covered).toEqual(
      expect.arrayContaining([
        'aws.upbound.io/v1beta1',
        'kubernetes.m.crossplane.io/v1alpha1',
        'mysql.sql.m.crossplane.io/v1alpha1',
      ]),
    );
  });

  test.each<[string[], string[]]>([
    [['gcp'], ['gcp.m.upbound.io/v1beta1', 'gcp.upbound.io/v1beta1']],
    [['vault.m.upbound.io/v1beta1'], ['vault.m.upbound.io/v1beta1']],
    [['helm.crossplane.io/v1alpha1'], ['helm.crossplane.io/v1beta1']],
  ])('are those named by %j', (providers, expected) => {
    expect(groups(setUp({ providers }).app)).toEqual(expected);
  });

  test('are those named together with those used', () => {
    const { app, chart } = setUp({ providers: ['helm.m.crossplane.io/v1beta1'] });
    bucket(chart);
    expect(groups(app)).toEqual(['aws.m.upbound.io/v1beta1', 'helm.m.crossplane.io/v1beta1']);
  });

  test('may be namespaced without the mark, outside the two usual domains', () => {
    expect(names(setUp({ providers: ['example.io/v1'] }).app)).toContain('namespace.example.io');
    expect(names(setUp({ providers: ['vault.upbound.io/v1beta1'] }).app)).toEqual([
      'credentials.providerconfig.vault.upbound.io',
      'must-create',
    ]);
  });

  test.each<[string, any, string[]]>([
    [
      'a resource',
      { apiVersion: 'helm.m.crossplane.io/v1beta1', kind: 'Release', spec: { forProvider: { chart: {} } } },
      ['helm.m.crossplane.io/v1beta1'],
    ],
    [
      'a config',
      { apiVersion: 'vault.m.upbound.io/v1alpha2', kind: 'ClusterProviderConfig', spec: {} },
      ['vault.m.upbound.io/v1alpha2'],
    ],
    [
      'a package',
      {
        apiVersion: 'pkg.crossplane.io/v1',
        kind: 'Provider',
        spec: { package: 'xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2.6.0' },
      },
      ['aws.m.upbound.io/v1beta1', 'aws.upbound.io/v1beta1'],
    ],
  ])('include that of %s from another library, made before or after', (_, manifest, expected) => {
    const after = setUp();
    new ApiObject(after.chart, 'foreign', manifest);
    const before = new Chart(Testing.app(), 'before');
    new ApiObject(before, 'foreign', manifest);
    new Guardrails(before, 'guardrails');
    expect([groups(after.app), groups(App.of(before))]).toEqual([expected, expected]);
  });

  test('include an unknown provider whose config is only referred to', () => {
    const { app, chart } = setUp();
    const providerConfig = ProviderConfig.fromAttributes({
      apiVersion: 'vault.m.upbound.io/v1beta1',
      name: 'main',
      scope: ProviderConfigScope.CLUSTER,
    });
    bucket(chart, 'kv.vault.m.upbound.io/v1alpha1', { providerConfig });
    expect(groups(app)).toEqual(['vault.m.upbound.io/v1beta1']);
    expect(warnings()).toEqual([]);
  });

  test('leave out, with one warning, an unknown provider whose config version cannot be known', () => {
    const { app, chart } = setUp();
    bucket(chart, 'kv.vault.m.upbound.io/v1alpha1');
    expect([names(app), names(app)]).toEqual([['must-create'], ['must-create']]);
    expect(warnings()).toEqual([
      expect.stringMatching(
        /do not cover kv\.vault\.m\.upbound\.io.*add the apiVersion of its ProviderConfig to providers/,
      ),
    ]);
  });

  test.each([
    ['kubernetes.m.crossplane.io/v1alpha1', 'shared', [undefined, 'orders']],
    ['kubernetes.m.crossplane.io/v1alpha1', 'orders', [undefined]],
  ])(
    'get a binding for a config of %s that reads a Secret in %s, if that is another namespace',
    (apiVersion, namespace, expected) => {
      const { app, chart } = setUp();
      const credentials = { source: 'Secret', secretRef: { name: 'login', namespace, key: 'key' } };
      for (const id of ['a', 'b']) {
        new ApiObject(chart, id, { apiVersion, kind: 'ProviderConfig', spec: { credentials } });
      }
      const ours = bindings(app).filter(({ spec }) => spec.policyName.includes('credentials.providerconfig'));
      expect(ours.map(({ spec }) => spec.paramRef.namespace)).toEqual(expected);
    },
  );
});

describe('misuse', () => {
  test.each<[any, string]>([
    [{ mustCreate: false, namespaces: false, credentials: false }, 'would protect nothing'],
    [{ namespace: false }, 'has no option "namespace"'],
    [{ credentials: 'false' }, 'use true or false'],
    [{ providers: 'aws' }, 'pass a list'],
    [{ providers: ['AWS'] }, 'write one of aws, azure, gcp, helm, kubernetes, sql'],
    [{ providers: ['vault.upbound.io'] }, "the apiVersion of the provider's ProviderConfig"],
    [{ providers: ["a.io' || true/v1"] }, 'would not be guarded'],
    [{ providers: [undefined] }, 'would not be guarded'],
    [{ providers: ['s3.aws.m.upbound.io/v1beta1'] }, 'write "aws"'],
  ])('%j throws', (props, message) => {
    expect(() => setUp(props)).toThrow(message);
  });

  test('guards that would cover nothing fail synth', () => {
    expect(() => setUp({ providers: [] }).app.synthYaml()).toThrow(
      'Guardrails at guardrails/guardrails: providers is empty',
    );
  });
});

describe('resources that are no ApiObject of their own', () => {
  const GCP = 'gcp.m.upbound.io/v1beta1';
  const database = { apiVersion: 'platform.example.org/v1', kind: 'Database' };

  test('the items of a List are covered', () => {
    const { app, chart } = setUp();
    bucket(chart);
    const item = {
      apiVersion: `storage.${GCP}`,
      kind: 'Bucket',
      metadata: { name: 'logs', namespace: 'orders' },
      spec: { forProvider: { location: 'EU' } },
    };
    new ApiObject(chart, 'first', { apiVersion: 'v1', kind: 'List', items: [item] });
    new ApiObject(chart, 'second', { apiVersion: 'v1', kind: 'List', items: [] });
    expect(groups(app)).toEqual(['aws.m.upbound.io/v1beta1', GCP]);
  });

  test.each([
    ['a CrossplaneObject', (chart) => new CrossplaneObject(chart, 'db', database)],
    [
      'a foreign composite',
      (chart) => new ApiObject(chart, 'db', { ...database, spec: { crossplane: { compositionRef: { name: 'gcp' } } } }),
    ],
    [
      'a Composition',
      (chart) => new ApiObject(chart, 'db', { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition' }),
    ],
  ])('what %s composes may be of any provider', (_, compose) => {
    const { app, chart } = setUp();
    bucket(chart);
    new ApiObject(chart, 'certificate', { apiVersion: 'cert-manager.io/v1', kind: 'Certificate', spec: {} });
    expect(groups(app)).not.toContain(GCP);
    compose(chart);
    expect(groups(app)).toContain(GCP);
  });

  test('naming the providers says which ones composites use', () => {
    const { app, chart } = setUp({ providers: ['aws'] });
    new CrossplaneObject(chart, 'db', database);
    expect(groups(app)).toEqual(['aws.m.upbound.io/v1beta1', 'aws.upbound.io/v1beta1']);
  });
});

describe('the guard over Usages', () => {
  const kindsOf = (app: App) =>
    (loadAll(app.synthYaml()) as any[]).filter((each) => each?.metadata.name === OVER_USAGES).map(({ kind }) => kind);

  test('comes with the namespace guard, whatever the providers', () => {
    expect(kindsOf(setUp({ providers: ['vault.upbound.io/v1beta1'] }).app)).toEqual([
      'ValidatingAdmissionPolicy',
      'ValidatingAdmissionPolicyBinding',
    ]);
    expect(kindsOf(setUp({ namespaces: false }).app)).toEqual([]);
  });

  test('is left out for Crossplane 1.20, which lacks the kind', () => {
    const { app } = setUp();
    Defaults.of(app).apply({ legacyUsages: true });
    expect(kindsOf(app)).toEqual([]);
  });
});
