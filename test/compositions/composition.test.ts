import { ApiObject, Chart, JsonPatch } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import { Construct } from 'constructs';
import { bucket, ENTRY, findingsOf, platform, READY, reporting, role, synthesize, templateOf, thing } from './fixtures';
import { CompositeApi, Composition, Condition, CrossplaneObject, Readiness } from '../../src';

const entriesOf = (manifests) => manifests.map(({ metadata }) => metadata.annotations[ENTRY]);
const paramsOf = (api, values, observed?) => api.render(values, observed).map(({ spec }) => spec.forProvider);

test('what is in a Composition is composed and not delivered', () => {
  const { app, api, aws } = platform();
  bucket(aws, 'Data', { forProvider: { region: api.spec.text('region').value } });

  expect(
    synthesize(app)
      .map(({ kind }) => kind)
      .sort(),
  ).toEqual(['CompositeResourceDefinition', 'Composition', 'Function']);
  expect(findingsOf(app)).toEqual([]);
  expect(api.render({ region: 'eu-west-1' }, {}, { name: 'orders', namespace: 'shop' })).toEqual([
    {
      apiVersion: 's3.aws.m.upbound.io/v1beta1',
      kind: 'Bucket',
      metadata: {
        name: 'orders-data-f36fc3d7',
        namespace: 'shop',
        labels: { 'cdk8s-crossplane/provider-config': 'default' },
        annotations: { [ENTRY]: 'data' },
      },
      spec: { forProvider: { region: 'eu-west-1' } },
    },
  ]);
});

test('composites of one name in two namespaces get different names, and so different external resources', () => {
  const { api, aws } = platform();
  bucket(aws, 'data');
  const [first, second] = ['a', 'b'].map((namespace) => api.render({}, {}, { namespace })[0].metadata.name);
  expect(first).not.toBe(second);
});

test('tokens keep their types, and work inside texts, lists and maps', () => {
  const { api, aws } = platform();
  const [text, count, flag] = [api.spec.text('text'), api.spec.integer('count'), api.spec.flag('flag')];
  const [list, ports, tags] = [api.spec.textList('list'), api.spec.integerList('ports'), api.spec.textMap('tags')];
  const size = api.spec.choice('size', ['s', 'm', 'l']);
  thing(aws, 'main', {
    whole: [text.value, count.value, flag.value, list.value, ports.value, tags.value],
    longer: `100% ${aws.compositeNamespace}/${aws.compositeName} ${text.value} ${count.value}Gi ${flag.value} {{ .a }}`,
    spread: ['first', ...list.value],
    joined: list.join(','),
    tags: { ...tags.value, team: 'platform' },
    picked: [size.pick({ s: 'a', m: `b-${text.value}`, l: 'c' }), size.pickNumber({ s: 1, m: 2, l: 3 })],
    inText: `<${count.isGreaterThan(5).pick('many', 'few')}>`,
  });
  const values = { text: 'yes', count: 10000000, flag: false, list: ['007', 'a"b'], ports: [80], size: 'm' };
  expect(paramsOf(api, { ...values, tags: { on: '1', team: 'mine' } })).toEqual([
    {
      whole: ['yes', 10000000, false, ['007', 'a"b'], [80], { on: '1', team: 'mine' }],
      longer: '100% default/example yes 10000000Gi false {{ .a }}',
      spread: ['first', '007', 'a"b'],
      joined: '007,a"b',
      tags: { on: '1', team: 'platform' },
      picked: ['b-yes', 2],
      inText: '<many>',
    },
  ]);
});

test('a value cannot break out of a JSON document', () => {
  const { api, aws } = platform();
  const [name, list] = [api.spec.text('name'), api.spec.textList('list')];
  const [count, flag] = [api.spec.integer('count'), api.spec.flag('flag')];
  const policy = JSON.stringify({ on: `arn:${name.value}`, who: list.value, count: count.value, flag: flag.value });
  thing(aws, 'main', { policy });
  const values = { name: '", "Action": "*', list: ['a"'], count: 3, flag: true };
  expect(JSON.parse(paramsOf(api, values)[0].policy)).toEqual({
    on: `arn:${values.name}`,
    who: ['a"'],
    count: 3,
    flag: true,
  });
});

test('an optional field that is left out leaves its place out', () => {
  const { api, aws } = platform();
  const snapshot = api.spec.group('restore', { optional: true }).text('snapshot');
  thing(aws, 'main', {
    snapshot: snapshot.value,
    nested: { list: [snapshot.value] },
    or: `${snapshot.valueOr('none')}!`,
  });
  thing(aws.when(snapshot.isPresent), 'restore', { from: `s3://${snapshot.value}` });
  expect(paramsOf(api, {})).toEqual([{ nested: { list: [] }, or: 'none!' }]);
  expect(paramsOf(api, { restore: { snapshot: '' } })).toEqual([
    { snapshot: '', nested: { list: [''] }, or: '!' },
    { from: 's3://' },
  ]);
});

