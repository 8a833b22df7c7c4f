import { isFields } from '../../../model/manifest';
import { goText } from '../go/format';
import { formatMagnitude, isNegative } from '../go/format-float';
import { parseQuantity } from '../go/quantity';
import { goTypeName, NIL_LIST, NIL_OBJECT, truncateToInt64 } from '../go/values';
import { describeType, FatalResult } from '../results';

const TRUE_WORDS = ['1', 't', 'T', 'TRUE', 'true', 'True'];
const FALSE_WORDS = ['0', 'f', 'F', 'FALSE', 'false', 'False'];

/** By source type, target type and format. Each gives undefined for a value that it cannot read. */
const CONVERSIONS: Readonly<Record<string, (value: never) => unknown>> = {
  'string int64 none': parseInt64,
  'string bool none': (text: string) =>
    TRUE_WORDS.includes(text) || FALSE_WORDS.includes(text) ? TRUE_WORDS.includes(text) : undefined,
  'string float64 none': parseFloat64,
  'string float64 quantity': parseQuantity,
  'string object json': (text: string) => parseJson(text, isFields, NIL_OBJECT),
  'string array json': (text: string) => parseJson(text, Array.isArray, NIL_LIST),
  'int64 string none': String,
  'int64 bool none': (value: bigint) => value === 1n,
  'int64 float64 none': Number,
  'bool string none': String,
  'bool int64 none': BigInt,
  'bool float64 none': Number,
  'float64 string none': (value: number) =>
    Number.isFinite(value) ? `${isNegative(value) ? '-' : ''}${formatMagnitude(value, 'f')}` : goText(value),
  'float64 int64 none': truncateToInt64,
  'float64 bool none': (value: number) => value === 1,
};

/** The `convert` transform. */
export function convert(value: unknown, toType: string, format = 'none'): unknown {
  const from = goTypeName(value);
  const to = toType === 'int' ? 'int64' : toType;
  if (from === to) {
    return value;
  }
  const target = format === 'none' ? toType : `${toType} with the format ${format}`;
  const conversion = CONVERSIONS[`${from} ${to} ${format}`];
  if (!conversion) {
    throw new FatalResult(`${describeType(value)} cannot be converted to ${target}`);
  }
  const converted = conversion(value as never);
  if (converted === undefined) {
    throw new FatalResult(`the string cannot be read as ${target}`);
  }
  return converted;
}

function parseInt64(text: string): bigint | undefined {
  const value = /^[-+]?\d+$/.test(text) ? BigInt(text) : undefined;
  return value !== undefined && BigInt.asIntN(64, value) === value ? value : undefined;
}

function parseFloat64(written: string): number | undefined {
  // Go allows an underscore between two digits, and a hexadecimal number with a binary exponent.
  const text = written.replace(/^[-+]?0x/i.test(written) ? /(?<=[\da-fx])_(?=[\da-f])/gi : /(?<=\d)_(?=\d)/g, '');
  const hex = /^([-+]?)0x(?=\.?[\da-f])([\da-f]*)\.?([\da-f]*)p([-+]?\d+)$/i.exec(text);
  if (hex) {
    const [, sign, whole, fraction, exponent] = hex;
    return parseInt(sign + whole + fraction, 16) * 2 ** (Number(exponent) - 4 * fraction.length);
  }
  if (/^([-+]?inf(inity)?|nan)$/i.test(text)) {
    return Number(text.replace(/inf.*/i, 'Infinity'));
  }
  const value = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : NaN;
  return Number.isFinite(value) ? value : undefined;
}

function parseJson(text: string, hasWantedType: (value: unknown) => boolean, nil: unknown): unknown {
  try {
    const value: unknown = JSON.parse(text) ?? nil;
    return hasWantedType(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
