import { SERVER_VERDICTS } from './server-verdicts';
import { crd, mapping, queue, text, validate } from './validate';
import { builtInGroups, builtInKinds } from '../../../src/catalog/built-in';
import { servedCompositeSchema } from '../../../src/catalog/composite-schema';
import { builtInVersions } from '../../../src/catalog/stored/schemas';
import { usesCombinators } from '../../../src/rules/schema/validation/combinators';

const findingsFor = (schema, value) => validate(crd(mapping({ x: schema })), queue({ x: value }));

test.each(SERVER_VERDICTS)('%j', (schema, accepted, refused) => {
  expect(accepted.filter((value) => findingsFor(schema, value).length)).toEqual([]);
  expect(refused.filter((value) => !findingsFor(schema, value).length)).toEqual([]);
});

const either = { ...mapping({ a: text, b: text }), oneOf: [{ required: ['a'] }, { required: ['b'] }] };

test('the fix for a oneOf names its fields', () => {
  expect(findingsFor(either, {})).toEqual(['invalid-value spec.x: set exactly one of a and b']);
});

test('a placeholder may fit any choice, but still counts as set', () => {
  expect(findingsFor({ ...text, oneOf: [{ enum: ['a'] }, { enum: ['b'] }] }, '${X}')).toEqual([]);
  expect(findingsFor({ ...text, not: { pattern: 'X' } }, '${X}')).toEqual([]);
  expect(findingsFor(either, '${X}')).toEqual([]);
  expect(findingsFor(either, { a: '${X}', b: '${Y}' })).toHaveLength(1);
});

test("of the combinators at the top of an XRD's spec, only oneOf is served", () => {
  const spec = { ...either, anyOf: either.oneOf, allOf: either.oneOf, not: either.oneOf[0] };
  const served: any = servedCompositeSchema(mapping({ spec }), 'modern');
  expect(Object.keys(served.properties.spec).sort()).toEqual(['oneOf', 'properties', 'type']);
});

test('no built-in schema has a combinator, since they are not looked for there', () => {
  const kinds = builtInGroups().flatMap((group) => builtInKinds(group).map((kind) => ({ group, kind })));
  expect(kinds.length).toBeGreaterThan(4000);
  expect(kinds.filter((kind) => builtInVersions(kind)?.some(({ schema }) => usesCombinators(schema as any)))).toEqual(
    [],
  );
});