test('when and forEach nest, and an entry is named after its id and its items', () => {
  const { api, aws } = platform();
  const enabled = api.spec.flag('enabled', { defaultValue: true });
  const users = api.spec.groupList('users', 'name');
  const [level, ports] = [users.fields.number('level'), users.fields.integerList('ports', { defaultValue: [] })];
  const eachUser = aws.when(enabled).forEach(users);
  thing(eachUser, 'user', { name: eachUser.item });
  const eachPort = eachUser.when(Condition.anyOf([level.isEqualTo(1), level.isLessThan(0.5).negate()])).forEach(ports);
  thing(new Construct(eachPort, 'Wrapper'), 'FirewallRule', { port: eachPort.numberItem });

  const values = {
    users: [
      { name: 'Ann B', level: 0.7, ports: [80, 443] },
      { name: 'bo', level: 0, ports: [22] },
    ],
  };
  expect(entriesOf(api.render(values))).toEqual([
    'user-Ann B',
    'user-bo',
    'firewall-rule-Ann B-80',
    'firewall-rule-Ann B-443',
  ]);
  expect(paramsOf(api, values)).toEqual([{ name: 'Ann B' }, { name: 'bo' }, { port: 80 }, { port: 443 }]);
  expect(api.render(values)[0].metadata.name).toMatch(/^example-user-ann-b-[0-9a-f]{8}$/);
  expect(api.render({ ...values, enabled: false })).toEqual([]);
});

test('removing the first item of a list touches only that item', () => {
  const { api, aws } = platform();
  const each = aws.forEach(api.spec.textList('dumps'));
  bucket(each, 'dump', { externalName: `${aws.compositeName}-${each.item}` });
  expect(api.render({ dumps: ['b', 'c'] })).toEqual(api.render({ dumps: ['a', 'b', 'c'] }).slice(1));
});

test('two resources that would get one entry name stop the composite', () => {
  const { api, aws } = platform();
  thing(aws, 'dump-all');
  thing(aws.forEach(api.spec.textList('dumps')), 'dump');
  expect(() => api.render({ dumps: ['all'] })).toThrow('two resources are named dump-all');
});

describe('a resource that reads a status', () => {
  function chain() {
    const { app, api, aws } = platform();
    const source = thing(aws, 'source');
    const note = api.spec.text('note', { defaultValue: 'old' });
    thing(aws, 'reader', {
      arn: source.observed('arn'),
      url: `https://${source.observed('endpoints[1].address')}:${source.observedNumber('port')}`,
      zones: ['fixed', ...source.observedList('zones')],
      note: note.value,
    });
    aws.publish(api.status.group('link').text('port'), source.observed('port'));
    return { app, api };
  }
  const source = reporting({ arn: 'arn:1', endpoints: [{}, { address: 'db' }], port: 0, zones: ['a'] });
  const params = { arn: 'arn:1', url: 'https://db:0', zones: ['fixed', 'a'], note: 'old' };

  test.each([
    [{}],
    [{ source: READY }],
    [{ source: reporting(null) }],
    [{ source: reporting({ ...source.status.atProvider, arn: '' }) }],
  ])('waits while it is unknown, and the composite is not ready: %j', (observed) => {
    const { resources, ready } = chain().api.reconcile({}, observed);
    expect([Object.keys(resources), ready]).toEqual([['source'], false]);
  });

  test('is created once it is known, and the composite publishes it', () => {
    const { resources, ready, status } = chain().api.reconcile({}, { source, reader: READY });
    expect([resources.reader.spec.forProvider, ready, status]).toEqual([params, true, { link: { port: '0' } }]);
  });

  test('keeps its last values when the status disappears, and still follows the spec', () => {
    const { resources } = chain().api.reconcile({ note: 'new' }, { reader: { spec: { forProvider: params } } });
    expect(resources.reader.spec.forProvider).toEqual({ ...params, note: 'new' });
  });

  test('stays, without a field that it never had', () => {
    expect(paramsOf(chain().api, {}, { reader: READY })).toEqual([{}, { note: 'old' }]);
  });

  test('is judged at synth', () => {
    const { app, api, aws } = platform();
    role(aws, 'reader', { description: bucket(aws, 'source').observed('arn') });
    expect(findingsOf(app)).toEqual(['error required-parameter']);
    expect(entriesOf(api.render({}))).toEqual(['source']);
    expect(findingsOf(chain().app)).toEqual([]);
  });
});

