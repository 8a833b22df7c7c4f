import type { FieldNode } from './api/field-node';
import type { Test } from './condition';

type FieldTest = Extract<Test, { readonly field: FieldNode }>;
/** Values for some fields of a composite. A field that is left out has the value `undefined`. */
type Values = ReadonlyMap<FieldNode, unknown>;

/** Past this many tries the answer is "not proven". Real conditions need a few dozen. */
const MOST_STEPS = 20_000;
/** Stands for every value that no test names. */
const OTHER = Symbol('other');

/** Whether the test is true for every composite for which all the facts are. It searches for a counterexample. */
export function implies(facts: readonly Test[], test: Test): boolean {
  const counterexample: Test = { is: 'and', tests: [{ is: 'not', tests: [test] }, ...facts] };
  const tests = fieldTestsIn(counterexample);
  // A group comes before its fields, because they are left out whenever it is.
  const fields = [...new Set(tests.flatMap(({ field }) => field.lineage))];
  let steps = 0;
  const canHappen = (values: Values): boolean => {
    const answer = evaluate(counterexample, values);
    if (answer !== undefined || ++steps > MOST_STEPS) {
      return answer ?? true;
    }
    const field = fields[values.size];
    const isInAbsentGroup = field.parent !== undefined && values.get(field.parent) === undefined;
    const candidates = isInAbsentGroup ? [undefined] : valuesToTry(field, tests);
    return candidates.some((value) => canHappen(new Map(values).set(field, value)));
  };
  return !canHappen(new Map());
}

export function fieldTestsIn(test: Test): FieldTest[] {
  return 'tests' in test ? test.tests.flatMap(fieldTestsIn) : [test];
}

/** One value for each way in which the tests on this field can come out. */
function valuesToTry(field: FieldNode, tests: readonly FieldTest[]): unknown[] {
  const named = tests.flatMap((test) => (test.field === field && 'value' in test ? [test.value] : []));
  const absent = field.settings.optional ? [undefined] : [];
  if (field.type === 'flag' || field.settings.choices) {
    return [...(field.settings.choices ?? [true, false]), ...absent];
  }
  const numbers = named.filter((value) => typeof value === 'number').sort((left, right) => left - right);
  const between = numbers.map((value, index) => (value + (numbers[index + 1] ?? Infinity)) / 2);
  return [...new Set([...named, ...between]), numbers.length ? -Infinity : OTHER, ...absent];
}

/** Undefined while the answer depends on a field that has no value yet. */
function evaluate(test: Test, values: Values): boolean | undefined {
  if ('tests' in test) {
    const answers = test.tests.map((each) => evaluate(each, values));
    if (test.is === 'not') {
      return answers[0] === undefined ? undefined : !answers[0];
    }
    const decisive = test.is === 'or';
    return answers.includes(decisive) ? decisive : answers.includes(undefined) ? undefined : !decisive;
  }
  if (!values.has(test.field)) {
    return undefined;
  }
  const value = values.get(test.field);
  if (value === undefined || test.is === 'present') {
    return value !== undefined;
  }
  const [actual, limit] = [value as number, test.value as number];
  return test.is === 'eq' ? value === test.value : test.is === 'gt' ? actual > limit : actual < limit;
}
