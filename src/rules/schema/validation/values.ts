import { breaksFormat } from './formats';
import { Fields, hasPlaceholder, isFields, listOf } from '../../../model/manifest';
import { sameValue } from '../../../model/parameters/same-value';
import { matchesGoRegexp } from '../../../render/functions/go/regexp';
import { likelyMeant } from '../../wording';

/** What is wrong with a value, in words that follow its path. It never quotes the value, which could be a password. */
export interface Problem {
  readonly problem: string;
  readonly fix: string;
}

/** JSON Schema's types, as messages name them. */
export const TYPE_NAMES: Readonly<Record<string, string>> = {
  object: 'a mapping',
  array: 'a list',
  string: 'a string',
  integer: 'an integer',
  number: 'a number',
  boolean: 'a boolean',
  null: 'null',
};

const MAX_LISTED = 12;

/** Whether a later step replaces the value, so that it fits any schema. */
export function isFilledInLater(value: unknown): boolean {
  return hasPlaceholder(value) || (typeof value === 'string' && value.startsWith('ENC['));
}

/** The first thing that a schema has against a value itself, leaving aside the values inside it. */
export function problemWith(schema: Fields, value: unknown): Problem | undefined {
  if (value === null && (schema.nullable === true || schema.default !== undefined)) {
    return undefined;
  }
  return (
    typeProblem(schema, value) ??
    enumProblem(schema, value) ??
    boundsProblem(schema, value) ??
    textProblem(schema, value)
  );
}

export function repeatedEntry(list: Fields): Problem {
  const keys = listOf(list['x-kubernetes-list-map-keys']);
  return {
    problem: keys.length ? `has the same ${keys.join(' and ')} as an earlier entry` : 'repeats an earlier entry',
    fix: 'remove one of the two',
  };
}

export function typeOf(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

function typeProblem(schema: Fields, value: unknown): Problem | undefined {
  const actual = typeOf(value);
  if (schema.type === actual) {
    return undefined;
  }
  const expected = schema['x-kubernetes-int-or-string'] ? ['integer', 'string'] : [String(schema.type)];
  const fits = (type: string): boolean => type === actual || (type === 'integer' && Number.isInteger(value));
  if (!Object.hasOwn(TYPE_NAMES, expected[0]) || expected.some(fits)) {
    return undefined;
  }
  const wanted = expected.map((type) => TYPE_NAMES[type]).join(' or ');
  return {
    problem: `is ${TYPE_NAMES[actual]} where the schema wants ${wanted}`,
    fix: conversion(value, expected) ?? `make it ${wanted}`,
  };
}

function conversion(value: unknown, expected: readonly string[]): string | undefined {
  if (expected.includes('string') && ['number', 'boolean'].includes(typeof value)) {
    return 'put it in quotes';
  }
  if (expected.includes('array') && value !== null) {
    return 'write it as a list, even of one item';
  }
  if (expected.includes('object') && Array.isArray(value) && value.length === 1 && isFields(value[0])) {
    return 'write its one item without the list';
  }
  return typeof value === 'string' && /^(true|false|-?\d+)$/.test(value) && !expected.includes('object')
    ? 'remove the quotes'
    : undefined;
}

function enumProblem(schema: Fields, value: unknown): Problem | undefined {
  if (!Array.isArray(schema.enum) || !schema.enum.length || schema.enum.some((each) => sameValue(each, value))) {
    return undefined;
  }
  const allowed = schema.enum.filter((each) => each !== null).map(String);
  const meant = typeof value === 'string' ? likelyMeant(value, allowed) : undefined;
  const listed = `${allowed.slice(0, MAX_LISTED).join(', ')}${allowed.length > MAX_LISTED ? ', ...' : ''}`;
  return {
    problem: 'is not one of the allowed values',
    fix: meant ? `did you mean ${meant}?` : `use one of ${listed}`,
  };
}

/** For each type that has a size: the keywords of its bounds, and what they count. */
const SIZE_BOUNDS: Readonly<Record<string, readonly [least: string, most: string, unit: string]>> = {
  string: ['minLength', 'maxLength', 'characters'],
  array: ['minItems', 'maxItems', 'items'],
  object: ['minProperties', 'maxProperties', 'properties'],
};

function boundsProblem(schema: Fields, value: unknown): Problem | undefined {
  const demand = typeof value === 'number' ? brokenRange(schema, value) : brokenSize(schema, value);
  return demand === undefined ? undefined : { problem: 'is out of bounds', fix: `it must ${demand}` };
}

function brokenRange(schema: Fields, value: number): string | undefined {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf, format } = schema;
  if (typeof minimum === 'number' && (exclusiveMinimum ? value <= minimum : value < minimum)) {
    return `be ${exclusiveMinimum ? '>' : '>='} ${minimum}`;
  }
  if (typeof maximum === 'number' && (exclusiveMaximum ? value >= maximum : value > maximum)) {
    return `be ${exclusiveMaximum ? '<' : '<='} ${maximum}`;
  }
  if (Number.isInteger(multipleOf) && value % Number(multipleOf)) {
    return `be a multiple of ${multipleOf}`;
  }
  return format === 'int32' && (value >= 2 ** 31 || value < -(2 ** 31)) ? 'fit in 32 bits' : undefined;
}

function brokenSize(schema: Fields, value: unknown): string | undefined {
  const bounds = SIZE_BOUNDS[typeOf(value)];
  if (!bounds || (schema[bounds[0]] ?? schema[bounds[1]]) === undefined) {
    return undefined;
  }
  const [least, most, unit] = [schema[bounds[0]], schema[bounds[1]], bounds[2]];
  const size = typeof value === 'string' ? [...value].length : Object.keys(value as object).length;
  if (typeof least === 'number' && size < least) {
    return `not have fewer than ${least} ${unit}`;
  }
  return typeof most === 'number' && size > most ? `not have more than ${most} ${unit}` : undefined;
}

function textProblem({ pattern, format }: Fields, value: unknown): Problem | undefined {
  if (typeof value !== 'string') {
    return undefined;
  }
  if (typeof pattern === 'string' && breaksPattern(pattern, value)) {
    return { problem: 'does not match the pattern in the schema', fix: `make it match ${pattern}` };
  }
  const wanted = typeof format === 'string' ? breaksFormat(format, value) : undefined;
  return wanted === undefined
    ? undefined
    : { problem: 'is not in the format that the schema wants', fix: `write ${wanted}` };
}

function breaksPattern(pattern: string, text: string): boolean {
  try {
    return !matchesGoRegexp(pattern, text);
  } catch {
    // A pattern that does not compile is a fault of the definition, and says nothing of the value.
    return false;
  }
}
