import { call, composite, Given, ready } from './request';
import { ENVIRONMENT_KEY } from '../../../src/render/function';
import { legacyResourcesInput, patchAndTransform } from '../../../src/render/functions/patch-and-transform';
import { isUnknown, unknownValue } from '../../../src/render/unknown';

const BUCKET = { apiVersion: 's3.aws.upbound.io/v1beta1', kind: 'Bucket' };
const UNKNOWN = unknownValue('bucket.id');

const run = (input: object, given?: Given) =>
  call(patchAndTransform, { apiVersion: 'pt.fn.crossplane.io/v1beta1', kind: 'Resources', ...input }, given);
const runLegacy = (spec: any, given?: Given) => call(patchAndTransform, legacyResourcesInput(spec), given);
const bucket = (patches: object[], spec: object = {}) => ({
  resources: [{ name: 'bucket', base: { ...BUCKET, spec }, patches }],
});
const specOf = (response: any) => response.desired.resources.bucket.resource.spec;
const string = (type: string, fields: object) => ({ type: 'string', string: { type, ...fields } });
const convert = (toType: string, format?: string) => ({ type: 'convert', convert: { toType, format } });
const transform = (value: unknown, transforms: object[], runner = run) =>
  runner(bucket([{ fromFieldPath: 'spec.value', transforms }]), { xr: composite({ value }) });

describe('transforms', () => {
  test.each<[unknown, object[], unknown]>([
    ['eu', [{ type: 'map', map: { eu: { zones: 3 } } }], { zones: 3 }],
    ['AB', [{ type: 'match', match: { patterns: [{ type: 'regexp', regexp: '(?i)^[[:lower:]]+$', result: 1 }] } }], 1],
    ['x', [{ type: 'match', match: { patterns: [{ type: 'literal', literal: 'y', result: 1 }] } }], null],
    [1.5, [{ type: 'math', math: { type: 'Multiply', multiply: 3 } }], 4.5],
    [10.9, [{ type: 'math', math: { type: 'ClampMax', clampMax: 10 } }], 10.9],
    [3, [string('Format', { fmt: '%d GB' })], '%!d(float64=3) GB'],
    [3, [convert('int64'), string('Format', { fmt: '%03d GB' })], '003 GB'],
    [2.5, [string('Format', { fmt: '%.0f' })], '2'],
    [10_000_000, [string('Format', { fmt: '%v' })], '1e+07'],
    ['a', [string('Format', { fmt: '%s-%s' })], 'a-%!s(MISSING)'],
    ['a', [string('Format', { fmt: 'fixed' })], 'fixed%!(EXTRA string=a)'],
    ['a', [string('Format', { fmt: '%[1]s/%[1]q' })], 'a/"a"'],
    [{ b: '<', a: [1] }, [string('Convert', { convert: 'ToJson' })], '{"a":[1],"b":"\\u003c"}'],
    ['Wikipedia', [string('Convert', { convert: 'ToAdler32' })], '300286872'],
    ['arn:aws:iam::42:role', [string('Regexp', { regexp: { match: '::(?P<account>\\d+)', group: 1 } })], '42'],
    [['a', 'b'], [string('Join', { join: { separator: ', ' } })], 'a, b,'],
    ['1.5Gi', [convert('float64', 'quantity')], 1610612736],
    [2, [convert('bool')], false],
  ])('%j through %j is %j', (value, transforms, expected) => {
    expect(specOf(transform(value, transforms)).value).toEqual(expected);
  });

  const failing = [
    { type: 'map', map: { eu: 1 } },
    { type: 'math', math: { type: 'Multiply', multiply: 2 } },
    string('Regexp', { regexp: { match: '^\\d+$' } }),
    string('Join', { join: { separator: ',' } }),
    string('Convert', { convert: 'FromBase64' }),
    convert('int64'),
  ];

  test.each(failing)('%j is fatal for a wrong value, and gives an unknown for an unknown or a placeholder', (step) => {
    expect(transform('us-1', [step])).toMatchObject({
      status: 'fatal',
      resource: 'bucket',
      path: ['resources', 0, 'patches', 0],
    });
    expect(isUnknown(specOf(transform(UNKNOWN, [step])).value)).toBe(true);
    expect(isUnknown(specOf(transform('${REGION}', [step])).value)).toBe(true);
    expect(transform(UNKNOWN, [step])).toEqual(transform(UNKNOWN, [step]));
  });

  test('a format keeps an unknown readable, whatever its verb', () => {
    expect(specOf(transform(UNKNOWN, [string('Format', { fmt: 'port %d' })])).value).toBe(`port ${UNKNOWN}`);
  });

  test('a map names the value that it lacks', () => {
    expect(transform('us', [failing[0]])).toMatchObject({
      missingMapKey: 'us',
      message:
        'the patch of "bucket" to spec.value (resources[0].patches[0]) fails: the map transform has no entry for "us" (it has eu)',
    });
  });
});

