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
  [tier, null, 'give it a value, or remove the field'],
  [{ ...tier, default: 'Standard' }, null, undefined],
  [{ ...tier, nullable: true }, null, undefined],
  [{ type: 'array', items: { ...tier, nullable: true } }, [null], undefined],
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

test('an empty value in a map is like an empty field, but metadata may have one', () => {
  const map = { type: 'object', additionalProperties: text };
  expect(validate(crd(map), queue({ a: null }, { metadata: { name: 'a', labels: null } }))).toEqual([
    'invalid-value spec.a: give it a value, or remove the field',
  ]);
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

test.each<[object, unknown, unknown]>([
  [{ type: 'string', pattern: '^[[:alpha:]]+$' }, 'abc', 'a1'],
  [{ type: 'string', pattern: '^(a+)+$' }, 'aaa', `${'a'.repeat(100)}!`],
  [{ type: 'string', format: 'date-time' }, '2030-01-31T12:00:00+02:00', '2030-01-31'],
  [{ type: 'string', format: 'cidr' }, '10.0.0.0/16', '10.0.0.0/33'],
  [{ type: 'string', format: 'ipv4' }, '10.0.0.1', '10.0.0.256'],
  [{ type: 'string', format: 'byte' }, 'YQ==', 'a b!'],
  [{ type: 'integer', format: 'int32' }, 2 ** 31 - 1, 2 ** 31],
])('%j accepts %j and not %j', (schema, right, wrong) => {
  const definition = crd(mapping({ a: schema }));
  expect(validate(definition, queue({ a: right }))).toEqual([]);
  expect(validate(definition, queue({ a: wrong }))).toEqual([expect.stringMatching(/^invalid-value spec\.a: /)]);
});

test('the entries of a set must differ, and a name must be a DNS name', () => {
  const set = { 'type': 'array', 'items': text, 'x-kubernetes-list-type': 'set' };
  expect(validate(crd(set), queue(['a', 'b', 'a'], { metadata: { name: 'Orders' } }))).toEqual([
    'invalid-value metadata.name: write a name of lowercase letters, digits, dashes and dots',
    'invalid-value spec[2]: remove one of the two',
  ]);
});

describe('a CEL rule', () => {
  const fields = {
    'min': { type: 'integer', default: 1 },
    'max': { type: 'integer' },
    'ratio': { type: 'number' },
    'name': text,
    'namespace': text,
    'x-y': text,
  };
  const judge = (rule, spec) =>
    validate(crd(mapping(fields, { 'x-kubernetes-validations': [{ rule }] })), queue(spec)).length;

  test.each([
    ['self.min + 1 <= self.max', { max: 2 }, { max: 1 }],
    ['self.ratio * 2.0 < 3.0', { ratio: 1 }, { ratio: 2 }],
    ["self.name.matches('^[[:alpha:]]+$')", { name: 'a' }, { name: '1' }],
    ["self.name != 'matches('", { name: 'a' }, { name: 'matches(' }],
    ['has(self.__namespace__)', { namespace: 'a' }, {}],
    ['has(self.x__dash__y)', { 'x-y': 'a' }, {}],
  ])('%s', (rule, right, wrong) => {
    expect([judge(rule, right), judge(rule, wrong)]).toEqual([0, 1]);
  });

  test.each([
    ['has a function that only Kubernetes has', 'isCIDR(self.name)', { name: 'a' }],
    ['does not parse', 'self.(', {}],
    ['reads a placeholder', "self.name == 'a'", { name: '${NAME}' }],
    ['reads a value that only the cluster knows', "self.name == 'a'", { name: '$(unknown.name)' }],
    ['needs the old value', 'self != oldSelf', {}],
  ])('says nothing if it %s', (_, rule, spec) => {
    expect(judge(rule, spec)).toBe(0);
  });
});
