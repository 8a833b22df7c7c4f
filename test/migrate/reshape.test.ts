import { reshape } from '../../src/migrate/reshape';

const block = (properties) => ({ type: 'object', properties });
const list = (items) => ({ type: 'array', items });
const [text, number, flag] = ['string', 'number', 'boolean'].map((type) => ({ type }));
const reshaped = (value, properties) => reshape(value, block(properties), ['spec']);

test.each([
  [
    'a list of one block',
    { a: [{ b: [{ c: 'x' }] }] },
    { a: block({ b: block({ c: text }) }) },
    { a: { b: { c: 'x' } } },
  ],
  [
    'a block in a real list',
    { a: [{ b: [{}] }, { b: [{}] }] },
    { a: list(block({ b: block({}) })) },
    { a: [{ b: {} }, { b: {} }] },
  ],
  ['a real list of one', { a: [{ c: 'x' }] }, { a: list(block({ c: text })) }, { a: [{ c: 'x' }] }],
  ['an empty list', { a: [] }, { a: block({}) }, {}],
  ['a block that became a list', { a: { c: 'x' } }, { a: list(block({ c: text })) }, { a: [{ c: 'x' }] }],
  ['a map', { a: { k: 1 } }, { a: { type: 'object', additionalProperties: text } }, { a: { k: '1' } }],
  ['free-form data', { a: { k: [{ n: 1 }] } }, { a: { type: 'object' } }, { a: { k: [{ n: 1 }] } }],
  ['texts that became typed', { a: '5', b: 'false' }, { a: number, b: flag }, { a: 5, b: false }],
  ['texts that would lose something', { a: '007', b: '' }, { a: number, b: flag }, { a: '007', b: '' }],
])('%s', (_, value, properties, expected) => {
  expect(reshaped(value, properties)).toEqual({ value: expected, dropped: [], overfull: [] });
});

test('what has no place is reported', () => {
  const { dropped, overfull } = reshaped({ a: [{ gone: 1 }, {}] }, { a: block({ c: text }) });
  expect(dropped.map(({ path }) => path)).toEqual([['spec', 'a', 0, 'gone']]);
  expect(overfull).toEqual([['spec', 'a']]);
});
