// Random APIs, each built twice from the same constructs: with tokens in a Composition, and with the values in place.
import { createHash } from 'node:crypto';
import { App, Chart } from 'cdk8s';
import { ConfigMap } from 'cdk8s-plus-28';
import fc from 'fast-check';
import { ENTRY, platform, thing } from './fixtures';
import { ManagementPolicy } from '../../src';

export const SEEDS = Array.from({ length: 500 }, (_, seed) => seed);
export const COMPOSITE = { name: 'orders', namespace: 'shop' };

const AWKWARD = [
  ...[
    '"',
    "'",
    '\\',
    '\n',
    '\r\n',
    '\t',
    ' ',
    '\n---\n',
    '{{ .x }}',
    '{{',
    '}}',
    '{{-',
    '%s',
    '%',
    '#',
    ': ',
    '- ',
    '<<',
  ],
  ...[
    'yes',
    'n',
    'on',
    'null',
    '~',
    '007',
    '0x1F',
    '1e3',
    '12:30',
    '2024-01-01',
    '[]',
    '{}',
    '*a',
    '&a',
    '!',
    '<no value>',
  ],
  ...['\u007f', '\u0085', '\u2028', '\ufeff', '\u0001', 'é', '😀', '$x', '`', 'plain', 'Name'],
];
const text = fc.array(fc.constantFrom(...AWKWARD), { maxLength: 3 }).map((parts) => parts.join(''));
const integer = fc.constantFrom(0, 1, -7, 20, 10_000_000, 2 ** 31, 123_456_789_012_345, Number.MAX_SAFE_INTEGER);
const VALUES = {
  text,
  choice: fc.constantFrom('yes', 'no', '007'),
  integer,
  number: fc.oneof(integer, fc.constantFrom(0.5, -1.25, 1e-7, 3.0000001)),
  flag: fc.boolean(),
  textList: fc.uniqueArray(text, { maxLength: 3 }),
  integerList: fc.uniqueArray(integer, { maxLength: 3 }),
  textMap: fc.dictionary(text, text, { maxKeys: 3, noNullPrototype: true }),
};

const fieldPlan = fc.constantFrom(...Object.keys(VALUES)).chain((type) =>
  fc.record({
    type: fc.constant(type),
    mode: fc.constantFrom('required', 'optional', 'default'),
    inGroup: fc.boolean(),
    isGiven: fc.boolean(),
    value: VALUES[type] as fc.Arbitrary<any>,
    other: VALUES[type] as fc.Arbitrary<any>,
  }),
);
const index = fc.nat(20);
const use = fc.record({ field: index, form: fc.nat(3), text });
const resourcePlan = fc.record({
  guards: fc.array(use, { maxLength: 2 }),
  params: fc.array(fc.tuple(text, use), { maxLength: 5 }),
  isConfigMap: fc.nat(4).map((draw) => draw === 0),
  policy: fc.option(use),
  refers: fc.boolean(),
  reads: fc.boolean(),
});
const apiPlan = fc.record({
  fields: fc.array(fieldPlan, { minLength: 1, maxLength: 8 }),
  resources: fc.array(resourcePlan, { minLength: 1, maxLength: 4 }),
  reported: text.map((part) => `id${part}`),
});

/** A field's handle, and the value that the composite ends up with. */
function defineFields(api, plans) {
  const values: any = {};
  const group = api.spec.group('group');
  const fields = plans.map(({ type, mode, inGroup, isGiven, value, other }, position) => {
    const name = `field${position}`;
    const options = { required: {}, optional: { optional: true }, default: { defaultValue: other } }[mode];
    const handle = (inGroup ? group : api.spec)[type](
      name,
      ...(type === 'choice' ? [['yes', 'no', '007']] : []),
      options,
    );
    const isSet = isGiven || mode === 'required';
    if (isSet) {
      (inGroup ? (values.group ??= {}) : values)[name] = value;
    }
    const actual = isSet ? value : mode === 'default' ? other : undefined;
    return { type, handle, actual, other, isOptional: mode === 'optional' };
  });
  return { fields, values };
}

/** A condition, and its answer. */
function conditionOn({ type, handle, actual, other }, form): [any, boolean] {
  if (form === 0 || /List|Map/.test(type)) {
    return [handle.isPresent, actual !== undefined];
  }
  if (type === 'flag') {
    return form === 1 ? [handle.toCondition().negate(), actual !== true] : [handle.toCondition(), actual === true];
  }
  const isNumeric = type === 'integer' || type === 'number';
  return isNumeric && form === 1
    ? [handle.isGreaterThan(other), actual > other]
    : [handle.isEqualTo(other), actual === other];
}

