import { crd, mapping, queue, text, validate } from './validate';

const open = { 'x-kubernetes-preserve-unknown-fields': true };
const embedded = mapping({ spec: { type: 'object', ...open } }, { 'x-kubernetes-embedded-resource': true });

test.each<[string, object, unknown, string[]]>([
  [
    'a misspelling',
    mapping({ matchLabels: text }),
    { matchLabel: 'a' },
    ['spec.matchLabel: did you mean matchLabels?'],
  ],
  [
    'a field in a list',
    mapping({ rule: { type: 'array', items: mapping({ id: text }) } }),
    { rule: [{}, { other: 1 }] },
    ['spec.rule[1].other: remove the field; the fields here are id'],
  ],
  [
    'a field under a map',
    { type: 'object', additionalProperties: mapping({ id: text }) },
    { 'a/b~': { ID: 'x' } },
    ['spec.a/b~.ID: did you mean id?'],
  ],
  [
    'a name that objects inherit',
    mapping({ id: text }),
    { constructor: 1 },
    ['spec.constructor: remove the field; the fields here are id'],
  ],
  [
    'a closed mapping inside an open one',
    mapping({ a: mapping({ id: text }) }, open),
    { a: { Id: 'x' }, b: 1 },
    ['spec.a.Id: did you mean id?'],
  ],
  ['preserved fields', { type: 'object', ...open }, { anything: { at: 'all' } }, []],
  ['a value without a type', mapping({ values: open }), { values: [1, { a: 2 }] }, []],
  ['additionalProperties: true', { type: 'object', additionalProperties: true }, { a: { b: 1 } }, []],
  ['an embedded resource', embedded, { apiVersion: 'v1', kind: 'A', metadata: { name: 'a' }, spec: { b: 1 } }, []],
  ['a key that is filled in later', mapping({ id: text }), { '${FIELD}': 1 }, []],
])('%s', (_, schema, spec, expected) => {
  expect(validate(crd(schema), queue(spec))).toEqual(expected.map((finding) => `unknown-field ${finding}`));
});

test('metadata is checked, and what the server writes is accepted', () => {
  const metadata = { name: 'a', uid: 'u', creationTimestamp: null, managedFields: [{}], annotation: {} };
  expect(validate(crd(mapping({})), queue({}, { metadata, status: { atProvider: 1 } }))).toEqual([
    'unknown-field metadata.annotation: did you mean annotations?',
  ]);
});

test('a field that only a later object uses is checked too', () => {
  const definition = crd(mapping({ a: mapping({ id: text }) }));
  expect(validate(definition, queue({}), queue({ a: { idd: 'x' } }, { metadata: { name: 'second' } }))).toEqual([
    'unknown-field spec.a.idd: did you mean id?',
  ]);
});

test('fields with rules of their own are left to those', () => {
  const definition = crd(
    mapping({ forProvider: mapping({}), managementPolicies: { type: 'array' }, providerConfigRef: mapping({}) }),
  );
  expect(
    validate(
      definition,
      queue({
        forProvider: {},
        orphan: true,
        managementPolicies: 'x',
        deletionPolicy: 'Orphan',
        providerConfigRef: 'x',
      }),
    ),
  ).toEqual([]);
});

test.each([
  ['v2', { crossplane: { compositionRef: { name: 'a' } } }, { compositionRef: { name: 'a' } }],
  [
    'v1',
    { compositionRef: { name: 'a' }, writeConnectionSecretToRef: { name: 'a', namespace: 'b' } },
    { crossplane: {} },
  ],
])('a composite of a %s XRD has the fields that Crossplane adds', (version, added, misplaced) => {
  const { scope: _, ...spec } = crd(mapping({})).spec;
  const xrd = { apiVersion: `apiextensions.crossplane.io/${version}`, kind: 'CompositeResourceDefinition', spec };
  expect(validate(xrd, queue(added))).toEqual([]);
  expect(validate(xrd, queue(misplaced))).toEqual([
    expect.stringContaining(`unknown-field spec.${Object.keys(misplaced)[0]}:`),
  ]);
});
