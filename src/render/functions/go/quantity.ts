const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const QUANTITY = /^([-+]?)0*(\d*)(?:\.(\d*))?(?:[eE]([-+]?\d{1,3})|([numkMGTPE]|[KMGTPE]i)?)$/;
/** Kubernetes rounds a quantity up to nine decimal places. */
const PLACES = 9;
const LARGEST_BINARY = 2n ** 63n - 1n;

/** A Kubernetes quantity such as `500m` or `1.5Gi`, rounded as Kubernetes' `AsApproximateFloat64` rounds it. */
export function parseQuantity(text: string): number | undefined {
  const parts = text ? QUANTITY.exec(text) : null;
  if (!parts) {
    return undefined;
  }
  const [, sign, whole, fraction = '', writtenExponent, suffix = ''] = parts;
  const bits = 10 * Math.max(BINARY_SUFFIXES.indexOf(suffix), 0);
  const suffixExponent = bits ? 0 : 3 * DECIMAL_SUFFIXES.indexOf(suffix) - PLACES;
  const exponent = Number(writtenExponent ?? suffixExponent) - fraction.length;
  const digits = BigInt(whole + fraction) * 2n ** BigInt(bits);
  const signed = (magnitude: bigint, power: number): number =>
    Number(sign === '-' ? -magnitude : magnitude) * Number(`1e${power}`);

  // What surely fits an int64 is kept as it is written, and the rest as a count of billionths.
  const digitCount = Math.max(whole.length, 1) + fraction.length;
  const isShort = bits ? !fraction && digitCount + (bits * 3) / 10 < 15 : digitCount <= 18;
  if (isShort && exponent >= -PLACES) {
    return signed(digits, exponent);
  }
  const shift = 10n ** BigInt(Math.abs(exponent + PLACES));
  const billionths = exponent >= -PLACES ? digits * shift : (digits + shift - 1n) / shift;
  const isTooLarge = bits > 0 && billionths > LARGEST_BINARY * 10n ** BigInt(PLACES);
  return isTooLarge ? signed(LARGEST_BINARY, 0) : signed(billionths, -PLACES);
}
