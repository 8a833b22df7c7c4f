import { formatMagnitude, isNegative } from './format-float';
import { goTypeName, sortedEntries } from './values';
import { isUnknown, unknownResult } from '../../unknown';
import { UnseenResult } from '../results';

/** One `%` directive of a format. */
interface Directive {
  readonly verb: string;
  readonly flags: string;
  readonly width?: number;
  readonly precision?: number;
}

const DIRECTIVE = /%([-+# 0]*)(\[[^\]]*\])?(\d*)(?:(\.)(\[[^\]]*\])?(\d*))?(\[[^\]]*\])?(.?)/gsu;
/** Go gives up on a width or precision above this. */
const LARGEST_WIDTH = 1_000_000;
const INTEGER_BASES: Readonly<Record<string, number>> = { v: 10, d: 10, b: 2, o: 8, O: 8, x: 16, X: 16 };
const ESCAPES: Readonly<Record<string, string>> = {
  '\x07': 'a',
  '\b': 'b',
  '\f': 'f',
  '\n': 'n',
  '\r': 'r',
  '\t': 't',
  '\v': 'v',

  '\\': '\\',
};

/** Go's `fmt.Sprintf`, with the text that it writes for a wrong verb and for missing or extra values. */
export function sprintf(format: string, values: readonly unknown[]): string {
  let next = 0;
  let reordered = false;
  const text = format.replace(DIRECTIVE, (written, flags, early, width, dot, middle, precision, late, verb) => {
    const index: string | undefined = late ?? middle ?? early;
    const indexCount = [early, middle, late].filter(Boolean).length;
    if (verb === '*' || indexCount > 1 || Math.max(Number(width), Number(precision ?? 0)) > LARGEST_WIDTH) {
      throw unsupported(written);
    }
    let badIndex = false;
    if (index !== undefined) {
      reordered = true;
      const position = /^\[\d+\]$/.test(index) ? Number(index.slice(1, -1)) : 0;
      const exists = position >= 1 && position <= values.length;
      next = exists ? position - 1 : next;
      badIndex = !exists || Boolean(early && (width || dot));
    }
    if (verb === '' || verb === '%') {
      return verb || '%!(NOVERB)';
    }
    if (badIndex || next >= values.length) {
      return `%!${verb}(${badIndex ? 'BADINDEX' : 'MISSING'})`;
    }
    const directive = { verb, flags, width: Number(width), precision: dot ? Number(precision) : undefined };
    return formatArgument(values[next++], directive);
  });
  if (reordered || next >= values.length) {
    return text;
  }
  const extras = values.slice(next).map((value) => typed(value, { verb: 'v', flags: '' }));
  return `${text}%!(EXTRA ${extras.join(', ')})`;
}

/** A value as Go's `%v` writes it. */
export function goText(value: unknown): string {
  return typeof value === 'string' ? value : formatArgument(value, { verb: 'v', flags: '' });
}

function formatArgument(value: unknown, directive: Directive): string {
  const { verb, flags } = directive;
  if (verb === 'T' && value !== null) {
    return formatString(goTypeName(value), { ...directive, verb: 's' })!;
  }
  if (verb === 'p' || (flags.includes('#') && !'xXob'.includes(verb))) {
    throw unsupported(`%${flags}${verb}`);
  }
  if (value === null) {
    return 'vT'.includes(verb) ? pad('<nil>', directive) : `%!${verb}(<nil>)`;
  }
  // With `v`, a plus asks for the names of a struct's fields and not for a sign.
  return formatValue(value, verb === 'v' ? { ...directive, flags: flags.replaceAll('+', '') } : directive);
}

function formatValue(value: unknown, directive: Directive): string {
  if (value === null) {
    return '<nil>';
  }
  if (Array.isArray(value)) {
    return `[${value.map((item) => formatValue(item, directive)).join(' ')}]`;
  }
  if (typeof value === 'object') {
    const fields = sortedEntries(value).map((field) => field.map((part) => formatValue(part, directive)).join(':'));
    return `map[${fields.join(' ')}]`;
  }
  return formatScalar(value, directive) ?? `%!${directive.verb}(${typed(value, { ...directive, verb: 'v' })})`;
}

function typed(value: unknown, directive: Directive): string {
  return value === null ? '<nil>' : `${goTypeName(value)}=${formatValue(value, directive)}`;
}

/** Undefined if the verb does not suit the value's type. */
function formatScalar(value: unknown, directive: Directive): string | undefined {
  switch (typeof value) {
    case 'string':
      return isUnknown(value) ? formatUnknown(value, directive) : formatString(value, directive);
    case 'bigint':
      return formatInteger(value, directive);
    case 'number':
      return formatFloat(value, directive);
    default:
      return 'tv'.includes(directive.verb) ? pad(String(value), directive) : undefined;
  }
}

/** An unknown may stand for a value of any type, so no verb is wrong for it. */
function formatUnknown(value: string, directive: Directive): string {
  const isPlain = !directive.width && directive.precision === undefined;
  if (isPlain && 'svdq'.includes(directive.verb)) {
    return directive.verb === 'q' ? quote(value, false) : value;
  }
  return unknownResult(directive, value);
}

function formatString(value: string, directive: Directive): string | undefined {
  const { verb, flags, precision } = directive;
  if (verb === 'x' || verb === 'X') {
    const prefix = flags.includes('#') ? '0x' : '';
    const bytes = Buffer.from(value).subarray(0, precision).toString('hex').match(/../g) ?? [];
    const hex = bytes.length ? prefix + bytes.join(flags.includes(' ') ? ` ${prefix}` : '') : '';
    return pad(verb === 'X' ? hex.toUpperCase() : hex, directive);
  }
  const cut = precision === undefined ? value : [...value].slice(0, precision).join('');
  if (verb === 'q') {
    return pad(quote(cut, flags.includes('+')), directive);
  }
  return verb === 's' || verb === 'v' ? pad(cut, directive) : undefined;
}

function quote(text: string, asciiOnly: boolean, mark = '"'): string {
  const needsEscape = asciiOnly ? /["'\\]|[^ -~]/gu : /["'\\]|[^ \p{L}\p{M}\p{N}\p{P}\p{S}]/gu;
  const escaped = text.replace(needsEscape, (character) => {
    if (character === '"' || character === "'") {
      return character === mark ? `\\${mark}` : character;
    }
    const code = character.codePointAt(0)!;
    const [letter, length] = code < 0x80 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
    return `\\${ESCAPES[character] ?? letter + code.toString(16).padStart(length, '0')}`;
  });
  return mark + escaped + mark;
}

function formatInteger(value: bigint, directive: Directive): string | undefined {
  const { verb, flags, width = 0, precision } = directive;
  if (verb === 'c' || verb === 'q') {
    const isCharacter = value >= 0n && value <= 0x10ffffn && (value < 0xd800n || value > 0xdfffn);
    const character = isCharacter ? String.fromCodePoint(Number(value)) : '\ufffd';
    return pad(verb === 'c' ? character : quote(character, flags.includes('+'), "'"), directive);
  }
  if (verb === 'U') {
    throw unsupported('%U');
  }
  const base = INTEGER_BASES[verb];
  if (!base) {
    return undefined;
  }
  const spaced = { ...directive, flags: flags.replaceAll('0', '') };
  if (precision === 0 && value === 0n) {
    return pad('', spaced);
  }
  const sign = signOf(value < 0n, flags);
  const leastDigits = precision ?? (padsWithZeros(flags) ? width - sign.length : 0);
  const digits = (value < 0n ? -value : value).toString(base).padStart(leastDigits, '0');
  const basePrefix = { 2: '0b', 8: digits.startsWith('0') ? '' : '0', 16: '0x' }[base];
  const text = `${sign}${verb === 'O' ? '0o' : ''}${flags.includes('#') ? basePrefix : ''}${digits}`;
  return pad(verb === 'X' ? text.toUpperCase() : text, spaced);
}

function formatFloat(value: number, directive: Directive): string | undefined {
  const { verb, flags, width = 0 } = directive;
  if ('bxX'.includes(verb)) {
    throw unsupported(`%${verb} with a float64`);
  }
  if (!'veEfFgG'.includes(verb)) {
    return undefined;
  }
  const sign = signOf(isNegative(value), flags);
  if (!Number.isFinite(value)) {
    const text = Number.isNaN(value) ? `${sign}NaN` : `${sign || '+'}Inf`;
    return pad(text, { ...directive, flags: flags.replaceAll('0', '') });
  }
  const style = verb === 'v' ? 'g' : verb.toLowerCase();
  const magnitude = formatMagnitude(value, style, directive.precision ?? (style === 'g' ? undefined : 6));
  const digits = 'EG'.includes(verb) ? magnitude.toUpperCase() : magnitude;
  return pad(sign + (padsWithZeros(flags) ? digits.padStart(width - sign.length, '0') : digits), directive);
}

function signOf(negative: boolean, flags: string): string {
  return negative ? '-' : (['+', ' '].find((sign) => flags.includes(sign)) ?? '');
}

function padsWithZeros(flags: string): boolean {
  return flags.includes('0') && !flags.includes('-');
}

function pad(text: string, { flags, width }: Directive): string {
  if (!width) {
    return text;
  }
  const padding = (padsWithZeros(flags) ? '0' : ' ').repeat(Math.max(width - [...text].length, 0));
  return flags.includes('-') ? text + padding : padding + text;
}

function unsupported(directive: string): UnseenResult {
  return new UnseenResult(
    `the format ${directive} is not rendered offline`,
    'use a plainer format, or pass --external',
  );
}