describe('patches', () => {
  test.each([
    ['Replace', { a: 'new', list: [2] }],
    ['MergeObjects', { a: 'old', b: 'old', list: [1] }],
    ['MergeObjectsAppendArrays', { a: 'old', b: 'old', list: [1, 2] }],
    ['ForceMergeObjects', { a: 'new', b: 'old', list: [2] }],
  ])('the policy %s', (toFieldPath, expected) => {
    const input = bucket([{ fromFieldPath: 'spec.tags', policy: { toFieldPath } }], {
      tags: { a: 'old', b: 'old', list: [1] },
    });
    expect(specOf(run(input, { xr: composite({ tags: { a: 'new', list: [2] } }) })).tags).toEqual(expected);
  });

  test('a wildcard changes the fields that exist, and is fatal if there are none', () => {
    const patches = [{ fromFieldPath: 'metadata.name', toFieldPath: 'spec.rules[*].id' }];
    expect(specOf(run(bucket(patches, { rules: [{ id: '' }, {}] })))).toEqual({ rules: [{ id: 'shop' }, {}] });
    expect(run(bucket(patches)).status).toBe('fatal');
  });

  test('a PatchSet is applied in its place', () => {
    const patchSets = [{ name: 'common', patches: [{ fromFieldPath: 'kind', toFieldPath: 'spec[a.b][1]' }] }];
    const input = bucket([{ type: 'PatchSet', patchSetName: 'common' }]);
    expect(specOf(run({ ...input, patchSets }))).toEqual({ 'a.b': [null, 'XApp'] });
    expect(run(input).message).toBe('resources[0].patches[0].patchSetName is "common", but no PatchSet has that name');
  });

  test('a Required patch without a source withholds a new resource, and keeps one that exists', () => {
    const input = bucket([{ fromFieldPath: 'status.id', policy: { fromFieldPath: 'Required' } }]);
    expect(run(input)).toMatchObject({
      desired: { composite: { ready: false } },
      withheld: { bucket: { failed: false } },
    });
    expect(run(input).desired.resources).toEqual({});
    expect(run(input, { observed: { bucket: ready(BUCKET) } }).desired.resources.bucket.ready).toBe(true);
  });

  test('values pass from an observed resource to the composite, and through the environment', () => {
    const response = run(
      {
        environment: { patches: [{ fromFieldPath: 'metadata.name', toFieldPath: 'app' }] },
        ...bucket([
          { type: 'ToCompositeFieldPath', fromFieldPath: 'status.id' },
          { type: 'FromEnvironmentFieldPath', fromFieldPath: 'app', toFieldPath: 'spec.app' },
        ]),
      },
      { observed: { bucket: ready(BUCKET, { id: 'b-1' }) } },
    );
    expect(response.desired.composite.resource.status).toEqual({ id: 'b-1' });
    expect([specOf(response).app, response.context[ENVIRONMENT_KEY].app]).toEqual(['shop', 'shop']);
  });

  test('a field named __proto__ is an ordinary field', () => {
    const response = run(bucket([{ fromFieldPath: 'kind', toFieldPath: 'spec.__proto__.polluted' }]));
    expect(JSON.stringify(specOf(response))).toBe('{"__proto__":{"polluted":"XApp"}}');
    expect(({} as any).polluted).toBeUndefined();
  });

  test.each<[object, string]>([
    [
      { fromFieldPath: 'a', policy: { mergeOptions: {} } },
      'policy.mergeOptions is not a field that the function knows',
    ],
    [{ fromFieldPath: 3 }, 'fromFieldPath must be a string, but is a number'],
    [{ fromFieldPath: 'a', transforms: [{ type: 'string', string: { fmt: '%s' } }] }, 'string.type is missing'],
    [{ fromFieldPath: 'a', transforms: [string('Regexp', { regexp: { match: '(?=a)' } })] }, 'that Go accepts'],
    [{ fromFieldPath: 'spec..a' }, 'is not a valid field path'],
  ])('%j is refused', (patch, message) => {
    expect(run(bucket([patch]))).toMatchObject({ status: 'fatal', message: expect.stringContaining(message) });
  });
});