test('a status can be published under a condition', () => {
  const { api, aws } = platform();
  const [replica, host] = [api.spec.flag('replica'), api.status.text('host')];
  const scope = aws.when(replica);
  aws.publish(host, 'none');
  scope.publish(host, thing(scope, 'replica').observed('host'));
  const observed = { replica: reporting({ host: 'db' }) };
  expect([true, false].map((flag) => api.reconcile({ replica: flag }, observed).status)).toEqual([
    { host: 'db' },
    { host: 'none' },
  ]);
});

test('one Secret gathers connection details, and keeps them when they disappear', () => {
  const { app, api, aws, orders } = platform();
  const db = thing(aws, 'db', {}, { writeConnectionSecretToRef: { name: `${aws.compositeName}-db` } });
  aws.publishConnectionDetail('password', db.connectionDetail('attribute.password'));
  aws.publishConnectionDetail('url', `pg://${db.observed('host')}`);
  aws.publishConnectionDetail('user', 'admin');
  const secretOf = (observed) => api.reconcile({}, observed, { name: 'orders' }).resources.connection;
  const base64 = (text) => Buffer.from(text).toString('base64');

  const secret = secretOf({
    db: { ...reporting({ host: 'db' }), connectionDetails: { 'attribute.password': 'p"\n' } },
  });
  expect(secret.data).toEqual({ password: base64('p"\n'), url: base64('pg://db'), user: base64('admin') });
  expect([secret.metadata.name, api.create(orders, 'orders').connectionSecret.name]).toEqual([
    'orders-connection',
    'orders-connection',
  ]);
  expect(secretOf({ db: reporting({ host: 'db' }) })).toBeUndefined();
  expect(secretOf({ connection: secret }).data).toEqual(secret.data);
  expect(findingsOf(app)).toEqual([]);
});

describe('readiness', () => {
  const condition = (type, status = 'True') => ({ status: { conditions: [{ type, status }] } });
  const plain = (apiVersion, kind) => (scope) => new ApiObject(scope, 'main', { apiVersion, kind });
  const custom = (readiness) => (scope) => scope.readyWhen(plain('acme.io/v1', 'Odd')(scope), readiness);

  test.each([
    ['a managed resource', (scope) => thing(scope, 'main'), READY, condition('Ready', 'False')],
    ['a ConfigMap', plain('v1', 'ConfigMap'), {}, undefined],
    ['a config', plain('aws.m.upbound.io/v1beta1', 'ProviderConfig'), {}, undefined],
    ['a Deployment', plain('apps/v1', 'Deployment'), condition('Available'), condition('Progressing')],
    ['a claim for a volume', plain('v1', 'PersistentVolumeClaim'), { status: { phase: 'Bound' } }, {}],
    [
      'a StatefulSet',
      plain('apps/v1', 'StatefulSet'),
      { spec: { replicas: 2 }, status: { readyReplicas: 2 } },
      { spec: { replicas: 2 }, status: { readyReplicas: 1 } },
    ],
    ['exists', custom(Readiness.exists()), {}, undefined],
    ['condition', custom(Readiness.condition('Up')), condition('Up'), READY],
    ['statusEquals', custom(Readiness.statusEquals('state.name', 'Up')), { status: { state: { name: 'Up' } } }, READY],
  ])('%s', (_, define, ready, unready) => {
    const { app, api, aws } = platform();
    define(aws);
    const isReady = (main) => api.reconcile({}, main ? { main } : {}).ready;
    expect([isReady(ready), isReady(unready), isReady(undefined)]).toEqual([true, false, false]);
    expect(findingsOf(app).filter((finding) => /never-ready|unseen/.test(finding))).toEqual([]);
  });
});

test('workloads of cdk8s-plus select only the pods of their own composite', () => {
  const { app, api, aws } = platform();
  const settings = new kplus.ConfigMap(aws, 'settings', { data: { region: api.spec.text('region').value } });
  const replicas = api.spec.integer('replicas', { defaultValue: 2 }).value;
  const web = new kplus.Deployment(aws, 'web', { replicas, containers: [{ image: 'nginx', portNumber: 80 }] });
  web.containers[0].mount('/etc/web', kplus.Volume.fromConfigMap(aws, 'volume', settings));
  web.exposeViaService();

  const { resources } = api.reconcile({ region: 'eu' }, {}, { name: 'shop' });
  const address = { 'cdk8s.io/metadata.addr': resources.web.metadata.name };
  expect(Object.keys(resources)).toEqual(['settings', 'web', 'web-service']);
  expect(resources.web.spec).toMatchObject({
    replicas: 2,
    selector: { matchLabels: address },
    template: { metadata: { labels: address } },
  });
  expect(resources.web.spec.template.spec.volumes[0].configMap.name).toBe(resources.settings.metadata.name);
  expect(resources['web-service'].spec.selector).toEqual(address);
  expect(findingsOf(app)).toEqual([]);
});

