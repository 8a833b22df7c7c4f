import { Fields, isFields, scalarText, valueAt } from '../../model/manifest';

const ACTION = /(\s*)\{\{(-\s)?(.*?)(\s-)?\}\}(?=(\s*))/gs;
const WORD = /"(?:[^"\\]|\\.)*"|`[^`]*`|[()|]|[^\s()|]+/g;

/** The functions of Go templates and Sprig that names and paths commonly use. A piped value is the last argument. */
const FUNCTIONS = new Map<string, (...args: any[]) => unknown>([
  ['index', (value, ...path) => valueAt(value, ...path)],
  ['default', (fallback, value) => value || fallback],
  ['lower', (text) => text?.toLowerCase()],
  ['upper', (text) => text?.toUpperCase()],
  ['trim', (text) => text?.trim()],
  ['base', (text) => text?.split('/').at(-1)],
  ['quote', (text) => (text === undefined ? undefined : JSON.stringify(String(text)))],
  ['replace', (old, replacement, text) => text?.split(old).join(replacement)],
  ['trimPrefix', (prefix, text) => (text?.startsWith(prefix) ? text.slice(prefix.length) : text)],
  ['trimSuffix', (suffix, text) => (suffix && text?.endsWith(suffix) ? text.slice(0, -suffix.length) : text)],
  ['trunc', (length, text) => (length < 0 ? text?.slice(length) : text?.slice(0, length))],
  ['normalize', (text) => (text === undefined ? undefined : normalize(text))],
]);

/** Marks a set of parameters of which some are unknown, so that a missing one is not taken for empty. */
export const PARTIAL = '\0partial';

/** A text as Argo CD makes it fit for a name. */
export function normalize(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^a-z\d.-]/g, '-')
    .slice(0, 253)
    .replace(/^[-.]+|[-.]+$/g, '');
}

/**
 * Puts an ApplicationSet's parameters into every text of a value. An action that we cannot work out stays as it is
 * written, and the result then says that it is not complete.
 */
export function fillIn(value: unknown, parameters: Fields, isGo: boolean): { value: unknown; isComplete: boolean } {
  let isComplete = true;
  const flat = isGo ? new Map<string, string>() : new Map(flattened(parameters));
  const fillText = (text: string): string => {
    // Text between `if` and `end` may not be there at all.
    if (isGo && /\{\{-?\s*(if|range|with|define)\b/.test(text)) {
      isComplete = false;
      return text;
    }
    return text.replace(ACTION, (whole, space: string, trimsLeft, action: string, trimsRight, after: string) => {
      const result = isGo ? scalarText(evaluate(action, parameters)) : flat.get(action.trim());
      // Without goTemplate, Argo CD leaves an unknown name as it is, too.
      isComplete &&= (result !== undefined || !(isGo || PARTIAL in parameters)) && !(trimsRight && after);
      return result === undefined ? whole : `${trimsLeft ? '' : space}${result}`;
    });
  };
  const fill = (each: unknown): unknown => {
    if (typeof each === 'string') {
      return each.includes('{{') ? fillText(each) : each;
    }
    if (isFields(each)) {
      return Object.fromEntries(Object.entries(each).map(([key, child]) => [fill(key), fill(child)]));
    }
    return Array.isArray(each) ? each.map(fill) : each;
  };
  return { value: fill(value), isComplete };
}

/** The values of the parameters that the unresolved actions of a text mention. They decide what it turns into. */
export function valuesMentionedIn(text: string, parameters: Fields): string[] {
  const words = Array.from(text.matchAll(ACTION)).flatMap(([, , , action]) => action.match(WORD) ?? []);
  return words
    .filter((word) => /^\.\w/.test(word))
    .map((word) => valueAt(parameters, ...word.split('.').filter(Boolean)))
    .flatMap((value) => (value === undefined ? [] : flattened(value).map(([, scalar]) => scalar)));
}

/** Every scalar by its dotted name, which is how parameters are named without `goTemplate`. */
export function flattened(value: unknown, name = ''): [string, string][] {
  if (typeof value !== 'object' || value === null) {
    return [[name, scalarText(value) ?? '']];
  }
  return Object.entries(value).flatMap(([key, child]) => flattened(child, name ? `${name}.${key}` : key));
}

function evaluate(action: string, parameters: Fields): unknown {
  const words: string[] = action.match(WORD) ?? [];
  const operand = (word: string): unknown => {
    if (word === '(') {
      const inner = pipeline();
      words.shift();
      return inner;
    }
    if (word.startsWith('.')) {
      return valueAt(parameters, ...word.split('.').filter(Boolean));
    }
    return word.startsWith('`') ? word.slice(1, -1) : JSON.parse(word);
  };
  const command = (piped: readonly unknown[]): unknown => {
    const name = words.shift() ?? '';
    const call = FUNCTIONS.get(name);
    const args = call ? [] : [operand(name)];
    while (words.length && !'|)'.includes(words[0])) {
      args.push(operand(words.shift() as string));
    }
    if (name === 'default' && PARTIAL in parameters && [...args, ...piped].includes(undefined)) {
      return undefined;
    }
    return call ? call(...args, ...piped) : args[0];
  };
  const pipeline = (): unknown => {
    let result = command([]);
    while (words[0] === '|') {
      words.shift();
      result = command([result]);
    }
    return result;
  };
  try {
    return pipeline();
  } catch (error) {
    // A function that we lack is no JSON, and one that gets the wrong type has no method to call.
    if (error instanceof SyntaxError || error instanceof TypeError) {
      return undefined;
    }
    throw error;
  }
}

/** Mappings are merged, and anything else is replaced unless the override is empty. */
export function merged(base: unknown, override: unknown): unknown {
  if (!isFields(base) || !isFields(override)) {
    return override === undefined || override === null || override === '' ? base : override;
  }
  const keys = new Set([...Object.keys(base), ...Object.keys(override)]);
  return Object.fromEntries([...keys].map((key) => [key, merged(base[key], override[key])]));
}
