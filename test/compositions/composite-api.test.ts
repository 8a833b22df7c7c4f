import { Chart } from 'cdk8s';
import { findingsOf, platform, synthesize, thing } from './fixtures';
import { CompositeApi, Composition, Delivery, TemplatingFunction } from '../../src';

const xrdOf = (app) => synthesize(app).find(({ kind }) => kind === 'CompositeResourceDefinition');
const schemaOf = (app) => xrdOf(app).spec.versions[0].schema.openAPIV3Schema.properties;

test('the XRD has every type of field, with its options', () => {
  const { app, api, aws } = platform();
  api.spec.text('region', { description: 'Where', immutable: true, pattern: '^eu-', minLength: 4, maxLength: 20 });
  api.spec.choice('size', ['small', 'large'], { defaultValue: 'small' });
  api.spec.integer('storageGb', { minimum: 20, maximum: 90, defaultValue: 20 });
  api.spec.number('ratio', { optional: true });
  api.spec.flag('replica', { defaultValue: false });
  aws.forEach(api.spec.textList('dumps', { defaultValue: [], maxItems: 3, pattern: '^[a-z]+$' }));
  api.spec.integerList('ports', { optional: true });
  api.spec.textMap('tags', { defaultValue: {} });
  api.spec.group('network').text('cidr', { defaultValue: '10.0.0.0/16' });
  api.spec.group('restore', { optional: true }).text('namespace', { immutable: true });
  api.spec.groupList('users', 'name', { optional: true }).fields.flag('admin', { defaultValue: false });
  api.status.group('endpoint').text('host');

  const immutable = (path) => ({
    'x-kubernetes-validations': [{ rule: 'self == oldSelf', message: `${path} is immutable` }],
  });
  const presence = (root) => `(has(${root}.restore) && has(${root}.restore.__namespace__))`;
  expect(schemaOf(app)).toEqual({
    spec: {
      'type': 'object',
      'required': ['region'],
      'x-kubernetes-validations': [
        { rule: `${presence('self')} == ${presence('oldSelf')}`, message: 'spec.restore.namespace is immutable' },
      ],
      'properties': {
        region: {
          type: 'string',
          description: 'Where',
          pattern: '^eu-',
          minLength: 4,
          maxLength: 20,
          ...immutable('spec.region'),
        },
        size: { type: 'string', enum: ['small', 'large'], default: 'small' },
        storageGb: { type: 'integer', minimum: 20, maximum: 90, default: 20 },
        ratio: { type: 'number' },
        replica: { type: 'boolean', default: false },
        dumps: {
          'type': 'array',
          'default': [],
          'maxItems': 3,
          'items': { type: 'string', pattern: '^[a-z]+$' },
          'x-kubernetes-list-type': 'set',
        },
        ports: { type: 'array', items: { type: 'integer' } },
        tags: { type: 'object', default: {}, additionalProperties: { type: 'string' } },
        network: { type: 'object', default: {}, properties: { cidr: { type: 'string', default: '10.0.0.0/16' } } },
        restore: {
          type: 'object',
          required: ['namespace'],
          properties: { namespace: { type: 'string', ...immutable('spec.restore.namespace') } },
        },
        users: {
          'type': 'array',
          'x-kubernetes-list-type': 'map',
          'x-kubernetes-list-map-keys': ['name'],
          'items': {
            type: 'object',
            required: ['name'],
            properties: { name: { type: 'string' }, admin: { type: 'boolean', default: false } },
          },
        },
      },
    },
    status: { type: 'object', properties: { endpoint: { type: 'object', properties: { host: { type: 'string' } } } } },
  });
});

test('the XRD has its scope, columns, versions and default Composition', () => {
  const { app, api } = platform({ kind: 'Registry', namespaced: false, version: 'v1' });
  new Composition(api, 'gcp', { isDefault: true });
  api.addColumn('HOST', api.status.text('host'));
  api.addVersion('v1beta1', { deprecationWarning: 'Use v1.' });

  const additionalPrinterColumns = [{ name: 'HOST', type: 'string', jsonPath: '.status.host' }];
  expect(xrdOf(app)).toMatchObject({
    metadata: { name: 'registries.acme.io' },
    spec: {
      scope: 'Cluster',
      names: { kind: 'Registry', plural: 'registries' },
      defaultCompositionRef: { name: 'gcp.registries.acme.io' },
      versions: [
        { name: 'v1', served: true, referenceable: true, additionalPrinterColumns },
        { name: 'v1beta1', served: true, referenceable: false, deprecated: true, deprecationWarning: 'Use v1.' },
      ],
    },
  });
  expect(xrdOf(platform().app).spec.scope).toBe('Namespaced');
});

test.each([
  [({ api }) => api.spec.text('a-b'), 'use letters and digits'],
  [({ api }) => api.spec.text('crossplane'), "Crossplane's own field"],
  [({ api }) => [api.spec.text('a'), api.spec.flag('a')], 'exists already'],
  [({ api }) => api.spec.text('a', { default: 'x' }), 'has no option "default"'],
  [({ api }) => api.spec.text('a', { pattern: '(?=x)' }), "use Go's syntax"],
  [({ api }) => api.spec.integer('a', { minimum: 2, maximum: 1 }), 'no value is within'],
  [({ api }) => api.spec.integer('a', { minimum: 2, defaultValue: 1 }), 'the default of spec.a is 1: use at least 2'],
  [({ api }) => api.spec.choice('a', ['x', 'y']).pick({ x: '1' }), 'has no value for "y"'],
  [({ api }) => api.spec.choice('a', ['x']).isEqualTo('z'), 'could never be true'],
  [({ api }) => api.spec.groupList('a', 'id').fields.text('b', { immutable: true }), 'make the list immutable'],
  [({ api }) => `${api.spec.text('a')}`, 'write its .value'],
  [({ chart }) => new CompositeApi(chart, 'x', { group: 'acme', kind: 'X' }), 'use a domain name'],
  [({ api }) => ['a', 'b'].map((id) => new Composition(api, id, { isDefault: true })), 'is the default already'],
])('a wrong definition is refused: %#', (define, message) => {
  const parts = platform();
  expect(() => [define(parts), synthesize(parts.app)]).toThrow(message);
});