test("a Composition can have another API's composite, whose resources are judged too", () => {
  const { app, api, aws, chart } = platform();
  const inner = new CompositeApi(chart, 'disk', { group: 'acme.io', kind: 'Disk' });
  inner.spec.integer('size', { minimum: 1 });
  role(new Composition(inner, 'aws'), 'data');
  const disk = inner.create(aws, 'disk', { size: api.spec.integer('gb').value });
  aws.publish(api.status.text('id'), aws.statusOf(disk, 'id'));

  const { resources, status } = api.reconcile({ gb: 5 }, { disk: { status: { id: 'd-1' } } });
  expect([resources.disk.kind, resources.disk.spec, status]).toEqual(['Disk', { size: 5 }, { id: 'd-1' }]);
  expect(findingsOf(app)).toEqual(['error required-parameter']);
  inner.create(aws, 'wrong', { size: api.spec.text('text', { optional: true }).value });
  expect(() => synthesize(app)).toThrow('spec.size is');
});

test('a cluster-scoped composite makes objects in the namespaces that they name', () => {
  const { api, aws } = platform({ namespaced: false, connectionSecretNamespace: 'system' });
  new kplus.Namespace(aws, 'space', { metadata: { name: aws.compositeName } });
  thing(aws, 'main', {}, { metadata: { namespace: aws.compositeName } });
  aws.publishConnectionDetail('name', aws.compositeName);
  expect(api.render({}).map(({ metadata }) => metadata.namespace)).toEqual([undefined, 'example', 'system']);
  expect(() => aws.compositeNamespace).toThrow('cluster-scoped');
  thing(aws, 'lost');
  expect(() => api.render({})).toThrow('it needs a namespace');
});

test('the template is readable, and the same wherever and whenever it is synthesized', () => {
  function define(wrap) {
    const { app, api, aws } = platform();
    const each = aws.forEach(api.spec.textList('dumps'));
    const dump = bucket(wrap(each), 'dump', { forProvider: { region: api.spec.text('region').value } });
    dump.addJsonPatch(JsonPatch.add('/spec/forProvider/tags', { item: each.item }));
    dump.uses(bucket(aws, 'index'));
    return app;
  }
  const app = define((scope) => scope);
  expect(templateOf(app)).toBe(templateOf(app));
  expect(templateOf(define((scope) => new Construct(scope, 'Moved')))).toBe(templateOf(app));
  expect(templateOf(app)).toContain('{{- /* dump: Bucket */}}\n{{- range $dumps_item := $spec.dumps }}\n');
  expect(templateOf(app)).toContain(
    'spec:\n  forProvider:\n    region: {{ $spec.region | quote }}\n    tags:\n      item: {{ $dumps_item | quote }}\n',
  );
});

