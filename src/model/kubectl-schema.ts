import { isDeepStrictEqual } from 'node:util';
import {
  NOT_RESOLVED,
  Schema,
  boolYaml11Tag,
  defineMappingTag,
  defineScalarTag,
  defineSequenceTag,
  mapTag,
  nullYaml11Tag,
  strTag,
} from 'js-yaml';
import { exactAt, stored } from './long-integers';
import { isFields } from './manifest';

type Mapping = Record<string, unknown>;

const STANDARD = 'tag:yaml.org,2002:';
const MERGE = Symbol('<<');
export const CONFLICTING_KEY = 'a key is given twice with different values';
export const NO_BREAK_SPACE = 'a no-break space, as copied from a web page, stands where YAML needs a plain one';

const INTEGER = /^([-+]?)(?:(0x[\da-f]+|0b[01]+|0o[0-7]+)|0([0-7]+))$/i;
const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;

/** Go's number syntax: `0755` is octal, `089` and `1e3` are decimal, and there is no base 60. */
function resolveNumber(source: string): number | bigint | typeof NOT_RESOLVED {
  // Addresses and versions are common, and no number has two dots.
  if (source.startsWith('._') || source.indexOf('.') !== source.lastIndexOf('.')) {
    return NOT_RESOLVED;
  }
  const digits = source.replaceAll('_', '');
  const integer = INTEGER.exec(digits);
  if (integer) {
    return integerOf(integer[1], integer[2] ?? `0o${integer[3]}`);
  }
  const number = DECIMAL.test(digits) ? Number(digits) : NaN;
  if (!Number.isFinite(number)) {
    return NOT_RESOLVED;
  }
  return Number.isSafeInteger(number) || /[.e]/i.test(digits) ? number : BigInt(digits);
}

function integerOf(sign: string, digits: string): number | bigint {
  const magnitude = Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits);
  return sign === '-' ? -magnitude : magnitude;
}

/** The keys that a mapping got from a merge, which a later key may replace. */
const mergedKeys = new WeakMap<Mapping, Set<string>>();

/** Unlike the YAML specification, kubectl lets a merge replace the keys written above it. */
function merge(mapping: Mapping, sources: unknown[]): string {
  if (!sources.every(isFields)) {
    return 'a merge key takes a mapping or a list of mappings';
  }
  const merged = mergedKeys.get(mapping) ?? new Set();
  mergedKeys.set(mapping, merged);
  for (const source of sources.reverse()) {
    for (const key of Object.keys(source)) {
      mapTag.addPair(mapping, key, stored(mapping, key, exactAt(source, key)));
      merged.add(key);
    }
  }
  return '';
}

/** Tools disagree on a repeated key, so it is refused unless its values agree. */
function addPair(mapping: Mapping, key: unknown, written: unknown): string {
  const value = plain(written);
  // Nearly every pair is a new key with an ordinary value.
  if (
    typeof key === 'string' &&
    typeof value !== 'bigint' &&
    key[0] !== '\u00a0' &&
    key !== '__proto__' &&
    !Object.hasOwn(mapping, key)
  ) {
    mapping[key] = value;
    return '';
  }
  if (key === MERGE) {
    return merge(mapping, [value].flat());
  }
  if (typeof key === 'string' && key.startsWith('\u00a0')) {
    return NO_BREAK_SPACE;
  }
  const repeated = mapTag.has(mapping, key) && !mergedKeys.get(mapping)?.delete(String(key));
  if (repeated && !isDeepStrictEqual(exactAt(mapping, String(key)), value)) {
    return CONFLICTING_KEY;
  }
  return mapTag.addPair(mapping, key, stored(mapping, key, value));
}

function plain(value: unknown): unknown {
  return value === MERGE ? '<<' : value;
}

const readOnly = { identify: (): boolean => false };
const numbers = { ...readOnly, implicitFirstChars: [...'+-.0123456789'], resolve: resolveNumber };
const mappings = { ...mapTag, addPair };
const sequences = {
  ...readOnly,
  create: (): unknown[] => [],
  addItem: (list: unknown[], item: unknown) => void list.push(stored(list, list.length, plain(item))),
};

/** YAML as kubectl reads it: the booleans and octals of YAML 1.1, with dates left as text and unknown tags dropped. */
export const KUBECTL_SCHEMA = new Schema([
  strTag,
  nullYaml11Tag,
  boolYaml11Tag,
  defineScalarTag(`${STANDARD}int`, { ...numbers, implicit: true }),
  defineScalarTag(`${STANDARD}float`, numbers),
  defineScalarTag(`${STANDARD}binary`, { ...readOnly, resolve: (source) => Buffer.from(source, 'base64').toString() }),
  defineScalarTag('!kubectl/merge', {
    ...readOnly,
    implicit: true,
    implicitFirstChars: ['<'],
    resolve: (source) => (source === '<<' ? MERGE : NOT_RESOLVED),
  }),
  defineMappingTag(`${STANDARD}map`, mappings),
  defineSequenceTag(`${STANDARD}seq`, sequences),
  defineScalarTag('', { ...readOnly, matchByTagPrefix: true, resolve: (source) => source }),
  defineMappingTag('', { ...mappings, matchByTagPrefix: true }),
  defineSequenceTag('', { ...sequences, matchByTagPrefix: true }),
]);
