import { hasToken, partsOf, type Token, tokenOf } from '../tokens';

/** A part of a JSON text that has tokens in it. */
export type JsonPart =
  /** Text to copy. It has a token only where the author has put one outside any string. */
  | { readonly copy: string }
  /** The decoded content of a JSON string that has tokens. */
  | { readonly string: string }
  /** A flag, list or map, in the place of the form that `JSON.stringify` gives its token. */
  | { readonly whole: Token };

const QUOTED_TOKEN = String.raw`"\$\{XpToken\.\d+\}"`;
const LIST_OF_ONE = String.raw`\[\s*(?:${QUOTED_TOKEN}|-[\d.]+)\s*\]`;
const MAP_OF_ONE = String.raw`\{\s*${QUOTED_TOKEN}\s*:\s*${QUOTED_TOKEN}\s*\}`;
const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const VALUE = new RegExp(`(${LIST_OF_ONE}|${MAP_OF_ONE}|${STRING})`);

/** Splits a JSON object or array, such as an IAM policy, so that each value can be escaped. Undefined for other texts. */
export function jsonPartsOf(text: string): JsonPart[] | undefined {
  return isJsonDocument(text) ? text.split(VALUE).flatMap(classify) : undefined;
}

function classify(part: string, index: number): JsonPart[] {
  if (index % 2 === 0 || !hasToken(part)) {
    return [{ copy: part }];
  }
  const value: unknown = JSON.parse(part);
  if (typeof value === 'string') {
    const token = tokenOf(value);
    return [token?.type === 'flag' ? { whole: token } : { string: value }];
  }
  const token = tokenOf(Object.values(value as object)[0]);
  if (token?.type === (Array.isArray(value) ? 'list' : 'map')) {
    return [{ whole: token }];
  }
  return part.split(new RegExp(`(${STRING})`)).flatMap(classify);
}

/** A token may also stand without quotes, as a flag does in a text that was written by hand. */
function isJsonDocument(text: string): boolean {
  const filledIn = partsOf(text).map((part) => (typeof part === 'string' ? part : '1'));
  try {
    return typeof JSON.parse(filledIn.join('')) === 'object';
  } catch {
    return false;
  }
}
