import fc from 'fast-check';
import { readDocuments } from '../../../../src/render/functions/go-templating/documents';
import { decodeWithGo } from '../../../../src/render/functions/go-templating/engine';
import { FatalResult } from '../../../../src/render/functions/results';

const SCALARS = [
  ...'a b yes No on ~ null 1 -0 012 089 0x1f 0o7 0b11 1_000 1e3 .5 1. 1:30 .inf 2001-01-01 = << é 😀 - --- ... ? : a:b a?b'.split(
    ' ',
  ),
  ...[
    '',
    ' ',
    '"a"',
    "'a''b'",
    '"\\/\\n\\x41"',
    '"a',
    'a"',
    '<no value>',
    'a #b',
    'a#b',
    '#',
    'a: b',
    '%!s(<nil>)',
    '@a',
    '`a`',
  ],
  ...[
    '&x a',
    '*x',
    '!!str 1',
    '|',
    '|-',
    '|+',
    '>',
    '>-',
    '|2',
    '{}',
    '[]',
    '{',
    '}',
    '[',
    ']',
    ',',
    'map[a:b]',
    '\t',
    '\r',
    '\u0085',
  ],
];
const scalar = fc.constantFrom(...SCALARS);
const value = fc.oneof(
  { arbitrary: scalar, weight: 4 },
  fc.array(scalar, { maxLength: 2 }).map((items) => `[${items.join(', ')}]`),
  fc.tuple(scalar, scalar).map(([key, item]) => `{${key}: ${item}}`),
  fc.tuple(scalar, scalar).map((parts) => parts.join('')),
);
const key = fc.oneof({ arbitrary: fc.constantFrom('a', 'b', 'c'), weight: 5 }, scalar);
const line = fc
  .tuple(
    fc.constantFrom('', '', '  ', '  ', '    ', ' '),
    fc.constantFrom('K: V', 'K: V', 'K: V', 'K:', '- V', '- K: V', 'V'),
    key,
    value,
  )
  .map(([indent, form, name, text]) => indent + form.replace(/[KV]/g, (part) => (part === 'K' ? name : text)));
const stream = fc
  .tuple(fc.array(line, { minLength: 1, maxLength: 3 }), fc.constantFrom('', '\n', '\n---\nkind: B\n'))
  .map(([lines, end]) => `kind: A\nspec:\n${lines.join('\n')}${end}`);

function ours(text: string) {
  try {
    return JSON.parse(JSON.stringify(readDocuments(text)));
  } catch (error) {
    if (error instanceof FatalResult) {
      return 'refused';
    }
    throw error;
  }
}

function kubernetes(text: string) {
  const decoded = decodeWithGo(text);
  const documents = 'documents' in decoded && decoded.documents.filter((document) => document !== null);
  return documents && documents.every((document: any) => document.kind)
    ? JSON.parse(JSON.stringify(documents))
    : 'refused';
}

test("any output is read as Kubernetes' own decoder reads it", () => {
  fc.assert(
    fc.property(stream, (text) => void expect(ours(text)).toEqual(kubernetes(text))),
    { seed: 1, numRuns: 2000 },
  );
});

test('empty documents are skipped, and a stream of JSON is read', () => {
  expect(readDocuments('---\n# none\n---\nkind: A\n--- # next\n\n---\n{"kind": "B"}')).toEqual([
    { kind: 'A' },
    { kind: 'B' },
  ]);
  expect(readDocuments('{"kind": "A"}\n{"kind": "B"}')).toEqual([{ kind: 'A' }, { kind: 'B' }]);
});

test('an error names the place and does not quote the value', () => {
  expect(() => readDocuments('kind: A\n---\nkind: Secret\npassword: hunter2: x\n')).toThrow(
    new Error(
      "document 2 of the template's output, line 2 (password), is not valid YAML: mapping values are not allowed in this context",
    ),
  );
  expect(() => readDocuments('kind: Secret\npassword: *hunter2\n')).toThrow(/YAML: unknown anchor$/);
});
