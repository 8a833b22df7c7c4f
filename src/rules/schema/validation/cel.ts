import { CelEnvironment, loadCelLibrary } from './cel-library';
import { RuleSite } from './structure';
import { isFilledInLater } from './values';
import { requiredFieldOf } from '../../../catalog/read-facts';
import { FieldPath, Fields, fieldsOf, isFields, listOf, textOf } from '../../../model/manifest';
import { matchesGoRegexp } from '../../../render/functions/go/regexp';

/** A CEL rule of a schema that came out false. */
export interface BrokenRule {
  readonly field: FieldPath;
  /** The rule's own message, or else its expression. */
  readonly says: string;
}

/**
 * The rules that the values break: on `create` those that judge a value by itself, and on `update` those that compare it
 * with `oldSelf`. A rule that fails to run, as with a function that only Kubernetes has, counts as not checked.
 */
export function brokenRules(sites: readonly RuleSite[], occasion: 'create' | 'update'): BrokenRule[] {
  const broken: BrokenRule[] = [];
  for (const site of sites) {
    if (occasion === 'update' && site.old === undefined) {
      continue;
    }
    for (const validation of rulesOf(site.schema)[occasion]) {
      if (evaluate(validation, site) === false) {
        const says = textOf(validation.message) ?? String(validation.rule);
        broken.push({ field: site.field, says: says.replace(/\s+/g, ' ').trim() });
      }
    }
  }
  return broken;
}

const rulesBySchema = new WeakMap<Fields, Record<'create' | 'update', Fields[]>>();

function rulesOf(schema: Fields): Record<'create' | 'update', Fields[]> {
  let rules = rulesBySchema.get(schema);
  if (!rules) {
    // Required parameters have a rule of their own, which gives better advice.
    const all = listOf(schema['x-kubernetes-validations'])
      .map(fieldsOf)
      .filter((validation) => textOf(validation.rule) && !requiredFieldOf(validation));
    const update = all.filter(({ rule }) => /\boldSelf\b/.test(String(rule)));
    rulesBySchema.set(schema, (rules = { create: all.filter((each) => !update.includes(each)), update }));
  }
  return rules;
}

let environment: CelEnvironment | undefined;
const programs = new Map<string, ((variables: object) => unknown) | undefined>();

function evaluate({ rule, optionalOldSelf }: Fields, { schema, value, old }: RuleSite): unknown {
  const { Environment, Optional } = loadCelLibrary();
  environment ??= new Environment({
    unlistedVariablesAreDyn: true,
    enableOptionalTypes: true,
    homogeneousAggregateLiterals: false,
  }).registerFunction('string.matchesAsInGo(string): bool', (text, pattern) => matchesGoRegexp(pattern, text));
  const expression = String(rule);
  try {
    if (!programs.has(expression)) {
      programs.set(expression, undefined);
      programs.set(expression, environment.parse(forLibrary(expression)));
    }
    const oldValue = old === undefined ? undefined : toCel(schema, old);
    const oldSelf = optionalOldSelf ? Optional.of(oldValue) : oldValue;
    return programs.get(expression)?.({ self: toCel(schema, value), oldSelf, oldValue });
  } catch {
    return undefined;
  }
}

/** Parts of a CEL expression that are replaced before cel-js gets it. */
const REWRITES: Readonly<Record<string, string>> = {
  // The matches() of cel-js uses JavaScript's regular expressions, which differ from Go's and can take exponential
  // time.
  'matches(': 'matchesAsInGo(',
  // The has() of cel-js cannot test a field of a function's result.
  'oldSelf.value()': 'oldValue',
};
const TEXT_OR_REWRITTEN = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\bmatches\(|\boldSelf\.value\(\)/g;

function forLibrary(expression: string): string {
  return expression.replace(TEXT_OR_REWRITTEN, (found) => REWRITES[found] ?? found);
}

/** Strings of these formats are other types in CEL. */
const TYPED_FORMATS: readonly unknown[] = ['byte', 'date', 'date-time', 'duration'];
const RESERVED_WORDS =
  /^(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const ESCAPES: Readonly<Record<string, string>> = { '__': 'underscores', '.': 'dot', '-': 'dash', '/': 'slash' };

/**
 * A value as the API server gives it to a rule: with defaults, without nulls, and with integers apart from other numbers.
 *
 * @throws if a rule could not be trusted on it.
 */
function toCel(schema: Fields, value: unknown): unknown {
  const isUnordered = ['set', 'map'].includes(String(schema['x-kubernetes-list-type']));
  if (isFilledInLater(value) || TYPED_FORMATS.includes(schema.format)) {
    throw new Error('the value is not known');
  }
  if (Array.isArray(value)) {
    // The server compares such lists without regard to order.
    const order = (left: unknown, right: unknown): number => (JSON.stringify(left) < JSON.stringify(right) ? -1 : 1);
    return (isUnordered ? [...value].sort(order) : value).map((entry) => toCel(fieldsOf(schema.items), entry));
  }
  if (!isFields(value)) {
    return Number.isInteger(value) && schema.type !== 'number' ? BigInt(value as number) : value;
  }
  const declared = fieldsOf(schema.properties);
  const fields = new Map<string, unknown>();
  for (const name of new Set([...Object.keys(value), ...Object.keys(declared)])) {
    const isDeclared = Object.hasOwn(declared, name);
    const field = fieldsOf(isDeclared ? declared[name] : schema.additionalProperties);
    const given = (Object.hasOwn(value, name) ? value[name] : undefined) ?? field.default;
    if (given !== undefined) {
      const converted = toCel(field, given);
      fields.set(name, converted).set(isDeclared ? escaped(name) : name, converted);
    }
  }
  return Object.fromEntries(fields);
}

function escaped(name: string): string {
  return RESERVED_WORDS.test(name) ? `__${name}__` : name.replace(/__|[./-]/g, (found) => `__${ESCAPES[found]}__`);
}
