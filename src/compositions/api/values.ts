import type { FieldNode } from './field-node';
import { isFields } from '../../model/manifest';
import { matchesGoRegexp } from '../../render/functions/go/regexp';
import { likelyMeant } from '../../rules/wording';
import { hasToken, spreadTokenOf, tokenOf } from '../tokens';

/** Why the API server would refuse this value of the field, or drop a part of it. Only a token's type is judged. */
export function valueProblem(field: FieldNode, value: unknown, path: string = field.path): string | undefined {
  const wrong = (expected: string): string => `${path} is ${JSON.stringify(value)}: use ${expected}`;
  const tokenType = tokenOf(value)?.type;
  if (tokenType === 'any') {
    return undefined;
  }
  switch (field.type) {
    case 'text':
      return typeof value === 'string' && tokenType !== 'flag' ? textProblem(field, value, wrong) : wrong('a string');
    case 'integer':
    case 'number':
      return tokenType === 'number' ? undefined : numberProblem(field, value, wrong);
    case 'flag':
      return typeof value === 'boolean' || tokenType === 'flag' ? undefined : wrong('true or false');
    case 'list':
      return Array.isArray(value) ? listProblem(field, value, path) : wrong('a list');
    case 'map':
      return isFields(value)
        ? firstOf(Object.entries(value), ([key, item]) => valueProblem(field.item!, item, `${path}.${key}`))
        : wrong('an object of strings');
    case 'group':
      return isFields(value) ? groupProblem(field, value, path) : wrong('an object');
  }
}

type Wrong = (expected: string) => string;

function firstOf<T>(
  items: readonly T[],
  problemOf: (item: T, index: number) => string | undefined,
): string | undefined {
  return items.map(problemOf).find((problem) => problem !== undefined);
}

function textProblem({ settings }: FieldNode, text: string, wrong: Wrong): string | undefined {
  const { choices, pattern, minLength = 0, maxLength = Infinity } = settings;
  const { length } = [...text];
  if (hasToken(text)) {
    return undefined;
  }
  if (choices && !choices.includes(text)) {
    return wrong(`one of ${choices.map((choice) => JSON.stringify(choice)).join(', ')}`);
  }
  if (length < minLength || length > maxLength) {
    return wrong(length < minLength ? `at least ${minLength} characters` : `at most ${maxLength} characters`);
  }
  const matches = pattern === undefined || matchesGoRegexp(pattern, text);
  return matches ? undefined : wrong(`a string that matches ${pattern}`);
}

function numberProblem({ type, settings }: FieldNode, value: unknown, wrong: Wrong): string | undefined {
  const { minimum = -Infinity, maximum = Infinity } = settings;
  if (typeof value !== 'number' || !Number.isFinite(value)) {
    return wrong('a number');
  }
  if (type === 'integer' && !Number.isSafeInteger(value)) {
    return wrong(Number.isInteger(value) ? 'a text field, since integers past 2^53 lose digits' : 'a whole number');
  }
  if (value < minimum || value > maximum) {
    return wrong(value < minimum ? `at least ${minimum}` : `at most ${maximum}`);
  }
  return undefined;
}

function listProblem(field: FieldNode, items: readonly unknown[], path: string): string | undefined {
  const { minItems = 0, maxItems = Infinity } = field.settings;
  if (!items.some(spreadTokenOf) && (items.length < minItems || items.length > maxItems)) {
    const bound = items.length < minItems ? `at least ${minItems}` : `at most ${maxItems}`;
    return `${path} has ${items.length} items: use ${bound}`;
  }
  const problem = firstOf(items, (item, index) =>
    spreadTokenOf(item) ? undefined : valueProblem(field.item!, item, `${path}[${index}]`),
  );
  if (problem || !(field.key || field.isLoopedOver)) {
    return problem;
  }
  const keys = items.map((item) => (field.key && isFields(item) ? item[field.key] : item));
  const repeated = keys.find((key, index) => keys.indexOf(key) !== index);
  return repeated === undefined ? undefined : `${path} has ${JSON.stringify(repeated)} twice: list each item once`;
}

function groupProblem({ children }: FieldNode, values: Record<string, unknown>, path: string): string | undefined {
  const names = [...children.keys()];
  const unknown = Object.keys(values).find((name) => !children.has(name));
  if (unknown !== undefined) {
    const meant = likelyMeant(unknown, names);
    return `${path}.${unknown} is not a field: ${meant ? `write ${meant}` : `the fields are ${names.join(', ')}`}`;
  }
  return firstOf([...children.values()], (child) => {
    const value = Object.hasOwn(values, child.name) ? values[child.name] : undefined;
    if (value === undefined || value === null) {
      return child.isRequired ? `${path}.${child.name} is required: give it a value` : undefined;
    }
    return valueProblem(child, value, `${path}.${child.name}`);
  });
}
