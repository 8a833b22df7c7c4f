// Go treats an int64 and a float64 differently even when they are equal. Here an int64 is a bigint, and a float64 a number.
import { isFields } from '../../../model/manifest';
import { FatalResult } from '../results';

const INT64_BOUND = 2 ** 63;

/** Go's nil slice and nil map, which act as empty ones and are null in JSON. */
export const NIL_LIST: readonly unknown[] = Object.freeze([]);
export const NIL_OBJECT = Object.freeze({});

/** The value as Kubernetes' JSON decoder gives it, with its whole numbers as integers. */
export function withIntegers(value: unknown): unknown {
  return mapScalars(value, (scalar) =>
    typeof scalar === 'number' && Number.isInteger(scalar) && Math.abs(scalar) < INT64_BOUND ? BigInt(scalar) : scalar,
  );
}

/** The value as plain JSON. */
export function withoutIntegers(value: unknown): unknown {
  return mapScalars(value, (scalar) => (typeof scalar === 'bigint' ? Number(scalar) : checkFinite(scalar)));
}

/** Go's `int64(x)`, which drops the fraction. A number that does not fit gives the smallest int64, as on amd64. */
export function truncateToInt64(value: number): bigint {
  return BigInt(Math.abs(value) < INT64_BOUND ? Math.trunc(value) : -INT64_BOUND);
}

/** The name that Go prints for a value's type. */
export function goTypeName(value: unknown): string {
  switch (typeof value) {
    case 'string':
      return 'string';
    case 'boolean':
      return 'bool';
    case 'bigint':
      return 'int64';
    case 'number':
      return 'float64';
    default:
      if (Array.isArray(value)) {
        return '[]interface {}';
      }
      return isFields(value) ? 'map[string]interface {}' : '<nil>';
  }
}

/** An object's fields in the order in which Go prints them. */
export function sortedEntries(value: object): [string, unknown][] {
  return Object.entries(value).sort(([left], [right]) => Buffer.compare(Buffer.from(left), Buffer.from(right)));
}

/** Go's `json.Marshal`, which sorts keys and escapes the characters that are special in HTML. */
export function goJson(value: unknown): string {
  if (isNil(value)) {
    return 'null';
  }
  if (typeof value === 'string') {
    return JSON.stringify(value).replace(
      /[<>&\u2028\u2029]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  }
  if (Array.isArray(value)) {
    return `[${value.map(goJson).join(',')}]`;
  }
  if (isFields(value)) {
    const fields = sortedEntries(value).map(([name, field]) => `${goJson(name)}:${goJson(field)}`);
    return `{${fields.join(',')}}`;
  }
  return Object.is(value, -0) ? '-0' : String(checkFinite(value ?? null));
}

function isNil(value: unknown): boolean {
  return value === NIL_LIST || value === NIL_OBJECT;
}

function checkFinite(scalar: unknown): unknown {
  if (typeof scalar === 'number' && !Number.isFinite(scalar)) {
    throw new FatalResult(`${scalar} is not a number that JSON can hold`);
  }
  return scalar;
}

function mapScalars(value: unknown, convert: (scalar: unknown) => unknown): unknown {
  if (isNil(value)) {
    return null;
  }
  if (Array.isArray(value)) {
    return value.map((item) => mapScalars(item, convert));
  }
  if (isFields(value)) {
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, mapScalars(field, convert)]));
  }
  return convert(value);
}
