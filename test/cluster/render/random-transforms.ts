import { Random } from './random';

/** Sample values, by what a transform can do with them. */
export const VALUES = {
  word: ['eu', 'us', 'Asia'],
  text: ['', 'a-b-c', 'Größe ß <&>', ' two\nlines\t"quoted" ', 'arn:aws:iam::42:role/x', '日本語😀', 'İǅ\u00a0\u007f'],
  digits: ['0', '42', '-7', '+3', '007', '9007199254740993'],
  decimal: ['1.5', '1e3', '-.25', '5.', '1e-7', '0x1p-2', '1_000', '0x_1p1'],
  quantity: [
    '500m',
    '1.5Gi',
    '2Ki',
    '1e3',
    '100',
    '0.1',
    '12M',
    '1.25k',
    '-3Mi',
    '7n',
    '0.3Ti',
    '1.0001u',
    '9Ei',
    '1E',
  ],
  truth: ['true', 'False', '1', 'F'],
  base64: ['aGVsbG8=', '', 'w6Q=', 'YQ==\n'],
  json: ['{"a":1,"b":[1.5,null]}', '[1,"x"]', 'null', '{}'],
  number: [0, 1, 3, -12, 2.5, 0.125, 99.995, 1234567, 1e21, 0.00001234, 4294967296],
  flag: [true, false],
  list: [[], ['a', 'b'], [1, 2, 2.5], [{ id: 'x' }, { id: 1 }], [null, true, ['n']]],
  object: [
    {},
    { a: 'x', b: '' },
    { a: 0, c: { d: [1], e: null } },
    { b: false, c: { d: [1, 2], f: 'y' } },
    { c: 'flat', a: [] },
  ],
  nothing: [null],
} as const;
export type Kind = keyof typeof VALUES;
export const KINDS = Object.keys(VALUES) as Kind[];

const STRING_KINDS: Kind[] = ['word', 'text', 'digits', 'decimal', 'quantity', 'truth', 'base64', 'json'];
const CONVERSIONS = ['ToUpper', 'ToLower', 'ToJson', 'ToBase64', 'ToSha1', 'ToSha256', 'ToSha512', 'ToAdler32'];
const PATTERNS = [
  '.*',
  '^(\\w*)(.*)',
  '(?i)(?P<x>E)?(.?)',
  '([[:alpha:]]*)(\\d*)',
  '(?s)(.*)(x)?\\z',
  '(\\pL*)(\\Q-\\E)?',
  '(?U)(.*)(.*)$',
];
const BAD_PATTERNS = ['(?=a)', '(a', '\\1', 'a{2000}', '', '^no match$', '\\e'];

export function randomValue(random: Random, kind: Kind = random.pick(KINDS)): unknown {
  return random.pick<unknown>(VALUES[kind]);
}

export function randomFormat(random: Random, valueCount: number): string {
  const directive = () => {
    const index = random.chance(0.1) ? `[${random.below(valueCount + 2)}]` : '';
    if (random.chance(0.4)) {
      return `%${index}${random.pick([...'svd'])}`;
    }
    const flags = random.list(0, 2, () => random.pick([...'-+0 '])).join('');
    const size = random.pick(['', '', '8', '.0', '.2', '12.3', '.', '3']);
    return `%${flags}${size}${index}${random.pick([...'svdqfFegGEtTzoO'])}`;
  };
  const count = random.chance(0.85) ? valueCount : random.below(valueCount + 2);
  return (
    random.list(count, count, directive).join(random.pick(['-', '/%%', ' é'])) + random.pick(['', '', '', '-end', '%'])
  );
}

/** A transform that suits a value of this kind, with the kind of its result. */
function transformFor(random: Random, kind: Kind): [object, Kind] {
  const string = (type: string, fields: object): [object, Kind] => [
    { type: 'string', string: { type, ...fields } },
    'text',
  ];
  const convert = (toType: string, result: Kind, format?: string): [object, Kind] => [
    { type: 'convert', convert: { toType, format } },
    result,
  ];
  const result = random.pick(KINDS.filter((candidate) => candidate !== 'nothing'));
  const pattern = () => random.pick(random.faulty() ? BAD_PATTERNS : PATTERNS);
  const choices: (() => [object, Kind])[] = [
    () => string('Format', { fmt: randomFormat(random, 1) }),
    () => string('Format', { fmt: randomFormat(random, 1) }),
    () => string('Convert', { convert: random.pick(CONVERSIONS) }),
    () => string(random.pick(['TrimPrefix', 'TrimSuffix']), { trim: random.pick(['', 'a-', 'u', ']', '1']) }),
    () =>
      string('Replace', {
        replace: { search: random.pick(['-', 'e', '1', ' ']), replace: random.pick(['', '$&', '__']) },
      }),
    () =>
      string('Regexp', { regexp: { match: pattern(), group: random.pick([undefined, 0, random.faulty() ? 3 : 0]) } }),
    () => string('Regexp', { regexp: { match: random.pick(PATTERNS.slice(1)), group: random.below(3) } }),
  ];
  const add = (...makers: (() => [object, Kind])[]) => choices.push(...makers, ...makers);
  if (STRING_KINDS.includes(kind)) {
    add(() => {
      const patterns = random.list(1, 3, () => ({
        ...(random.chance(0.6)
          ? { type: 'literal', literal: randomValue(random, kind) }
          : { type: 'regexp', regexp: random.pick(['^[a-z]+$', '\\d', pattern()]) }),
        result: randomValue(random, result),
      }));
      const fallback = random.pick([{ fallbackValue: randomValue(random, result) }, { fallbackTo: 'Input' }, {}]);
      return [
        { type: 'match', match: { patterns, ...fallback, ...(random.faulty() && { fallbackTo: 'Input' }) } },
        'nothing',
      ];
    });
  }
  const math = (type: string, field: string): [object, Kind] => [
    { type: 'math', math: { type, [field]: random.pick([0, 2, -3, 1000]) } },
    'number',
  ];
  const specific: Partial<Record<Kind, (() => [object, Kind])[]>> = {
    word: [
      () => [
        {
          type: 'map',
          map: Object.fromEntries(
            VALUES.word.filter(() => !random.faulty()).map((key) => [key, randomValue(random, result)]),
          ),
        },
        result,
      ],
    ],
    digits: [() => convert(random.pick(['int', 'int64', 'float64']), 'number')],
    decimal: [() => convert('float64', 'number')],
    quantity: [() => convert('float64', 'number', 'quantity')],
    truth: [() => convert('bool', 'flag')],
    base64: [() => string('Convert', { convert: 'FromBase64' })],
    json: [() => convert('object', 'object', 'json'), () => convert('array', 'list', 'json')],
    flag: [() => convert('string', 'truth'), () => convert(random.pick(['int64', 'float64']), 'number')],
    list: [() => string('Join', { join: { separator: random.pick(['', ',', ', ', '→ ']) } })],
    number: [
      () => convert(random.pick(['int64', 'int', 'float64']), 'number', random.pick([undefined, 'none'])),
      () => convert('string', 'decimal'),
      () => convert('bool', 'flag'),
      () => math('Multiply', 'multiply'),
      () => math('ClampMin', 'clampMin'),
      () => math('ClampMax', 'clampMax'),
    ],
  };
  add(...(specific[kind] ?? []), ...(specific[kind] ?? []));
  return random.pick(choices)();
}

export function randomTransforms(random: Random, kindOfInput: Kind): object[] {
  let kind = kindOfInput;
  return random.list(0, 3, () => {
    const [transform, result] = transformFor(random, random.faulty() ? random.pick(KINDS) : kind);
    kind = result;
    return transform;
  });
}
