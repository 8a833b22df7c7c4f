import { load } from 'js-yaml';
import { hasPlaceholder } from '../../src/model/manifest';
import { containsUnknown, isUnknown, unknownResult, unknownValue } from '../../src/render/unknown';

test.each(['bucket.status.atProvider.arn', 'tags[a b]: {c}', '', 'größe)'])(
  'an unknown labelled %j is a placeholder that needs no quotes in YAML',
  (label) => {
    const value = unknownValue(label);
    expect([isUnknown(`a-${value}`), isUnknown(value.toUpperCase()), hasPlaceholder(value)]).toEqual([
      true,
      true,
      true,
    ]);
    expect(load(`a: ${value}\nb: [${value}]`)).toEqual({ a: value, b: [value] });
  },
);

test('unknowns are equal only when they stand for the same thing', () => {
  expect(unknownValue('a/b')).toBe(unknownValue('a/b'));
  expect(unknownValue('a/b')).not.toBe(unknownValue('a:b'));
  expect(unknownResult('upper', 'a')).toBe(unknownResult('upper', 'a'));
  expect(unknownResult('upper', 'a')).not.toBe(unknownResult('lower', 'a'));
});

test("an unknown is found at any depth, and a user's own placeholder is not one", () => {
  expect(containsUnknown({ a: [{ b: unknownValue('id') }] })).toBe(true);
  expect(containsUnknown({ a: ['$(POD_NAME)', '${REGION}', 3, null] })).toBe(false);
});
