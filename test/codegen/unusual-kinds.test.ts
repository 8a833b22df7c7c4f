import { Secret } from 'cdk8s-plus-28';
import { crd, LEGACY_NET, list, managed, NET, object, ref, referring, requiredRule, selector, text, xrd } from './crds';
import { GeneratedCode } from './generated-code';
import { ManagementPolicy, Secrets } from '../../src';
import { chartIn, findingsOf } from '../resources/helpers';

const TOOLS = 'tools.example.org';
const SIGN_IN = 'signin.m.example.org';
const local = object({ name: text, key: text }, { required: ['name', 'key'] });
const anywhere = object({ name: text, namespace: text, key: text }, { required: ['name', 'key'] });

const strict = crd(TOOLS, 'Strict', object({ note: text }));
strict.spec.versions[0].schema.openAPIV3Schema.required = ['spec'];
const open = crd(TOOLS, 'Open', {});
open.spec.versions[0].schema.openAPIV3Schema = { 'type': 'object', 'x-kubernetes-preserve-unknown-fields': true };

const code = GeneratedCode.of([
  strict,
  open,
  ...['example.ts', 'example.d', 'a.d.io', 'example.test'].map((group) => managed(group, 'Thing')),
  crd(TOOLS, 'Lenient', object({ note: text })),
  crd(TOOLS, 'Mirror', object({ tokenSecretRef: anywhere }), { scope: 'Namespaced' }),
  xrd('v2', 'App', object({ image: text })),
  xrd('v1', 'XQueue', object({ size: text }), { claimNames: { kind: 'Queue', plural: 'queues' } }),
  crd(LEGACY_NET, 'Old', object({ forProvider: object({ note: text }), deletionPolicy: text })),
  crd(
    SIGN_IN,
    'ProviderConfig',
    object({ credentialsSecretRef: local, extra: list(object({ caSecretRef: anywhere })) }),
  ),
  managed(
    NET,
    'Disk',
    { size: { type: 'integer', default: 10 }, zone: text },
    { rules: [requiredRule('size'), requiredRule('zone')] },
  ),
  managed(NET, 'Link', {
    ...referring('errorId', 'Error in faults'),
    sourceRef: object({ ...ref().properties, fieldPath: text }),
    sourceSelector: object({ ...selector.properties, matchExpressions: list(text) }),
  }),
]);
const [tools, platform, legacy, signIn, net] = [TOOLS, 'platform.example.org', LEGACY_NET, SIGN_IN, NET].map((group) =>
  code.load(group),
);

test('they compile, and the types let every field be set', () => {
  const app = code.add(
    'app.ts',
    `
    import type { Chart } from 'cdk8s';
    import { Secrets } from 'cdk8s-crossplane';
    import { Link } from './${NET}';
    import { ProviderConfig } from './${SIGN_IN}';
    import { Mirror, Open } from './${TOOLS}';
    declare const chart: Chart;
    new Link(chart, 'a', { forProvider: { sourceRef: { name: 'a', fieldPath: 'b' }, sourceSelector: { matchExpressions: ['c'] } } });
    new Mirror(chart, 'b', { spec: { tokenSecretRef: { name: 'a', namespace: 'elsewhere', key: 'b' } } });
    new Open(chart, 'd', { spec: { anything: 1 } });
    new ProviderConfig(chart, 'c', { spec: { credentialsSecretRef: { secret: Secrets.fromName('a'), key: 'b' } } });`,
  );
  expect(code.compile(['index.ts', app]).errors).toEqual([]);
});

test('no file is named like a declaration file or a test', () => {
  expect(code.paths.filter((path) => /\.(d|test)\.[^/]*$/.test(path))).toEqual([]);
});

test('an empty spec is written where the API server wants one', () => {
  const classes = [platform.App, platform.XQueue, platform.Queue, tools.Strict, tools.Lenient];
  expect(classes.map((type) => new type(chartIn('shop'), 'a').toJson().spec)).toEqual([{}, {}, {}, {}, undefined]);
});

test('a required parameter with a default may be left out', () => {
  const { message } = findingsOf(new net.Disk(chartIn('shop'), 'a')).find(({ rule }) => rule === 'required-parameter')!;
  expect(message).toContain('lacks forProvider.zone, so');
});

describe('a kind from before management policies', () => {
  const specUnder = (managementPolicy: ManagementPolicy) =>
    new legacy.Old(chartIn('shop'), 'a', { managementPolicy }).toJson().spec;

  test('gets only the fields that it has', () => {
    expect(specUnder(ManagementPolicy.full())).toEqual({ forProvider: {} });
    expect(specUnder(ManagementPolicy.full({ orphan: true }))).toEqual({ forProvider: {}, deletionPolicy: 'Orphan' });
  });

  test('refuses a policy that would not hold', () => {
    for (const policy of [
      ManagementPolicy.observeOnly(),
      ManagementPolicy.paused(),
      ManagementPolicy.full({ lateInitialize: false }),
    ]) {
      expect(() => specUnder(policy)).toThrow(/has no managementPolicies, so .* would be dropped/);
    }
  });
});

describe("a config's Secret field without a namespace", () => {
  test.each(['shop', undefined])('is written without one, in a chart of namespace %s', (namespace) => {
    const chart = chartIn(namespace);
    const secret = new Secret(chart, 'login', { metadata: { name: 'login' } });
    const extra = [{ caSecretRef: { secret: Secrets.fromName('ca', { namespace: 'trust' }), key: 'pem' } }];
    expect(
      new signIn.ProviderConfig(chart, 'a', { spec: { credentialsSecretRef: { secret, key: 'json' }, extra } }).toJson()
        .spec,
    ).toEqual({
      credentialsSecretRef: { name: 'login', key: 'json' },
      extra: [{ caSecretRef: { name: 'ca', namespace: 'trust', key: 'pem' } }],
    });
  });

  test('refuses a Secret from another namespace', () => {
    const credentialsSecretRef = { secret: Secrets.fromName('login', { namespace: 'other' }), key: 'json' };
    expect(() => new signIn.ProviderConfig(chartIn('shop'), 'a', { spec: { credentialsSecretRef } })).toThrow(
      /looks only in "shop"/,
    );
  });
});
