import { crd, mapping, queue, text, validate } from './validate';

const intOrString = { 'anyOf': [{ type: 'integer' }, text], 'x-kubernetes-int-or-string': true };
const tier = { type: 'string', enum: ['Standard', 'Premium'] };

test.each<[object, unknown, string | undefined]>([
  [text, 8, 'put it in quotes'],
  [text, true, 'put it in quotes'],
  [{ type: 'integer' }, '7', 'remove the quotes'],
  [{ type: 'integer' }, 1.5, 'make it an integer'],
  [mapping({}), [{}], 'write its one item without the list'],
  [{ type: 'array', items: text }, 'a', 'write it as a list, even of one item'],
  [tier, 'standard', 'did you mean Standard?'],
  [tier, 'Gold', 'use one of Standard, Premium'],
  [tier, 1, 'put it in quotes'],
  [intOrString, true, 'put it in quotes'],
  [{ type: 'integer', minimum: 1 }, 0, 'it must be >= 1'],
  [{ type: 'integer', maximum: 5, exclusiveMaximum: true }, 5, 'it must be < 5'],
  [{ type: 'string', maxLength: 2 }, 'abc', 'it must not have more than 2 characters'],
  [{ type: 'integer', maximum: 5, exclusiveMaximum: false }, 5, undefined],
  [intOrString, 80, undefined],
  [intOrString, '50%', undefined],
  [tier, null, undefined],
  [{ type: 'array', items: { ...tier, nullable: true } }, [null], undefined],
  [{ type: 'object', additionalProperties: text }, { a: null }, undefined],
  [{ type: 'string', pattern: '(?i)^[[:alpha:]]+\\z' }, 'abc', undefined],
  [{ type: 'integer', format: 'int64' }, 2 ** 53, undefined],
  [{ type: 'string', format: 'duration' }, '1h30m', undefined],
  [{ type: 'integer' }, '${SIZE}', undefined],
  [tier, '${TIER:=Standard}', undefined],
  [mapping({}), '${BLOCK}', undefined],
  [{ type: 'boolean' }, 'ENC[AES256_GCM,data:abc,type:bool]', undefined],
])('%j given %j', (schema, value, fix) => {
  expect(validate(crd(mapping({ a: schema })), queue({ a: value }))).toEqual(
    fix ? [`invalid-value spec.a: ${fix}`] : [],
  );
});

test('an empty item of a list is not dropped as an empty field is', () => {
  expect(validate(crd({ type: 'array', items: text }), queue(['a', null]))).toEqual([
    'invalid-value spec[1]: make it a string',
  ]);
});

test('labels and annotations must be strings', () => {
  expect(validate(crd(mapping({})), queue({}, { metadata: { name: 'a', labels: { tier: 1 } } }))).toEqual([
    'invalid-value metadata.labels.tier: put it in quotes',
  ]);
});