/** One way to use a field: with its token, and with its value. */
function valueOf(field, { form, text: literal }): [unknown, unknown] {
  const { type, handle, actual, isOptional } = field;
  if (form === 0) {
    const [condition, answer] = conditionOn(field, 2);
    return [`<${condition.pick(literal, 'else')}`, `<${answer ? literal : 'else'}`];
  }
  if (form === 1 || (isOptional && !/List|Map/.test(type))) {
    return [{ inner: handle.value }, { inner: actual }];
  }
  if (/List/.test(type)) {
    return [
      [literal, ...handle.value],
      [literal, ...(actual ?? [])],
    ];
  }
  if (type === 'textMap') {
    return [
      { ...handle.value, [literal]: 'own' },
      { ...actual, [literal]: 'own' },
    ];
  }
  if (type === 'choice' && form === 2) {
    const table = { 'yes': literal, 'no': 'b', '007': 'c' };
    return [handle.pick(table), table[actual]];
  }
  return [`=${literal}${handle.value}/`, `=${literal}${actual}/`];
}

function defaultName(entry) {
  const digest = createHash('sha256').update(`acme.io/Store/shop/orders/${entry}`).digest('hex');
  const readable = `orders-${entry}`.toLowerCase().replace(/[^a-z0-9]+/g, '-');
  return `${readable.slice(0, 40).replace(/-$/, '')}-${digest.slice(0, 8)}`;
}

export function randomApi(seed: number) {
  const [plan] = fc.sample(apiPlan, { seed, numRuns: 1 });
  const { api, aws } = platform();
  const plain = new Chart(new App(), 'plain', { namespace: COMPOSITE.namespace });
  const { fields, values } = defineFields(api, plan.fields);
  const fieldOf = ({ field }) => fields[field % fields.length];
  const expected = {};
  const writeOut = (entry, define) => {
    const metadata = { name: defaultName(entry), annotations: { [ENTRY]: entry } };
    const object = define(`object-${Object.keys(expected).length}`, metadata);
    expected[entry] = JSON.parse(JSON.stringify(object.toJson()));
    return object;
  };
  const bases = [thing(aws, 'base'), writeOut('base', (id, metadata) => thing(plain, id, {}, { metadata }))];
  const [kept, full] = [ManagementPolicy.full({ orphan: true, mustCreate: true }), ManagementPolicy.full()];

  plan.resources.forEach(({ guards, params, isConfigMap, policy, refers, reads }, position) => {
    let scope: any = aws;
    let rounds: unknown[][] = [[]];
    const items: string[] = [];
    for (const guard of guards.filter((each, at) => at === 0 || fieldOf(each) !== fieldOf(guards[0]))) {
      const field = fieldOf(guard);
      if (/List/.test(field.type)) {
        scope = scope.forEach(field.handle);
        items.push(scope.item);
        rounds = rounds.flatMap((round) => (field.actual ?? []).map((item) => [...round, item]));
      } else {
        const [condition, answer] = conditionOn(field, guard.form);
        scope = scope.when(condition);
        rounds = answer ? rounds : [];
      }
    }
    const pairs = params.map(([key, each]) => [`k${key}`, valueOf(fieldOf(each), each)] as const);
    const [condition, isKept] = policy ? conditionOn(fieldOf(policy), policy.form) : [];
    // Side 0 has the tokens, and side 1 the values.
    const define = (side, parent, id, round, metadata?) => {
      const label = `[${round.join('|')}]!${side ? plan.reported : bases[0].observed('id')}`;
      if (isConfigMap) {
        return new ConfigMap(parent, id, { metadata, data: { label } }).node.defaultChild;
      }
      const forProvider = {
        ...Object.fromEntries(pairs.map(([key, pair]) => [key, pair[side]])),
        ...(refers && { baseRef: bases[side] }),
        ...(reads && { label }),
      };
      const managementPolicy = condition && (side ? (isKept ? kept : full) : condition.pickPolicy(kept, full));
      return thing(parent, id, forProvider, { metadata, managementPolicy });
    };
    define(0, scope, `part${position}`, items);
    for (const round of rounds) {
      writeOut([`part${position}`, ...round].join('-'), (id, metadata) => define(1, plain, id, round, metadata));
    }
  });
  return { api, aws, values, expected, observed: { base: { status: { atProvider: { id: plan.reported } } } } };
}
