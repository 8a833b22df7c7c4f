// Schemas with values that the API server accepts and refuses. The cluster suite asks the server, and the unit tests ask us.
const text = { type: 'string' };
const pair = (more, b: object = text) => ({ type: 'object', properties: { a: text, b }, ...more });
const [HAS_A, HAS_B] = [{ required: ['a'] }, { required: ['b'] }];
const [A, B, BOTH] = [{ a: 'x' }, { b: 'x' }, { a: 'x', b: 'x' }];
const format = (name) => ({ type: 'string', format: name });

export const SERVER_VERDICTS: [schema: object, accepted: unknown[], refused: unknown[]][] = [
  [pair({ anyOf: [HAS_A, HAS_B] }), [A, B, BOTH], [{}]],
  [pair({ oneOf: [HAS_A, HAS_B] }), [A, B], [{}, BOTH]],
  [pair({ allOf: [HAS_A, HAS_B] }), [BOTH], [A, B]],
  [pair({ not: { required: ['a', 'b'] } }), [{}, A, B], [BOTH]],
  [pair({ oneOf: [HAS_A, HAS_B] }, { ...text, default: 'x' }), [{}, B], [A]],
  [pair({ oneOf: [{ not: { anyOf: [HAS_A, HAS_B] } }, HAS_A, HAS_B] }), [{}, A, B], [BOTH]],
  [pair({ anyOf: [{ properties: { a: { enum: ['off'] } } }, HAS_B] }), [{}, { a: 'off' }, BOTH], [A]],
  [{ type: 'array', items: pair({ oneOf: [HAS_A, HAS_B] }) }, [[], [A, B]], [[A, BOTH]]],
  [{ type: 'object', additionalProperties: { ...text, not: { enum: ['x'] } } }, [{ a: 'y' }], [A]],
  [{ type: 'array', items: text, not: { items: { pattern: '^x' } } }, [['x', 'y']], [['x'], []]],
  [{ type: 'integer', oneOf: [{ maximum: 5 }, { multipleOf: 2 }] }, [3, 8], [4, 7]],
  [{ ...text, anyOf: [{ format: 'ipv4' }, { format: 'ipv6' }] }, ['10.0.0.1', '::1'], ['host']],
  [
    { 'x-kubernetes-int-or-string': true, 'allOf': [{ anyOf: [{ type: 'integer' }, text] }, { maxLength: 2 }] },
    [100, '5%'],
    ['50%'],
  ],

  [format('byte'), ['aGk=', 'aGVsbG8h'], ['not base64!']],
  [format('cidr'), ['10.0.0.0/16', '10.0.0.1/32', 'fd00::/8'], ['10.0.0.0', '10.0.0.0/33', 'x/8']],
  [format('date'), ['2030-01-31'], ['31.01.2030', '2030-13-01']],
  [format('date-time'), ['2030-01-31T12:00:00Z', '2030-01-31t12:00:00.5+01:00'], ['2030-01-31', '2030-01-31 12:00']],
  [format('duration'), ['1h30m', '0', '3 days', '1.5s'], ['soon', '90']],
  [format('email'), ['a@example.org', 'Ann <a@example.org>', 'a@localhost'], ['example.org']],
  [format('hostname'), ['example.org', 'db', 'bücher.example'], ['https://example.org', 'a b']],
  [format('ipv4'), ['10.0.0.1', '010.0.0.1'], ['10.0.0', '::1']],
  [format('ipv6'), ['::1', 'fd00::10.0.0.1'], ['10.0.0.1', 'fd00:::1']],
  [format('mac'), ['00:1a:2b:3c:4d:5e', '001a.2b3c.4d5e'], ['00:1a']],
  [format('uri'), ['https://example.org/a b', '/path', 'arn:aws:s3:::logs'], ['example.org', '']],
  [format('uuid'), ['123e4567-e89b-12d3-a456-426614174000', '123E4567E89B12D3A456426614174000'], ['123e4567']],
  [format('made-up'), ['anything'], []],
];