describe('create', () => {
  function create(values, options?) {
    const { app, api, aws, orders } = platform();
    thing(aws, 'main');
    api.spec.text('region', { pattern: '^eu-' });
    api.spec.choice('size', ['small', 'large'], { defaultValue: 'small' });
    api.spec.integer('storageGb', { minimum: 20, optional: true });
    aws.forEach(api.spec.textList('dumps', { defaultValue: [] }));
    api.spec.group('network').flag('public', { optional: true });
    api.create(orders, 'orders', values, options?.(aws));
    return synthesize(app).find(({ kind }) => kind === 'Store');
  }

  test('writes a composite, and names its Composition on request', () => {
    expect(create({ region: 'eu-west-1' }, (composition) => ({ composition }))).toEqual({
      apiVersion: 'acme.io/v1alpha1',
      kind: 'Store',
      metadata: { name: 'orders', namespace: 'orders' },
      spec: { region: 'eu-west-1', crossplane: { compositionRef: { name: 'aws.stores.acme.io' } } },
    });
  });

  test.each([
    [{ region: undefined }, 'spec.region is required'],
    [{ region: 'us-east-1' }, 'a string that matches ^eu-'],
    [{ size: 'huge' }, 'use one of "small", "large"'],
    [{ storageGb: 5 }, 'use at least 20'],
    [{ storageGb: '20' }, 'use a number'],
    [{ storageGb: 2 ** 53 }, 'lose digits'],
    [{ dumps: ['a', 'a'] }, 'has "a" twice'],
    [{ dumps: [1] }, 'spec.dumps[0] is 1: use a string'],
    [{ network: { public: 'yes' } }, 'use true or false'],
    [{ storageGB: 20 }, 'write storageGb'],
  ])('refuses %j', (values, message) => {
    expect(() => create({ region: 'eu-west-1', ...values })).toThrow(message);
  });
});

describe('the Function', () => {
  const functionsOf = (app) => synthesize(app).filter(({ kind }) => kind === 'Function');
  const calledBy = (app) => synthesize(app).flatMap(({ spec }) => spec?.pipeline?.[0].functionRef.name ?? []);

  test('is pinned, and there once for all APIs', () => {
    const { app } = platform();
    new Composition(new CompositeApi(new Chart(app, 'more'), 'queue', { group: 'acme.io', kind: 'Queue' }), 'aws');
    expect(functionsOf(app).map(({ metadata, spec }) => [metadata.name, spec.package])).toEqual([
      ['function-go-templating', 'xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.12.2'],
    ]);
    expect(findingsOf(app)).toEqual([]);
  });

  test('can be replaced, or left to another app', () => {
    const [own, elsewhere] = [platform(), platform()];
    new TemplatingFunction(own.chart, 'fn', { package: 'acme.io/fn:v0.12.2', metadata: { name: 'mirror' } });
    TemplatingFunction.assumeInstalled(elsewhere.app, 'theirs');
    expect([functionsOf(own.app).map(({ spec }) => spec.package), calledBy(own.app)]).toEqual([
      ['acme.io/fn:v0.12.2'],
      ['mirror'],
    ]);
    expect([functionsOf(elsewhere.app), calledBy(elsewhere.app)]).toEqual([[], ['theirs']]);
    expect(() => new TemplatingFunction(platform().chart, 'fn', { package: 'acme.io/fn:v0.11.0' })).toThrow('v0.12.0');
  });

  function annotationsUnder(engine) {
    const { app, api, aws, orders } = platform();
    Delivery[engine](app);
    thing(aws, 'main');
    api.create(orders, 'orders');
    const manifests = synthesize(app);
    return ['Function', 'Store'].map((wanted) => manifests.find(({ kind }) => kind === wanted).metadata.annotations);
  }

  test.each([
    ['argoCd', 'argocd.argoproj.io/sync-wave', ['-120', '-100']],
    ['flux', 'cdk8s-crossplane/layer', ['foundation', 'resources']],
    ['kubectl', 'cdk8s-crossplane/layer', ['03-providers', '05-resources']],
  ])('comes before the composite under Delivery.%s', (engine, key, places) => {
    expect(annotationsUnder(engine).map((annotations) => annotations[key])).toEqual(places);
  });

  test('comes before the composite under Delivery.kapp', () => {
    const [ofFunction, ofComposite] = annotationsUnder('kapp').map((annotations) => Object.values(annotations));
    expect(ofFunction.filter((group) => ofComposite.includes(`upsert after upserting ${group}`))).toHaveLength(1);
  });
});

test('Helm cannot order the function, so it keeps it, as it does a Provider', () => {
  const { app } = platform();
  Delivery.helm(app);
  const installed = synthesize(app).find(({ kind }) => kind === 'Function');
  expect(installed.metadata.annotations['helm.sh/resource-policy']).toBe('keep');
});
