import { describeType, FatalResult, UnseenResult } from './results';
import { FieldPath, Fields, formatPath, hasPlaceholder, isFields } from '../../model/manifest';

/** The type of a field of a function's input. `object` has any fields, and a list gives the type of its items. */
export type Shape = 'string' | 'integer' | 'boolean' | 'object' | 'any' | readonly [Shape] | ObjectShape;
export type ObjectShape = { readonly [field: string]: Shape };

/** The fields that the input of every function has. */
export const INPUT_HEADER: ObjectShape = { apiVersion: 'string', kind: 'string', metadata: 'object' };

const SIMPLE_SHAPES = {
  string: { name: 'a string', accepts: (value: unknown) => typeof value === 'string' },
  integer: { name: 'a whole number', accepts: Number.isInteger },
  boolean: { name: 'true or false', accepts: (value: unknown) => typeof value === 'boolean' },
  object: { name: 'an object', accepts: isFields },
  any: { name: 'a value', accepts: () => true },
};

/**
 * Checks an input as the functions' SDK does, which refuses unknown fields and wrong types, and returns it without
 * its null fields. The API server instead drops the unknown fields of a legacy Composition.
 */
export function decodeInput<T>(input: Fields, shape: ObjectShape, unknownFields: 'refuse' | 'drop' = 'refuse'): T {
  function decode(value: unknown, expected: Shape, path: FieldPath): unknown {
    if (typeof expected === 'string') {
      const { name, accepts } = SIMPLE_SHAPES[expected];
      return accepts(value) ? value : refuseType(value, name, path);
    }
    if (Array.isArray(expected)) {
      const [itemShape] = expected;
      const emptyItem = itemShape === 'string' ? '' : {};
      return Array.isArray(value)
        ? value.map((item, index) => decode(item ?? emptyItem, itemShape, [...path, index]))
        : refuseType(value, 'a list', path);
    }
    return isFields(value) ? decodeObject(value, expected as ObjectShape, path) : refuseType(value, 'an object', path);
  }

  function decodeObject(value: Fields, expected: ObjectShape, path: FieldPath): Fields {
    const decoded: Record<string, unknown> = {};
    for (const [name, field] of Object.entries(value)) {
      if (!Object.hasOwn(expected, name)) {
        if (unknownFields === 'refuse') {
          refuseInput([...path, name], 'is not a field that the function knows');
        }
      } else if (field !== null && field !== undefined) {
        decoded[name] = decode(field, expected[name], [...path, name]);
      }
    }
    return decoded;
  }

  return decodeObject(input, shape, []) as T;
}

/** Ends the step with a fatal result about one field of its input. */
export function refuseInput(path: FieldPath, fault: string): never {
  throw new FatalResult(`${formatPath(path)} ${fault}`, { path });
}

/** Refuses a time to live that Go cannot read as a duration. */
export function checkDuration(value: string | undefined, field: string): void {
  if (value && !hasPlaceholder(value) && !/^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|[u\u00b5\u03bcm]?s|m|h))+)$/.test(value)) {
    refuseInput([field], 'must be a duration, such as 90s or 5m');
  }
}

function refuseType(value: unknown, expected: string, path: FieldPath): never {
  if (hasPlaceholder(value)) {
    throw new UnseenResult(`${formatPath(path)} is a placeholder`, 'fill it in first');
  }
  return refuseInput(path, `must be ${expected}, but is ${describeType(value)}`);
}

/** Remembers what was worked out from an input, or the result that it threw, since many composites share one input. */
export function oncePerInput<T>(read: (input: Fields) => T): (input: Fields) => T {
  const outcomes = new WeakMap<Fields, { value: T } | { error: unknown }>();
  return (input) => {
    let outcome = outcomes.get(input);
    if (!outcome) {
      try {
        outcome = { value: read(input) };
      } catch (error) {
        outcome = { error };
      }
      outcomes.set(input, outcome);
    }
    if ('error' in outcome) {
      throw outcome.error;
    }
    return outcome.value;
  };
}
