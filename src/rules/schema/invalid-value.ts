import type { ErrorObject } from 'ajv';
import { schemaFaults } from './schema-faults';
import { TYPE_NAMES } from './validator';
import { formatPath, isFields } from '../../model/manifest';
import { Rule } from '../rule';
import { likelyMeant } from '../wording';

const MAX_LISTED = 12;

export const invalidValue: Rule = {
  id: 'invalid-value',
  severity: 'error',
  summary: 'A value has the wrong type, or is outside what the schema allows.',
  *check(model) {
    for (const { object, field, error } of schemaFaults(model, 'invalid')) {
      const { problem, fix } = describe(error);
      yield {
        objects: [object],
        field,
        outcome: 'rejected',
        message: `${formatPath(field)} of ${object} ${problem}, so the API server rejects it`,
        fix,
      };
    }
  },
};

/** Never quotes the value, which could be a password in the wrong place. */
function describe({ keyword, params, data, message }: ErrorObject): { problem: string; fix: string } {
  if (keyword === 'type') {
    const expected: string[] = [params.type].flat().filter((type) => type !== 'null');
    const wanted = expected.map((type) => TYPE_NAMES[type]).join(' or ');
    return {
      problem: `is ${TYPE_NAMES[typeOf(data)]} where the schema wants ${wanted}`,
      fix: conversion(data, expected) ?? `make it ${wanted}`,
    };
  }
  if (keyword === 'enum') {
    const allowed = (params.allowedValues as unknown[]).filter((value) => value !== null).map(String);
    const meant = typeof data === 'string' ? likelyMeant(data, allowed) : undefined;
    const listed = `${allowed.slice(0, MAX_LISTED).join(', ')}${allowed.length > MAX_LISTED ? ', ...' : ''}`;
    return {
      problem: 'is not one of the allowed values',
      fix: meant ? `did you mean ${meant}?` : `use one of ${listed}`,
    };
  }
  return { problem: 'is out of bounds', fix: `it ${message!.replace('NOT', 'not')}` };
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

function typeOf(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}
