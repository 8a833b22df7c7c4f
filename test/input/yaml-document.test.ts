import { parseDocument } from '../../src/input/yaml-document';

const parse = (text: string) => parseDocument('f.yaml', { text, firstLine: 1 }).value;

// The expected values are what kubectl 1.32 gives.
test.each<[string, unknown]>([
  ['y', true],
  ['N', false],
  ['yes', true],
  ['Off', false],
  ['oN', 'oN'],
  ['"yes"', 'yes'],
  ['~', null],
  ['Null', null],
  ['0755', 493],
  ['0o17', 15],
  ['089', 89],
  ['0_8', 8],
  ['0x1F', 31],
  ['0X1f', 31],
  ['-0b11', -3],
  ['1_000', 1000],
  ['+1', 1],
  ['012345678901', 12345678901],
  ['1e3', 1000],
  ['12e03', 12000],
  ['.5', 0.5],
  ['5.', 5],
  ['8.0', 8],
  ['_1', '_1'],
  ['._5', '._5'],
  ['1e', '1e'],
  ['0x', '0x'],
  ['1e999', '1e999'],
  ['.', '.'],
  ['e5', 'e5'],
  ['=', '='],
  ['1.2.3', '1.2.3'],
  ['1:30', '1:30'],
  ['2012-10-17', '2012-10-17'],
  ['2001-12-14T21:59:43Z', '2001-12-14T21:59:43Z'],
  ['<<', '<<'],
  ['[<<]', ['<<']],
  ['!Ref x', 'x'],
  ['!foo 12', '12'],
  ['!foo {a: 1}', { a: 1 }],
  ['!foo [1]', [1]],
  ['!!binary aGk=', 'hi'],
  ['!!str 1', '1'],
  ['!!timestamp 2012-10-17', '2012-10-17'],
  ['{n: 1}', { false: 1 }],
  ['${REGION}', '${REGION}'],
])('%s means %j', (written, value) => {
  expect(parse(`v: ${written}`)).toEqual({ v: value });
});

test.each<[string, string, unknown]>([
  ['a later key replaces a merged one', 'b: {<<: *a, x: 2}', { x: 2, z: 1 }],
  ['a merge replaces an earlier key', 'b: {x: 2, <<: *a}', { x: 1, z: 1 }],
  ['the first of several merges wins', 'b: {<<: [{x: 3}, *a]}', { x: 3, z: 1 }],
  ['a quoted << is a key', 'b: {"<<": 1}', { '<<': 1 }],
  ['a key may be repeated with the same value', 'b: {x: [1], x: [1]}', { x: [1] }],
  [
    'a bracket may close in the column of its key',
    'b:\n  c: [\n    1,\n  ]\n  d: {\n"e": 1\n  }',
    { c: [1], d: { e: 1 } },
  ],
  ['quoted text may continue in any column', 'b:\n  c: "one\ntwo"', { c: 'one two' }],
])('%s', (_, text, b) => {
  expect(parse(`a: &a {x: 1, z: 1}\n${text}\n`)).toEqual({ a: { x: 1, z: 1 }, b });
});

test.each<[string, (items: string[]) => string]>([
  ['one item to a line', (items) => `[\n${items.join(',\n')}\n]`],
  ['comments and empty lines between them', (items) => `[\n${items.join(',\n\n# note\n')}]`],
  [
    'every other line indented',
    (items) => `[\n${items.map((item, at) => (at % 2 ? `    ${item}` : item)).join(',\n')}\n]`,
  ],
])('a long list may stand in column 0, with %s', (_, write) => {
  const items = Array.from({ length: 20_000 }, (_item, at) => `item-${at}`);
  const text = `spec:\n  a: ${write(items)}\n  b: |\n    text\n  c:\n  - d: ${write(items)}\ne: ${write(items)}\n`;
  expect(parse(text)).toEqual({ spec: { a: items, b: 'text\n', c: [{ d: items }] }, e: items });
});

test('hundreds of lists may each continue in column 0', () => {
  const keys = Array.from({ length: 700 }, (_, at) => `k${at}`);
  const text = keys.map((key) => `${key}: [\n{\n"a": 1\n},\n2\n]\n`).join('');
  expect(parse(text)).toEqual(Object.fromEntries(keys.map((key) => [key, [{ a: 1 }, 2]])));
});

test('__proto__ is a key like any other', () => {
  const value = parse('a: &a {__proto__: {polluted: 1}}\nb: {<<: *a}') as { b: object };
  expect(Object.keys(value.b)).toEqual(['__proto__']);
  expect('polluted' in value.b).toBe(false);
});

const laughs = Array.from({ length: 30 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`).join('\n');
const tower = Array.from({ length: 300 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}]`).join('\n');

test.each([
  ['a conflicting key', 'a:\n  b: 1\n  b: 2', /^f.yaml:3: a key is given twice with different values.*remove one$/],
  ['a forgotten separator', 'kind: A\nkind: B', /^f.yaml:2: .*put --- between/],
  ['a no-break space after a key', 'a:\u00a0x\nb: 1', /^f.yaml:2: .*no-break space/],
  ['no-break spaces after every key', 'a:\u00a0x\nb:\u00a01', /^f.yaml:1: .*no-break space/],
  ['no-break spaces as indentation', 'a:\n\u00a0\u00a0b: 1', /^f.yaml:2: .*no-break space/],
  ['a Markdown fence', '```yaml\na: 1\n```', /^f.yaml:1: .*Markdown fence/],
  ['a comment in JSON', '{\n  // why\n  "a": 1\n}', /^f.yaml:\d: .*no \/\/ or/],
  ['a comment above JSON', '// why\n{\n  "a": 1\n}', /no \/\/ or/],
  ['a tab', 'a:\n\tb: 1', /^f.yaml:2: invalid YAML: tab/],
  ['an open quote', 'a: 1\nb: "x\nc: 1\nd: 2\n', /^f.yaml:3: .*quote above this line is not closed/],
  ['an open bracket', 'a: [1\nb: 1\n', /^f.yaml:2: .*not closed/],
  ['a fault after an outdented bracket', 'a: [\n]\nb: 1\nc: 2\n  d: 3\n', /^f.yaml:5: invalid YAML/],
  ['a circular alias', 'a: &a [*a]', /^f.yaml:1: .*refers to the value that holds it/],
  ['exponential aliases', `a0: &a0 x\n${laughs}`, /over the limit: aliases expand to more than 5000000 values/],
  ['nesting through aliases', `a0: &a0 x\n${tower}`, /over the limit: aliases nest values more than 200 deep/],
  ['deep nesting', '['.repeat(100_000), /over the limit: values nest more than 200 deep/],
  ['an endless list', `[${'1,'.repeat(5_000_001)}]`, /over the limit: one document/],
])('refuses %s', (_, text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test.each([
  '*hunter2',
  '!hunter2!x',
  '!!int hunter2',
  '!hunter2%zz x',
  '!<hunter2 ^> x',
  '"hunter2',
  '"\\qhunter2"',
  '@hunter2',
  'hunter2: x',
  '{hunter2',
])('an error in the value %s does not quote it', (password) => {
  const read = () => parse(`stringData:\n  password: ${password}\n`);
  expect(read).toThrow(/^f.yaml:\d: invalid YAML/);
  expect(read).not.toThrow(/hunter2/);
});
