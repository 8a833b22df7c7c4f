/** The number 0.DIGITS times ten to the power of `point`. Zero has no digits. */
interface Decimal {
  readonly digits: string;
  readonly point: number;
}

/** The most digits that JavaScript gives. They are exact, so rounding them is exact too. */
const EXACT_FRACTION_DIGITS = 100;

/**
 * Go's `strconv.FormatFloat` of a finite number's magnitude, in the style `e`, `f` or `g`.
 * Without a precision it gives the fewest digits that identify the number.
 */
export function formatMagnitude(value: number, style: string, precision?: number): string {
  const decimal = toDecimal(Math.abs(value), precision === undefined ? undefined : EXACT_FRACTION_DIGITS);
  if (style === 'e') {
    return scientific(precision === undefined ? decimal : round(decimal, precision + 1), precision);
  }
  if (style === 'f') {
    return positional(precision === undefined ? decimal : round(decimal, decimal.point + precision), precision);
  }
  const significant = precision === undefined ? undefined : Math.max(precision, 1);
  const rounded = significant === undefined ? decimal : round(decimal, significant);
  const exponent = rounded.digits ? rounded.point - 1 : 0;
  return exponent < -4 || exponent >= (significant ?? 6) ? scientific(rounded) : positional(rounded);
}

/** Whether Go writes a minus sign, which it does for negative zero too. */
export function isNegative(value: number): boolean {
  return value < 0 || Object.is(value, -0);
}

function toDecimal(magnitude: number, fractionDigits?: number): Decimal {
  const [mantissa, exponent] = magnitude.toExponential(fractionDigits).split('e');
  return { digits: mantissa.replace('.', '').replace(/0+$/, ''), point: Number(exponent) + 1 };
}

/** Rounds to a number of digits. A tie goes to the even neighbour, where JavaScript would round up. */
function round({ digits, point }: Decimal, count: number): Decimal {
  if (count >= digits.length) {
    return { digits, point };
  }
  if (count < 0) {
    return { digits: '', point: 1 };
  }
  const kept = BigInt(digits.slice(0, count));
  const dropped = digits.slice(count);
  const roundsUp = dropped === '5' ? kept % 2n === 1n : dropped > '5';
  const rounded = String(roundsUp ? kept + 1n : kept);
  return rounded === '0'
    ? { digits: '', point: 1 }
    : { digits: rounded.replace(/0+$/, ''), point: point + rounded.length - count };
}

function scientific({ digits, point }: Decimal, precision = 0): string {
  const fraction = digits.slice(1).padEnd(precision, '0');
  const exponent = String(Math.abs(point - 1)).padStart(2, '0');
  return `${digits[0] ?? '0'}${fraction && '.'}${fraction}e${point < 1 ? '-' : '+'}${exponent}`;
}

function positional({ digits, point }: Decimal, precision = 0): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0';
  const fraction = (point > 0 ? digits.slice(point) : '0'.repeat(-point) + digits).padEnd(precision, '0');
  return `${whole}${fraction && '.'}${fraction}`;
}
