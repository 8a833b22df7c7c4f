import { load } from 'js-yaml';
import { manifestsIn } from '../../../src/cli/import/documents';

const crdWith = (properties: string, before = '') => `kind: CustomResourceDefinition
spec:
  versions:
  - name: v1
    schema:
      openAPIV3Schema:${before}
        properties:
${properties}
    served: true
`;
const STATUS = '          status:\n            type: object';
const read = (text: string): any => manifestsIn('a.yaml', { text, firstLine: 1 })[0].manifest;

test('the descriptions of a status schema are passed over, and what follows it is read', () => {
  const [version] = read(
    crdWith(`${STATUS}\n\n            description: unread\n          zone:\n            type: string`),
  ).spec.versions;
  expect(version.served).toBe(true);
  expect(version.schema.openAPIV3Schema.properties).toEqual({ status: { type: 'object' }, zone: { type: 'string' } });
});

test('the fields of atProvider are kept, even those named description and conditions', () => {
  const status = `${STATUS}
            properties:
              atProvider:
                properties:
                  description:
                    description: |-
                      Two

                      paragraphs.
                    type: string
                  conditions:
                    type: string
              conditions:
                type: array`;
  const [version] = read(crdWith(status)).spec.versions;
  expect(version.schema.openAPIV3Schema.properties.status.properties).toEqual({
    atProvider: { properties: { description: { type: 'string' }, conditions: { type: 'string' } } },
  });
});

test.each([
  ['in a description', crdWith(STATUS, '\n        description: |\n          status:\n            ready')],
  [
    'as a field of the spec',
    crdWith('          spec: { properties: {\n          status:\n            { type: string }\n          } }'),
  ],
  [
    'with an anchor that is used later',
    crdWith('          status:\n            type: &type object\n          zone:\n            type: *type'),
  ],
  ['with an outdented comment', crdWith(`${STATUS}\n# a note\n            description: kept`)],
])('nothing is lost of a status %s', (_, text) => {
  expect(read(text)).toEqual(
    load(text.replace('{\n          status:', '{ status:').replace('\n          } }', ' } }')),
  );
});

test('a fault below a status is reported at its own line', () => {
  expect(() => read(crdWith(`${STATUS}\n            title: a\n          zone: *none`))).toThrow(/^a\.yaml:11: /);
});

const specWith = (...lines: string[]) =>
  crdWith(
    ['spec:', '  properties:', '    forProvider:', '      properties:', ...lines.map((line) => `        ${line}`)]
      .map((line) => `          ${line}`)
      .join('\n'),
  );

test.each([
  ['plain fields', specWith('name:', '  type: string', 'items:', '  type: array')],
  ['a text that ends its field', specWith('name:', '  description: |', '    One', '', '    Two', 'zone: {}')],
  ['a comment between fields', specWith('name: {}', '# a note', 'zone: {}')],
  ['an alias of another field', specWith('name: &text', '  type: string', 'zone: *text')],
  ['a mapping in braces', specWith('{ name: {},', 'zone: {} }')],
  ['a list at the indentation of its key', specWith('name:', '- a', 'zone: {}')],
  ['fields that are indented further', specWith('  name: {}', '  zone: {}')],
  ['a field named __proto__', specWith('__proto__:', '  type: string')],
])('the parameters are read as they are written, with %s', (_, text) => {
  expect(JSON.stringify(read(text))).toBe(JSON.stringify(load(text)));
});

test('a parameter that is given twice is refused at its own line', () => {
  expect(() => read(specWith('name: { type: string }', 'name: { type: number }'))).toThrow(
    /^a\.yaml:13: a key is given twice/,
  );
});
