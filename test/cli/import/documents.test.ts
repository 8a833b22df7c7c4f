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
