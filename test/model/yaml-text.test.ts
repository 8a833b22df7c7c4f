import { Yaml } from 'cdk8s';
import fc from 'fast-check';
import { load } from 'js-yaml';
import { ODD_TEXTS } from './odd-texts';
import { KUBECTL_SCHEMA } from '../../src/model/kubectl-schema';
import { yamlOf } from '../../src/model/yaml-text';

const textsOf = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(''));
const documentsOf = (text: fc.Arbitrary<string>, key = text) => {
  const leaf = fc.oneof(text, text, text, fc.integer(), fc.boolean(), fc.constantFrom(null, 0.5, 1e21, 1e-7));
  const map = <T>(value: fc.Arbitrary<T>) => fc.dictionary(key, value, { maxKeys: 3, noNullPrototype: true });
  const list = <T>(value: fc.Arbitrary<T>) => fc.array(value, { maxLength: 3 });
  return map(fc.oneof(leaf, list(fc.oneof(leaf, list(leaf), map(leaf))), map(fc.oneof(leaf, list(leaf)))));
};

test.each([
  ['0o17', '"0o17"'],
  ['0O17', '"0O17"'],
  ['0X1F', '"0X1F"'],
  ['0B11', '"0B11"'],
  ['0b-1', '"0b-1"'],
  ['-_1', '"-_1"'],
  ['1e_3', '"1e_3"'],
  ['yes', '"yes"'],
  ['2012-10-17', '"2012-10-17"'],
  ['10.0.0.1', '10.0.0.1'],
  ['{"a": 1}', `'{"a": 1}'`],
  ['a\u2028b', '"a\\Lb"'],
  ['a\u2029b\nc', '"a\\Pb\\nc"'],
  ['a\u0085b', '"a\\Nb"'],
  ['a\u007fb', '"a\\x7Fb"'],
  ['\ufeffa', '"\\uFEFFa"'],
  ['\ta\nb', '"\\ta\\nb"'],
  ['a:\n\tb\n', '|\n  a:\n  \tb'],
  ['a\n\n', '|+\n  a\n'],
])('%j is written as %s', (text, written) => {
  expect(yamlOf({ key: text })).toBe(`key: ${written}\n`);
});

test('an integer of any size keeps its digits', () => {
  expect(yamlOf({ id: 12345678901234567891n })).toBe('id: 12345678901234567891\n');
});

test('every value is read back as it was', () => {
  const texts = textsOf(...ODD_TEXTS);
  // The reader takes such a key for indentation that was copied from a web page.
  const keys = texts.filter((text) => !text.startsWith('\u00a0'));
  fc.assert(
    fc.property(documentsOf(texts, keys), (value) => {
      expect(load(yamlOf(value), { schema: KUBECTL_SCHEMA })).toEqual(value);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('ordinary manifests get the very text that cdk8s writes', () => {
  const pieces = [
    'yes',
    'on',
    'n',
    'null',
    '2012-10-17',
    'T10:00:00Z',
    '0x',
    'é',
    '😀',
    ...' 0179aeF.:-+/#"\'{}[],*&!|>%@?~\\',
  ];
  const line = textsOf(...pieces);
  const lines = fc.tuple(line, line, fc.constantFrom('', '\n', '\n\n')).map(([a, b, end]) => `a${a}\n${b}b${end}`);
  const keys = fc.oneof(
    fc.constantFrom('name', 'y', '80', 'acme.io/tier', 'on'),
    line.map((text) => `k${text}`),
  );
  fc.assert(
    fc.property(documentsOf(fc.oneof(line, line, lines), keys), (value) => {
      expect(yamlOf(value)).toBe(Yaml.stringify(value));
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect(yamlOf(undefined)).toBe(Yaml.stringify(undefined));
});

test('an instance of a class is written as cdk8s writes it', () => {
  class Port {
    port = 80;
  }
  const value = { ports: [new Port()], size: { toJSON: () => '1Gi' }, sizes: [{ toJSON: () => ({ most: 2 }) }] };
  expect(yamlOf(value)).toBe('ports:\n  - port: 80\nsize: 1Gi\nsizes:\n  - most: 2\n');
  expect(yamlOf(value)).toBe(Yaml.stringify(value));
});
