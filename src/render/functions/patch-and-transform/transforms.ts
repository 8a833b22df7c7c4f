import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { convert } from './convert';
import { MatchTransform, MathTransform, StringTransform, Transform } from './input';
import { Fields, hasPlaceholder } from '../../../model/manifest';
import { containsUnknown, isUnknown, unknownResult } from '../../unknown';
import { goText, sprintf } from '../go/format';
import { goRegexp, matchesGoRegexp } from '../go/regexp';
import { goJson, truncateToInt64 } from '../go/values';
import { describeType, FatalResult } from '../results';

/** Applies a transform that has been validated. An unknown value gives an unknown one, and never a fatal result. */
export function applyTransform(transform: Transform, value: unknown, legacy: boolean): unknown {
  if (containsUnknown(value) && !keepsUnknownsReadable(transform, value)) {
    return unknownResult(goJson(transform), goJson(value));
  }
  try {
    return transformKnown(transform, value, legacy);
  } catch (error) {
    // The text may be what Flux or Argo CD will replace, such as `${REGION}`.
    if (error instanceof FatalResult && hasPlaceholder(value)) {
      return unknownResult(goJson(transform), goJson(value));
    }
    throw error;
  }
}

function keepsUnknownsReadable({ type, string }: Transform, value: unknown): boolean {
  const takesAList = string?.type === 'Join' || (string?.type === 'Convert' && string.convert === 'ToJson');
  return type === 'string' && (string?.type === 'Format' || (takesAList && !isUnknown(value)));
}

function transformKnown(transform: Transform, value: unknown, legacy: boolean): unknown {
  switch (transform.type) {
    case 'math':
      return calculate(transform.math!, value);
    case 'map':
      return lookUp(transform.map!, value);
    case 'match':
      return match(transform.match!, value);
    case 'string':
      return transformString(transform.string!, value, legacy);
    default:
      return convert(value, transform.convert!.toType!, transform.convert!.format);
  }
}

function calculate({ type, multiply, clampMin, clampMax }: MathTransform, value: unknown): unknown {
  if (typeof value !== 'number' && typeof value !== 'bigint') {
    throw new FatalResult(`a math transform needs a number, but gets ${describeType(value)}`);
  }
  if (type === 'Multiply') {
    return typeof value === 'number' ? value * multiply! : BigInt.asIntN(64, value * BigInt(multiply!));
  }
  const whole = typeof value === 'number' ? truncateToInt64(value) : value;
  if (type === 'ClampMin') {
    return whole < clampMin! ? BigInt(clampMin!) : value;
  }
  return whole > clampMax! ? BigInt(clampMax!) : value;
}

function lookUp(map: Fields, value: unknown): unknown {
  const key = requireString(value, 'map');
  if (!Object.hasOwn(map, key)) {
    const keys = Object.keys(map).join(', ');
    throw new FatalResult(`the map transform has no entry for "${key}" (it has ${keys})`, { missingMapKey: key });
  }
  if (map[key] === null) {
    throw new FatalResult(`the map transform's entry for "${key}" is null`);
  }
  return map[key];
}

function match({ patterns = [], fallbackTo, fallbackValue }: MatchTransform, value: unknown): unknown {
  for (const pattern of patterns) {
    const text = requireString(value, 'match');
    if ((pattern.type !== 'literal' && pattern.type !== 'regexp') || pattern[pattern.type] === undefined) {
      throw new FatalResult(
        'each pattern of a match transform needs the type literal or regexp, and the field of that name',
      );
    }
    if (pattern.type === 'literal' ? pattern.literal === text : matchesGoRegexp(pattern.regexp!, text)) {
      return pattern.result ?? null;
    }
  }
  if (fallbackTo === 'Input' && fallbackValue !== undefined) {
    throw new FatalResult('the match transform has both fallbackValue and fallbackTo: Input');
  }
  if (fallbackTo === 'Input') {
    return value;
  }
  return hasPlaceholder(value) ? unknownResult(goJson(patterns), fallbackValue, value) : (fallbackValue ?? null);
}

