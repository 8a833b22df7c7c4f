/**
 * The value with each bigint as a number, which is how the command line reads it from the file. The file keeps every
 * digit, but JSON and the schemas know only numbers.
 */
export function withoutBigIntegers<T>(value: T): T {
  return hasBigInteger(value)
    ? JSON.parse(JSON.stringify(value, (_key, each) => (typeof each === 'bigint' ? Number(each) : each)))
    : value;
}

function hasBigInteger(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) {
    return typeof value === 'bigint';
  }
  for (const key in value) {
    if (hasBigInteger(value[key as keyof object])) {
      return true;
    }
  }
  return false;
}
