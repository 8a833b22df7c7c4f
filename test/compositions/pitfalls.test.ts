// Code that a user would write in good faith, and that must either work or say why it cannot.
import { ApiObject, Chart } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import { Construct } from 'constructs';
import { bucket, findingsOf, platform, reporting, role, synthesize, thing } from './fixtures';
import {
  AwsProviderConfig,
  Checks,
  CompositeApi,
  Composition,
  Condition,
  Defaults,
  Guardrails,
  ManagementPolicy,
} from '../../src';
import { runChecks } from '../../src/check/run-checks';
import { modelOf } from '../fixtures';

const ORPHAN = ManagementPolicy.full({ orphan: true });
const entriesOf = (api, values = {}) => Object.keys(api.reconcile(values).resources);

function warningsOf(app): string {
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
  try {
    app.synthYaml();
    return warn.mock.calls.join('\n');
  } finally {
    warn.mockRestore();
  }
}

describe('protect', () => {
  test('stops an edit of the code that removes the resource together with its protection', () => {
    const composedBy = (isProtected) => {
      const { api, aws } = platform();
      const data = bucket(aws, 'data');
      if (isProtected) {
        data.protect('receipts');
      }
      return api.reconcile({}).resources;
    };
    expect(platform().api.render({}, composedBy(false))).toEqual([]);
    expect(() => platform().api.render({}, composedBy(true))).toThrow('data is protected');
  });

  test('goes with its own resource when two have one name under opposite conditions', () => {
    const { api, aws } = platform();
    const legacy = api.spec.flag('legacy').toCondition();
    const props = { metadata: { name: aws.compositeName } };
    bucket(aws.when(legacy), 'old', props);
    bucket(aws.when(legacy.negate()), 'new', props).protect('receipts');
    expect(entriesOf(api, { legacy: false })).toEqual(['new', 'protect-new', 'protect-new-composite']);
  });

  test("cannot be switched off through a composite's labels", () => {
    const { api, aws } = platform();
    const labels = api.spec.textMap('labels').value;
    bucket(aws, 'data', { metadata: { labels } });
    new ApiObject(aws, 'plain', { apiVersion: 'v1', kind: 'ConfigMap', metadata: { labels } });
    const given = { 'team': 'kiln', 'crossplane.io/in-use': 'no', 'cdk8s-crossplane/must-create': 'no' };
    expect(api.render({ labels: given }).map(({ metadata }) => metadata.labels)).toEqual([
      { 'team': 'kiln', 'cdk8s-crossplane/provider-config': 'default' },
      { team: 'kiln' },
    ]);
  });
});

test('a Usage that is dropped with its user stays until that user is gone, and no longer', () => {
  const { api, aws } = platform();
  const [served, cached] = [api.spec.flag('served'), api.spec.flag('cached')];
  thing(aws.when(served), 'server').uses(thing(aws.when(cached), 'cache'));
  const { resources } = api.reconcile({ served: true, cached: true });
  const { server: _server, ...withoutServer } = resources;
  const left = (values, observed) => api.reconcile({ cached: false, ...values }, observed).resources;

  const usage = resources['server-uses-cache'];
  expect(left({ served: false }, resources)).toEqual({
    'server-uses-cache': expect.objectContaining({ spec: usage.spec }),
  });
  expect(left({ served: false }, withoutServer)).toEqual({});
  expect(Object.keys(left({ served: true }, resources))).toEqual(['server']);
});

describe.each([
  ['managementPolicy', { managementPolicy: ORPHAN }],
  ['provider config', { providerConfigs: [AwsProviderConfig.fromName('production')] }],
])('a %s in the Defaults around a composite', (setting, defaults) => {
  const WARNING = `the ${setting} in the Defaults around a composite does not apply`;

  test.each([
    ['orders', true],
    ['app', false],
  ])('set on %s is reported as not applying: %s', (scope, warns) => {
    const parts = platform();
    bucket(parts.aws, 'data');
    parts.api.create(parts.orders, 'orders');
    Defaults.of(parts[scope]).apply(defaults);
    expect(warningsOf(parts.app).includes(WARNING)).toBe(warns);
  });

  test('is reported for a nested composite too', () => {
    const { app, aws, chart } = platform();
    const inner = new CompositeApi(chart, 'disk', { group: 'acme.io', kind: 'Disk' });
    bucket(new Composition(inner, 'aws'), 'data');
    inner.create(aws, 'disk');
    Defaults.of(aws).apply(defaults);
    expect(warningsOf(app)).toContain(WARNING);
  });
});