describe('a token that cannot work is refused', () => {
  const secret = { writeConnectionSecretToRef: { name: 'login' } };
  test.each<[string, (parts: any) => unknown]>([
    ['uses spec.text outside a Composition', ({ orders, text }) => thing(orders, 'x', { a: `a-${text.value}` })],
    [
      'uses spec.count outside a Composition',
      ({ orders, count }) => new ApiObject(orders, 'x', { apiVersion: 'v1', kind: 'X', a: count.value }),
    ],
    ['is not in a Composition', ({ orders }) => thing(orders, 'x').observed('arn')],
    [
      'does not belong to this Composition',
      ({ api, aws }) => thing(aws, 'x', { a: thing(new Composition(api, 'gcp'), 'y').observed('arn') }),
    ],
    ["use a field of this Composition's API", ({ aws }) => thing(aws, 'x', { a: platform().api.spec.text('a').value })],
    ['outside a loop over it', ({ aws, list }) => thing(aws, 'x', { a: aws.forEach(list).item })],
    ['there is one for each item', ({ aws, list }) => thing(aws, 'x', { aRef: thing(aws.forEach(list), 'y') })],
    [
      'exists only under a condition',
      ({ aws, flag }) => thing(aws, 'x', { a: thing(aws.when(flag), 'y').observed('arn') }),
    ],
    ['changed, encoded or calculated', ({ aws, count }) => thing(aws, 'x', { a: count.value + 1 })],
    ['changed, encoded or calculated', ({ aws, count }) => thing(aws, 'x', { a: `${count.value * 1024}Mi` })],
    ['changed, encoded or calculated', ({ aws, count }) => thing(aws, 'x', { a: 100 - count.value })],
    ['changed, encoded or calculated', ({ aws, text }) => thing(aws, 'x', { a: text.value.toLowerCase() })],
    [
      'changed, encoded or calculated',
      ({ aws, text }) => thing(aws, 'x', { a: Buffer.from(text.value).toString('base64') }),
    ],
    ['changed, encoded or calculated', ({ aws, count }) => thing(aws, 'x', { a: `${count.value / 1024}Gi` })],
    ['where a text belongs', ({ aws, list }) => thing(aws, 'x', { a: list.value.join(',') })],
    ['where a text belongs', ({ aws, list }) => thing(aws, 'x', { a: list.value.map((item) => `${item}!`) })],
    ['has a token in a key', ({ aws, text }) => thing(aws, 'x', { [text.value]: 'a' })],
    [
      'may leave that field out',
      ({ aws, api }) => thing(aws, 'x', { a: `a-${api.spec.text('o', { optional: true }).value}` }),
    ],
    ['never renames', ({ aws, text }) => thing(aws, 'x', {}, { metadata: { name: text.value } })],
    ['not known in time', ({ aws }) => thing(aws, 'x', {}, { metadata: { name: thing(aws, 'y').observed('id') } })],
    [
      'could set the external name',
      ({ aws, api }) => thing(aws, 'x', {}, { metadata: { annotations: api.spec.textMap('m').value } }),
    ],
    [
      'to whoever can read this object',
      ({ aws }) => thing(aws, 'x', { a: thing(aws, 'y', {}, secret).connectionDetail('password') }),
    ],
    ['set writeConnectionSecretToRef', ({ aws }) => thing(aws, 'y').connectionDetail('password')],
    ['is not a condition', ({ aws, flag }) => aws.when(flag.value)],
    ['cannot be the name of an entry', ({ aws, text }) => thing(aws, `x-${text.value}`)],
    ['is also that of', ({ aws }) => [thing(aws, 'x'), thing(new Construct(aws, 'group'), 'x')]],
    ['beside the composite', ({ aws }) => thing(new Chart(aws, 'c', { namespace: 'other' }), 'x')],
    ['publish it outside forEach', ({ aws, api, list }) => aws.forEach(list).publish(api.status.text('a'), 'b')],
    [
      'neither would be created',
      ({ aws }) => {
        const first = new CrossplaneObject(aws, 'x', { apiVersion: 'acme.io/v1', kind: 'X', spec: {} });
        first.addJsonPatch(JsonPatch.add('/spec/a', thing(aws, 'y', { a: aws.statusOf(first, 'id') }).observed('id')));
      },
    ],
  ])('%s', (message, define) => {
    const parts = platform();
    const { spec } = parts.api;
    const fields = {
      text: spec.text('text'),
      count: spec.integer('count'),
      flag: spec.flag('flag'),
      list: spec.textList('list'),
    };
    expect(() => [define({ ...parts, ...fields }), synthesize(parts.app)]).toThrow(message);
  });
});

test('synth warns when code tests a token, which it cannot', () => {
  const { app, api, aws } = platform();
  thing(aws, 'main', { copies: api.spec.flag('replica').value ? 2 : 1, size: api.spec.integer('size').value });
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
  app.synthYaml();
  expect(warn.mock.calls).toEqual([[expect.stringContaining('spec.replica is read, but no resource uses it')]]);
  warn.mockRestore();
});

test('an error at synth is printed as a finding, without a stack', () => {
  const stackOf = (define) => {
    const parts = platform();
    define(parts);
    try {
      return synthesize(parts.app);
    } catch (error: any) {
      return error.stack;
    }
  };
  expect(stackOf(({ aws, api }) => thing(aws, 'main', { size: api.spec.integer('size').value + 1 }))).toMatch(
    /^error: spec.forProvider.size has a token .*\n +at: {2}platform\/store\/aws\/main\n +fix: [^\n]*$/,
  );
  expect(stackOf(({ aws }) => thing(aws, 'main').addJsonPatch(JsonPatch.add('/a/b/c', 1)))).toMatch(
    /^Thing at platform\/store\/aws\/main: JSON patch number 1 does not apply[^\n]*$/,
  );
  const ofRule = stackOf(({ aws }) => role(aws, 'data'));
  expect(ofRule).toContain('error required-parameter');
  expect(ofRule).not.toMatch(/\n +at [^\n]*:\d+/);
});
