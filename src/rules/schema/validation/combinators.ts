// anyOf, oneOf, allOf and not. They have a walk of their own, because few schemas use them and no built-in one does.
import { isFilledInLater, Problem, problemWith } from './values';
import { memoizedWeakly } from '../../../catalog/memoized';
import { FieldPath, Fields, fieldsOf, isFields, listOf } from '../../../model/manifest';
import { admit } from '../../../render/composite/admit';
import { listed } from '../../wording';

/** Whether a value fits a schema. Undefined if we cannot tell, as with a placeholder. */
type Fit = boolean | undefined;
type Violated = Problem & { readonly field: FieldPath };

const COMBINATORS = ['anyOf', 'oneOf', 'allOf', 'not'] as const;

/** The places in a spec that break a combinator. As on the API server, defaults are filled in first. */
export function brokenCombinators(kindSchema: object, manifest: Fields): Violated[] {
  const schema = fieldsOf(kindSchema);
  return usesCombinators(schema)
    ? [...visit(schema, { ...fieldsOf(admit(manifest, schema)), ...typeAndName(manifest) }, [])]
    : [];
}

/** No schema declares the fields of `metadata`, so filling in defaults would drop them. */
function typeAndName({ apiVersion, kind, metadata }: Fields): Fields {
  return { apiVersion, kind, metadata, status: undefined };
}

/** Whether a schema, or one below it, has a combinator. That of an integer-or-string only repeats its type. */
export const usesCombinators: (schema: Fields) => boolean = memoizedWeakly((schema: Fields): boolean => {
  const below = [...Object.values(fieldsOf(schema.properties)), schema.items, schema.additionalProperties];
  const hasOwn = COMBINATORS.some((keyword) => schema[keyword] !== undefined && !isIntegerOrString(schema[keyword]));
  return hasOwn || below.filter(isFields).some(usesCombinators);
});

function isIntegerOrString(choices: unknown): boolean {
  return JSON.stringify(choices) === '[{"type":"integer"},{"type":"string"}]';
}

function* visit(schema: Fields, value: unknown, field: FieldPath): Iterable<Violated> {
  if (value === null || value === undefined || !usesCombinators(schema)) {
    return;
  }
  const broken = COMBINATORS.find((keyword) => meets(schema, keyword, value) === false);
  if (broken) {
    yield { field, ...describe(schema, broken) };
  }
  for (const [step, childSchema, child] of childrenOf(schema, value)) {
    yield* visit(childSchema, child, [...field, step]);
  }
}

function childrenOf(schema: Fields, value: unknown): [step: string | number, schema: Fields, value: unknown][] {
  if (Array.isArray(value)) {
    return value.map((item, position) => [position, fieldsOf(schema.items), item]);
  }
  const declared = fieldsOf(schema.properties);
  return Object.entries(fieldsOf(value)).map(([name, child]) => {
    return [name, fieldsOf(Object.hasOwn(declared, name) ? declared[name] : schema.additionalProperties), child];
  });
}

function meets(schema: Fields, keyword: (typeof COMBINATORS)[number], value: unknown): Fit {
  const fits = [schema[keyword] ?? []].flat().map((choice) => fit(fieldsOf(choice), value));
  if (!fits.length) {
    return true;
  }
  const fewest = fits.filter((each) => each === true).length;
  const most = fits.filter((each) => each !== false).length;
  const [least, limit] = { anyOf: [1, Infinity], oneOf: [1, 1], allOf: [fits.length, Infinity], not: [0, 0] }[keyword];
  if (most < least || fewest > limit) {
    return false;
  }
  return fewest >= least && most <= limit ? true : undefined;
}

function fit(schema: Fields, value: unknown): Fit {
  if (!Object.keys(schema).length) {
    return true;
  }
  if (isFilledInLater(value) || value === null || value === undefined) {
    return undefined;
  }
  const fits: Fit[] = [
    problemWith(schema, value) === undefined,
    !isFields(value) || listOf(schema.required).every((name) => Object.hasOwn(value, String(name))),
    // Our formats accept some texts that the API server refuses.
    schema.format === undefined ? true : undefined,
    ...COMBINATORS.map((keyword) => meets(schema, keyword, value)),
    ...childrenOf(schema, value).map(([, childSchema, child]) => fit(childSchema, child)),
  ];
  return fits.includes(false) ? false : fits.includes(undefined) ? undefined : true;
}

function describe(schema: Fields, keyword: (typeof COMBINATORS)[number]): Problem {
  const problem = `does not satisfy the ${keyword} in its schema`;
  const choices = [schema[keyword]].flat().map(fieldsOf);
  // The usual use of a combinator is to say which fields go together.
  if (choices.every((choice) => String(Object.keys(choice)) === 'required')) {
    const names = choices.map(({ required }) => listOf(required).join(' with '));
    const verb = { anyOf: 'set at least one of', oneOf: 'set exactly one of', allOf: 'set', not: 'do not set' }[
      keyword
    ];
    return { problem, fix: `${verb} ${listed(names, names.length)}` };
  }
  const amount = { anyOf: 'at least one', oneOf: 'exactly one', allOf: 'all', not: 'none' }[keyword];
  return { problem, fix: `make it fit ${amount} of the schemas under ${keyword}` };
}