test.each<[object, boolean]>([
  [{ type: 'None' }, true],
  [{ type: 'NonEmpty', fieldPath: 'status.missing' }, false],
  [{ type: 'MatchString', fieldPath: 'status.phase', matchString: 'Up' }, true],
  [{ type: 'MatchString', fieldPath: 'status.phase', matchString: 'Down' }, false],
  [{ type: 'MatchString', fieldPath: 'status.id', matchString: 'any' }, true],
  [{ type: 'MatchCondition', matchCondition: { type: 'Healthy', status: 'True' } }, false],
])('the readiness check %j gives %s', (check, expected) => {
  const input = { resources: [{ name: 'bucket', base: BUCKET, readinessChecks: [check] }] };
  const observed = { bucket: ready(BUCKET, { phase: 'Up', id: UNKNOWN }) };
  expect(run(input, { observed }).desired.resources.bucket.ready ?? false).toBe(expected);
});

test('connection details become a Secret only for a composite of Crossplane v2', () => {
  const input = {
    resources: [
      { name: 'bucket', base: BUCKET, connectionDetails: [{ name: 'port', type: 'FromValue', value: '80' }] },
    ],
  };
  const observed = { bucket: ready(BUCKET) };
  expect(Object.keys(run(input, { observed }).desired.resources)).toEqual(['bucket']);
  expect(
    run(input, { observed, xr: composite({ crossplane: {} }) }).desired.resources['shop-connection-secret'].resource,
  ).toMatchObject({
    metadata: { name: 'shop-connection' },
    data: { port: 'ODA=' },
  });
});

describe('legacy mode', () => {
  test('has defaults, integers and a Join that leaves nothing over', () => {
    expect(specOf(transform(3, [{ type: 'string', string: { fmt: '%d GB' } }], runLegacy)).value).toBe('3 GB');
    expect(specOf(transform(['a', 'b'], [string('Join', { join: { separator: ', ' } })], runLegacy)).value).toBe(
      'a, b',
    );
  });

  test('merges by mergeOptions, and drops unknown fields', () => {
    const patch = { fromFieldPath: 'spec.tags', policy: { mergeOptions: { keepMapValues: true } }, comment: 'x' };
    const response = runLegacy(bucket([patch], { tags: { a: 'old' } }), {
      xr: composite({ tags: { a: 'new', b: 'new' } }),
    });
    expect(specOf(response).tags).toEqual({ a: 'old', b: 'new' });
  });

  test("names a template by its position, and ignores the base's name", () => {
    const response = runLegacy({ resources: [{ base: { ...BUCKET, metadata: { name: 'fixed' } } }] });
    expect(response.desired.resources['resource-0'].resource).toEqual({ ...BUCKET, metadata: {} });
  });

  test('patches a base whose metadata is null, which the function refuses', () => {
    const input = {
      resources: [
        { name: 'bucket', base: { ...BUCKET, metadata: null }, patches: [{ fromFieldPath: 'metadata.name' }] },
      ],
    };
    expect(runLegacy(input).desired.resources.bucket.resource.metadata).toEqual({ name: 'shop' });
    expect(run(input).status).toBe('fatal');
  });

  test('withholds only the resource whose patch fails', () => {
    const { resources } = bucket([{ fromFieldPath: 'kind', transforms: [{ type: 'map', map: { a: 1 } }] }]);
    const response = runLegacy({ resources: [...resources, { name: 'other', base: BUCKET }] });
    expect(Object.keys(response.desired.resources)).toEqual(['other']);
    expect(response.withheld.bucket).toMatchObject({ failed: true, missingMapKey: 'XApp' });
  });
});
