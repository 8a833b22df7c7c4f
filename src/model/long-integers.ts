// JavaScript's numbers round integers above 2^53, which Kubernetes keeps. A bigint in a manifest would make every
// JSON.stringify throw, so manifests hold the rounded number, and the digits are kept here for what compares or prints.

/** By the mapping or list that holds the number, and then by its key or position. */
let digitsByHolder: WeakMap<object, Map<string, bigint>> | undefined;

/** The value to store under this key. For a long integer, that is the nearest number. */
export function stored(holder: object, key: unknown, value: unknown): unknown {
  if (typeof value !== 'bigint') {
    digitsByHolder?.get(holder)?.delete(String(key));
    return value;
  }
  digitsByHolder ??= new WeakMap();
  digitsByHolder.set(holder, (digitsByHolder.get(holder) ?? new Map()).set(String(key), value));
  return Number(value);
}

/** The value under this key as it was written: a bigint for a long integer. */
export function exactAt(holder: object, key: string): unknown {
  return digitsByHolder?.get(holder)?.get(key) ?? holder[key as keyof object];
}

/** The value with each long integer replaced by what `convert` makes of its digits. It is copied only if need be. */
export function withLongIntegers<T>(value: T, convert: (digits: string) => unknown): T {
  if (!digitsByHolder || typeof value !== 'object' || value === null) {
    return value;
  }
  const entries = Object.keys(value).map((key) => {
    const child = exactAt(value, key);
    return [key, typeof child === 'bigint' ? convert(String(child)) : withLongIntegers(child, convert)] as const;
  });
  if (entries.every(([key, child]) => child === value[key as keyof T])) {
    return value;
  }
  return (Array.isArray(value) ? entries.map(([, child]) => child) : Object.fromEntries(entries)) as T;
}

/** Prints a value as JSON or YAML, with every digit of its long integers. */
export function printExactly<T>(value: T, print: (value: T) => string): string {
  if (!digitsByHolder) {
    return print(value);
  }
  const mark = `integer-${crypto.randomUUID()}`;
  const text = print(withLongIntegers(value, (digits) => mark + digits));
  return text.replace(new RegExp(`"?${mark}(-?\\d+)"?`, 'g'), '$1');
}