function requireString(value: unknown, transform: string): string {
  if (typeof value !== 'string') {
    throw new FatalResult(`a ${transform} transform needs a string, but gets ${describeType(value)}`);
  }
  return value;
}

function transformString(transform: StringTransform, value: unknown, legacy: boolean): string {
  const { type, fmt, trim = '', regexp, replace } = transform;
  const text = goText(value);
  switch (type) {
    case 'Format':
      return sprintf(fmt!, [value]);
    case 'Convert':
      return convertString(transform.convert!, value);
    case 'TrimPrefix':
      return text.startsWith(trim) ? text.slice(trim.length) : text;
    case 'TrimSuffix':
      return text.endsWith(trim) ? text.slice(0, text.length - trim.length) : text;
    case 'Regexp':
      return extract(regexp!.match ?? '', regexp!.group ?? 0, text);
    case 'Join':
      return join(value, transform.join!.separator ?? '', legacy);
    default:
      return (replace!.search ? text.split(replace!.search) : ['', ...text, '']).join(replace!.replace ?? '');
  }
}

function extract(pattern: string, group: number, text: string): string {
  const matcher = goRegexp(pattern).matcher(text);
  if (!matcher.find()) {
    throw new FatalResult(`the regular expression "${pattern}" does not match the value`);
  }
  if (group < 0 || group > matcher.groupCount()) {
    throw new FatalResult(`the regular expression "${pattern}" has no group ${group}`);
  }
  return matcher.group(group) ?? '';
}

function join(value: unknown, separator: string, legacy: boolean): string {
  if (!Array.isArray(value)) {
    throw new FatalResult(`a Join transform needs a list, but gets ${describeType(value)}`);
  }
  // The function writes the separator after every item, and then removes only one byte.
  const leftOver = legacy || !value.length ? '' : textOfBytes(Buffer.from(separator).subarray(0, -1));
  return value.map(goText).join(separator) + leftOver;
}

function convertString(conversion: string, value: unknown): string {
  const hashed = (): Buffer => Buffer.from(typeof value === 'string' ? value : goJson(value));
  switch (conversion) {
    case 'ToUpper':
      return mapCharacters(goText(value), (character) => character.toUpperCase());
    case 'ToLower':
      return mapCharacters(goText(value).replaceAll('İ', 'i'), (character) => character.toLowerCase());
    case 'ToJson':
      return goJson(value);
    case 'ToBase64':
      return Buffer.from(goText(value)).toString('base64');
    case 'FromBase64':
      return decodeBase64(goText(value));
    case 'ToSha1':
    case 'ToSha256':
    case 'ToSha512':
      return createHash(conversion.slice('To'.length).toLowerCase()).update(hashed()).digest('hex');
    case 'ToAdler32':
      return String(adler32(hashed()));
    default:
      throw new FatalResult(`"${conversion}" is not a conversion that a string transform knows`);
  }
}

/** Go changes case one character at a time, so ß does not become SS. */
function mapCharacters(text: string, change: (character: string) => string): string {
  return text.replace(/./gsu, (character) =>
    change(character).length === character.length ? change(character) : character,
  );
}

function decodeBase64(text: string): string {
  const encoded = text.replace(/[\r\n]/g, '');
  if (encoded.length % 4 !== 0 || !/^[A-Za-z0-9+/]*={0,2}$/.test(encoded)) {
    throw new FatalResult('the value is not valid base64');
  }
  return textOfBytes(Buffer.from(encoded, 'base64'));
}

/** A string of Go may hold any bytes. One of JavaScript cannot, so such a string counts as unknown. */
function textOfBytes(bytes: Buffer): string {
  return isUtf8(bytes) ? bytes.toString() : unknownResult(bytes.toString('hex'));
}

function adler32(bytes: Buffer): number {
  const modulus = 65521;
  let low = 1;
  let high = 0;
  for (const byte of bytes) {
    low = (low + byte) % modulus;
    high = (high + low) % modulus;
  }
  return high * 65536 + low;
}
