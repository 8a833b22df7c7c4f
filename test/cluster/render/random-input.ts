import { Random } from './random';
import { Kind, KINDS, randomFormat, randomTransforms, randomValue } from './random-transforms';

const MERGE_POLICIES = [
  'Replace',
  'MergeObjects',
  'MergeObjectsAppendArrays',
  'ForceMergeObjects',
  'ForceMergeObjectsAppendArrays',
  'MergeObject',
  'AppendArray',
];
const NEW_FIELDS = ['a', 'b', 'nested.c', 'items[2].d', 'grid[1][0]', 'tags[example.org/e]', "tags['f']"];
const BAD_FIELDS = [
  'word.deeper',
  'object[0]',
  'list.name',
  'nothing.x',
  'nothing[0]',
  'a..b',
  'a[',
  'a[]',
  'items[1025]',
  'absent[*]',
  'word[*]',
  'nothing[*]',
];

/** Where the fields of each end of a patch are. Each has one field of every kind. */
export const ROOTS = { composite: 'spec.values', resource: 'spec.values', environment: 'values' };

export function randomValues(random: Random): object {
  return {
    ...Object.fromEntries(KINDS.map((kind) => [kind, randomValue(random, kind)])),
    rules: [{ id: 'one', ports: [80] }, { id: 'two' }, {}],
  };
}

function source(random: Random, root: string): [path: string, kind: Kind] {
  if (random.faulty()) {
    return [`${root}.${random.pick(BAD_FIELDS)}`, 'word'];
  }
  const kind = random.pick(KINDS);
  const others: [string, Kind][] = [
    [`${root}.absent`, 'word'],
    [`${root}.rules[5].id`, 'word'],
    [`${root}.rules[0].ports[0]`, 'number'],
    [`${root}[${kind}]`, kind],
    ['kind', 'text'],
  ];
  return random.chance(0.25) ? random.pick(others) : [`${root}.${kind}`, kind];
}

function target(random: Random, root: string, kind: Kind, mayHaveWildcard: boolean): string {
  if (random.faulty()) {
    return `${root}.${random.pick([...BAD_FIELDS, ...KINDS])}`;
  }
  const wildcards = mayHaveWildcard ? ['rules[*].id', 'rules[*].ports[*]', 'rules[0][*]'] : [];
  return `${root}.${random.pick([kind, kind, kind, kind, ...NEW_FIELDS, ...wildcards])}`;
}

/** A patch of one of two types, the second of which combines. */
export function randomPatch(
  random: Random,
  [plainType, combineType]: (string | undefined)[],
  from: string,
  to: string,
): object {
  const policy = random.maybe(0.5, () => ({
    fromFieldPath: random.pick([undefined, 'Optional', 'Required']),
    toFieldPath: random.maybe(0.7, () => random.pick(MERGE_POLICIES)),
  }));
  if (random.chance(0.2)) {
    const variables = random.list(1, 3, () => ({ fromFieldPath: source(random, from)[0] }));
    const combine = { variables, strategy: 'string', string: { fmt: randomFormat(random, variables.length) } };
    return {
      type: combineType,
      combine,
      toFieldPath: target(random, to, 'text', random.faulty()),
      transforms: randomTransforms(random, 'text'),
      policy,
    };
  }
  const [fromFieldPath, kind] = source(random, from);
  const transforms = random.maybe(policy?.toFieldPath ? 0.3 : 0.8, () => randomTransforms(random, kind));
  const staysInPlace = from === to && random.chance(0.1) && fromFieldPath !== 'kind';
  const toFieldPath = staysInPlace
    ? undefined
    : target(random, to, transforms ? 'nothing' : kind, to === ROOTS.resource);
  return { type: plainType, fromFieldPath, toFieldPath, transforms, policy };
}

export function patchToResource(random: Random): object {
  return random.chance(0.8)
    ? randomPatch(
        random,
        [random.pick([undefined, 'FromCompositeFieldPath']), 'CombineFromComposite'],
        ROOTS.composite,
        ROOTS.resource,
      )
    : randomPatch(random, ['FromEnvironmentFieldPath', 'CombineFromEnvironment'], ROOTS.environment, ROOTS.resource);
}

export function patchFromResource(random: Random): object {
  return random.chance(0.6)
    ? randomPatch(random, ['ToCompositeFieldPath', 'CombineToComposite'], ROOTS.resource, 'status.values')
    : randomPatch(random, ['ToEnvironmentFieldPath', 'CombineToEnvironment'], ROOTS.resource, ROOTS.environment);
}

export function environmentPatch(random: Random): object {
  return random.chance(0.7)
    ? randomPatch(
        random,
        [random.pick([undefined, 'ToEnvironmentFieldPath']), 'CombineFromComposite'],
        ROOTS.composite,
        ROOTS.environment,
      )
    : randomPatch(
        random,
        [random.pick(['ToCompositeFieldPath', 'FromEnvironmentFieldPath']), 'CombineToComposite'],
        ROOTS.environment,
        'status.values',
      );
}

export function readinessCheck(random: Random): object {
  const fieldPath = source(random, ROOTS.resource)[0];
  return random.pick([
    { type: 'None' },
    { type: 'NonEmpty', fieldPath },
    { type: random.pick(['MatchTrue', 'MatchFalse']), fieldPath: random.pick([fieldPath, 'spec.values.flag']) },
    { type: 'MatchString', fieldPath: 'spec.values.word', matchString: randomValue(random, 'word') },
    { type: 'MatchInteger', fieldPath: 'spec.values.rules[0].ports[0]', matchInteger: random.pick([80, 81]) },
    {
      type: 'MatchCondition',
      matchCondition: { type: random.pick(['Ready', 'Other']), status: random.pick(['True', 'Unknown']) },
    },
  ]);
}

export function connectionDetail(random: Random): object {
  const name = random.pick(['user', 'port', 'url']);
  return random.pick([
    { name, type: 'FromValue', value: randomValue(random, 'text') },
    { name, type: 'FromConnectionSecretKey', fromConnectionSecretKey: random.pick(['password', 'absent']) },
    { name, type: 'FromFieldPath', fromFieldPath: source(random, ROOTS.resource)[0] },
  ]);
}

/** Breaks one field anywhere in the input, outside the bases: removes it, misspells it or gives it another type. */
export function breakOneField(random: Random, input: any): void {
  const places: [any, string][] = [];
  const visit = (parent: any) =>
    Object.entries(parent).forEach(([key, value]) => {
      // The real function crashes without a matchCondition.
      if (!Array.isArray(parent) && parent !== input && key !== 'matchCondition') {
        places.push([parent, key]);
      }
      if (value && typeof value === 'object' && key !== 'base') {
        visit(value);
      }
    });
  visit(input);
  const [parent, key] = random.pick(places);
  const value = parent[key];
  delete parent[key];
  Object.assign(
    parent,
    random.pick([{}, { [`${key}s`]: value }, { [key]: random.pick([null, '', 'Other', 1.5, [], {}]) }]),
  );
}

/** The value as it is after a trip through JSON, without its undefined fields. */
export function asJson<T>(value: T): any {
  return JSON.parse(JSON.stringify(value));
}
