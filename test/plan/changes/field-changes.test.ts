import { managed, object, release, secret } from '../../fixtures';
import { composition, planOf, widget, wrapper } from '../fixtures';

const fieldsOf = (before, after) => planOf([before], [after], { checkRules: [], showValues: true }).changes[0].fields;
const withParameters = (forProvider) => widget('a', { forProvider });

test('added, changed and removed fields come in path order', () => {
  expect(
    fieldsOf(
      withParameters({ size: 1, old: false, zones: ['a'] }),
      withParameters({ size: 2, tags: { 'a.b/c': '' }, zones: ['a', 'b'] }),
    ),
  ).toEqual([
    { path: 'spec.forProvider.old', change: 'removed', before: false },
    { path: 'spec.forProvider.size', change: 'changed', before: 1, after: 2 },
    { path: 'spec.forProvider.tags["a.b/c"]', change: 'added', after: '' },
    { path: 'spec.forProvider.zones', change: 'changed', before: ['a'], after: ['a', 'b'] },
  ]);
});

test('an item put at the head of a list leaves the others unchanged', () => {
  expect(
    fieldsOf(
      withParameters({ rule: [{ id: 'b' }, { id: 'c' }] }),
      withParameters({ rule: [{ id: 'a' }, { id: 'b' }, { id: 'c' }] }),
    ),
  ).toEqual([{ path: 'spec.forProvider.rule[0].id', change: 'added', after: 'a' }]);
});

test('a list of one block is that block in a newer version', () => {
  const newer = { ...withParameters({ scaling: { size: 2 } }), apiVersion: 'things.acme.crossplane.io/v2' };
  expect(fieldsOf(withParameters({ scaling: [{ size: 1 }] }), newer)?.map(({ path }) => path)).toEqual([
    'apiVersion',
    'spec.forProvider.scaling.size',
  ]);
});

test('an empty list differs from none', () => {
  expect(fieldsOf(widget('a'), widget('a', { managementPolicies: [] }))).toEqual([
    { path: 'spec.managementPolicies', change: 'added', after: [] },
  ]);
});

test('where a Secret is kept is shown', () => {
  const [before, after] = ['x', 'y'].map((name) => withParameters({ passwordSecretRef: { name } }));
  expect(fieldsOf(before, after)).toEqual([
    { path: 'spec.forProvider.passwordSecretRef.name', change: 'changed', before: 'x', after: 'y' },
  ]);
});

describe.each<[string, (value: string) => any]>([
  ['stringData', (value) => secret('ns/s', { stringData: { a: value } })],
  ['data', (value) => secret('ns/s', { data: { a: value } })],
  ['data of the wrong shape', (value) => secret('ns/s', { data: [value] })],
  ['a misspelled data', (value) => secret('ns/s', { stringdata: { a: value } })],
  [
    'last-applied',
    (value) => secret('ns/s', { annotations: { 'kubectl.kubernetes.io/last-applied-configuration': value } }),
  ],
  ['a wrapped Secret', (value) => wrapper('o', secret('ns/s', { data: { a: value } }))],
  ['a wrapped Secret as text', (value) => wrapper('o', `kind: Secret\ndata: {a: ${value}}`)],
  [
    'a Secret among Helm values',
    (value) => release('r', { forProvider: { values: { extra: [secret('ns/s', { data: { a: value } })] } } }),
  ],
  ['a Secret in a Composition', (value) => composition([{ name: 's', base: secret('ns/s', { data: { a: value } }) }])],
  ['a Secret in a template', (value) => composition({ inline: { template: `kind: "Secret"\ndata:\n  a: ${value}` } })],
  [
    'the template of an ExternalSecret',
    (value) =>
      object('external-secrets.io/v1', 'ExternalSecret', 'ns/s', {
        spec: { target: { template: { data: { a: value } } } },
      }),
  ],
  [
    'a password among Helm values',
    (value) => release('r', { forProvider: { values: { auth: { adminPassword: value } } } }),
  ],
  ["a token in Helm's set", (value) => release('r', { forProvider: { set: [{ name: 'api.token', value }] } })],
  [
    'a password in a URL',
    (value) => managed('acme.io/Link', 'l', { forProvider: { url: `postgres://app:${value}@db` } }),
  ],
  [
    'the value of a SecureString',
    (value) =>
      managed('ssm.aws.upbound.io/Parameter', 'p', { forProvider: { type: 'SecureString', insecureValue: value } }),
  ],
  [
    "a Secret's data in Helm's set",
    (value) => release('r', { forProvider: { set: [{ name: 'extra[0].stringData.a', value }] } }),
  ],
  [
    "a patch to a Secret's data",
    (value) =>
      composition([
        { name: 's', patches: [{ toFieldPath: 'stringData.a', transforms: [{ string: { fmt: value } }] }] },
      ]),
  ],
])('%s is hidden even with showValues', (_, build) => {
  const bare = {
    ...build(''),
    metadata: { ...build('').metadata, annotations: undefined },
    data: undefined,
    stringData: undefined,
    stringdata: undefined,
    spec: undefined,
  };

  test.each([
    ['changed', build('hunter2'), build('hunter3')],
    ['added', bare, build('hunter3')],
    ['removed', build('hunter2'), bare],
  ])('when %s', (__, before, after) => {
    const result = planOf([before], [after], { showValues: true });
    expect(result.changes.find(({ composed }) => !composed)?.fields?.some(({ hidden }) => hidden)).toBe(true);
    expect(JSON.stringify(result)).not.toContain('hunter');
  });
});

test('a wrapped Secret that becomes a ConfigMap stays hidden', () => {
  const [before, after] = ['Secret', 'ConfigMap'].map((kind, n) =>
    wrapper('o', object('v1', kind, 'ns/s', { data: { a: `hunter${n}` } })),
  );
  expect(JSON.stringify(planOf([before], [after], { showValues: true }))).not.toContain('hunter');
});