describe('names', () => {
  test('of the bindings and network policies of cdk8s-plus do not depend on where the code is', () => {
    const define = (place) => {
      const { api, aws } = platform();
      const scope = place(aws);
      const [account, other] = ['account', 'other'].map((id) => new kplus.ServiceAccount(scope, id));
      new kplus.Role(scope, 'reader').bind(account, other);
      const [web, db] = ['web', 'db'].map(
        (id) => new kplus.Deployment(scope, id, { containers: [{ image: id, portNumber: 80 }] }),
      );
      web.connections.allowTo(db);
      return entriesOf(api).filter((entry) => entry.includes('-'));
    };
    const expected = ['reader-role-binding-account-other', 'web-allow-egress-db', 'web-allow-ingress-db'];
    expect(define((aws) => aws)).toEqual(expected);
    expect(define((aws) => new Construct(aws, 'Moved'))).toEqual(expected);
  });

  test('never come from the scope that when returns', () => {
    const { api, aws } = platform();
    const scope = aws.when(api.spec.flag('flag'));
    bucket(scope, 'Default');
    bucket(scope, 'logs');
    expect(entriesOf(api, { flag: true })).toEqual(['default', 'logs']);
  });

  test('from a plain Chart would be shared by all composites', () => {
    const { app, aws } = platform();
    new kplus.ConfigMap(new Chart(aws, 'part'), 'settings');
    expect(() => synthesize(app)).toThrow('gives it one name for all composites');
  });

  test.each<[string, (name: string) => object]>([
    ['metadata.name', (name) => ({ metadata: { name } })],
    ['externalName', (externalName) => ({ externalName })],
    ['writeConnectionSecretToRef', (name) => ({ writeConnectionSecretToRef: { name } })],
  ])('in a loop need the item: %s', (prop, propsFor) => {
    const define = (nameIn) => {
      const { app, api, aws } = platform();
      const each = aws.forEach(api.spec.textList('dumps'));
      bucket(each, 'dump', propsFor(nameIn(each)));
      return () => synthesize(app);
    };
    expect(define((each) => each.compositeName)).toThrow(`${prop} is the same for every item of spec.dumps`);
    expect(define((each) => `${each.compositeName}-${each.item}`)).not.toThrow();
  });

  test('of a resource that may not exist are reported where they are used', () => {
    const define = (scopeOf) => {
      const { app, api, aws } = platform();
      const flag = api.spec.flag('flag');
      thing(scopeOf(aws, flag), 'server', { networkRef: thing(aws.when(flag), 'network') });
      return warningsOf(app);
    };
    expect(define((aws) => aws)).toContain('which exists only under a condition');
    expect(define((aws, flag) => aws.when(flag))).toBe('');
  });
});

describe('values stay data', () => {
  const ATTACK = '", "Action": "*';
  const textOf = (define, values = {}) => {
    const { api, aws } = platform();
    const fields = { text: api.spec.text('text'), flag: api.spec.flag('flag'), map: api.spec.textMap('map') };
    thing(aws, 'main', { text: define(fields) });
    return api.render({ text: ATTACK, flag: true, map: { a: '"' }, ...values })[0].spec.forProvider.text;
  };

  test('in JSON that is written by hand', () => {
    const text = textOf((fields) => `{"on": ${fields.flag.value}, "name": "${fields.text.value}"}`);
    expect(JSON.parse(text)).toEqual({ on: true, name: ATTACK });
  });

  test('in JSON inside JSON', () => {
    const text = textOf((fields) =>
      JSON.stringify({ inner: JSON.stringify([fields.text.value]), map: fields.map.value }),
    );
    expect(JSON.parse(text)).toEqual({ inner: JSON.stringify([ATTACK]), map: { a: '"' } });
  });

  test('a flag or a reported number becomes a text where only a text fits', () => {
    const { api, aws } = platform();
    const flag = api.spec.flag('flag');
    const texts = {
      a: `${flag.value}`,
      b: `${flag.toCondition().negate().value}`,
      c: thing(aws, 'db').observed('port'),
    };
    new kplus.ConfigMap(aws, 'settings', { data: texts });
    new kplus.Pod(aws, 'pod', { containers: [{ image: 'a', envVariables: { A: kplus.EnvValue.fromValue(texts.a) } }] });
    thing(aws, 'tagged', { tags: texts, mode: flag.valueAsText, enabled: flag.value });

    const { settings, pod, tagged } = api.reconcile({ flag: true }, { db: reporting({ port: 80 }) }).resources;
    const expected = { a: 'true', b: 'false', c: '80' };
    expect([settings.data, pod.spec.containers[0].env]).toEqual([expected, [{ name: 'A', value: 'true' }]]);
    expect(tagged.spec.forProvider).toEqual({ tags: expected, mode: 'true', enabled: true });
  });
});

test('a reported map can be read whole, spread or by key, and is kept when it disappears', () => {
  const { api, aws } = platform();
  const source = thing(aws, 'source');
  const tags = source.observedMap('tagsAll');
  thing(aws, 'reader', { all: tags, more: { ...tags, own: 'x' }, team: source.observed('tagsAll["acme.io/team"]') });
  const all = { 'acme.io/team': 'kiln' };
  const { reader } = api.reconcile({}, { source: reporting({ tagsAll: all }) }).resources;
  expect(reader.spec.forProvider).toEqual({ all, more: { ...all, own: 'x' }, team: 'kiln' });
  expect(api.reconcile({}, { reader }).resources.reader).toEqual(reader);
  expect(entriesOf(api)).toEqual(['source']);
});

describe('correct code is not refused', () => {
  test('a status is read under a narrower condition, or in the other branch of a pick', () => {
    const { api, aws } = platform();
    const [a, b] = [api.spec.flag('a').toCondition(), api.spec.flag('b')];
    const [wide, other] = [thing(aws.when(Condition.anyOf([a, b])), 'wide'), thing(aws.when(a.negate()), 'other')];
    thing(aws, 'reader', { id: a.pick(wide.observed('id'), other.observed('id')) });
    const observed = { wide: reporting({ id: 'w' }), other: reporting({ id: 'o' }) };
    const idFor = (value) => api.reconcile({ a: value, b: false }, observed).resources.reader.spec.forProvider.id;
    expect([idFor(true), idFor(false)]).toEqual(['w', 'o']);
  });

  test('a word has the letters of a token', () => {
    const { app, api, aws } = platform();
    thing(aws, 'expToken', { expToken: api.spec.text('expToken').value });
    expect(findingsOf(app)).toEqual([]);
  });

  test('a list in the status has a required key, as the API server demands', () => {
    const { api } = platform();
    api.status.groupList('nodes', 'name');
    const { status } = api.definition.toJson().spec.versions[0].schema.openAPIV3Schema.properties;
    expect([status.required, status.properties.nodes.items.required]).toEqual([undefined, ['name']]);
  });
});

describe('a fault in a branch', () => {
  function define(values) {
    const { app, api, aws, orders } = platform();
    const [a, b] = [api.spec.flag('a', { defaultValue: false }), api.spec.flag('b', { defaultValue: false })];
    const size = api.spec.integer('size', { defaultValue: 1 });
    role(aws.when(Condition.allOf([a, b.toCondition().negate(), size.isGreaterThan(5)])), 'worker');
    api.create(orders, 'orders', values);
    return { app, aws };
  }

  test('is one error if a composite of the app takes it, and a warning if none does', () => {
    expect(findingsOf(define({ a: true, size: 6 }).app)).toEqual(['error required-parameter']);
    expect(warningsOf(define({}).app)).toMatch(/warning required-parameter: .*when .*spec.size is not the default/);
  });

  test('can be acknowledged, and check agrees', () => {
    const { app, aws } = define({});
    Checks.of(aws).acknowledge({ rule: 'required-parameter', reason: 'a webhook sets it' });
    const { findings } = runChecks(modelOf(synthesize(app)));
    expect([findingsOf(app), findings.filter(({ severity }) => severity !== 'note')]).toEqual([[], []]);
  });
});

test('a finding has words for the values of a sample', () => {
  const { app, aws, chart } = platform();
  bucket(aws, 'data').protect('receipts');
  expect(warningsOf(app)).toContain('when Namespace <namespace> is deleted');
  new Guardrails(chart, 'guardrails');
  expect(findingsOf(app)).toEqual([]);
});
