import { describeType, FatalResult } from './results';
import { FieldPath, Fields, formatPath, hasPlaceholder, isFields } from '../../model/manifest';
import { unknownResult } from '../unknown';

const LARGEST_WRITTEN_INDEX = 1024;
const LARGEST_INDEX = 2 ** 32 - 1;
const WILDCARD = '*';

const parsedPaths = new Map<string, FieldPath>();

/** Reads one of Crossplane's field paths, such as `spec.rules[0].id` or `metadata.labels[example.org/team]`. */
export function parseFieldPath(text: string): FieldPath {
  let path = parsedPaths.get(text);
  if (!path) {
    const outsideBrackets = text.replace(/\[[^[\]]+\]/g, '\0');
    if (/[[\]]|^\.|\.$|\.[.\0]/.test(outsideBrackets)) {
      throw new FatalResult(`"${text}" is not a valid field path`);
    }
    path = [...text.matchAll(/\[([^\]]+)\]|[^.[]+/g)].map(([plain, bracketed]) =>
      /^\d+$/.test(bracketed) && Number(bracketed) <= LARGEST_INDEX
        ? Number(bracketed)
        : (bracketed ?? plain).replace(/^['"]+|['"]+$/g, ''),
    );
    parsedPaths.set(text, path);
  }
  return path;
}

/** The value at a path, or undefined if it is missing. A path through a value of the wrong type is fatal. */
export function readField(root: unknown, path: FieldPath): unknown {
  let value = root;
  for (let depth = 0; depth < path.length && value !== undefined; depth++) {
    const step = path[depth];
    if (typeof step === 'number' && Array.isArray(value)) {
      value = value[step];
    } else if (typeof step === 'string' && (value === null || isFields(value))) {
      value = value && Object.hasOwn(value, step) ? value[step] : undefined;
    } else if (hasPlaceholder(value)) {
      return unknownResult(value, path.slice(depth));
    } else {
      throw wrongType(value, path, depth);
    }
  }
  return value;
}

/** A copy of the object with a value set, and with the objects and lists on the way to it made. */
export function withField(root: Fields, path: FieldPath, value: unknown): Fields {
  if (path.some((step) => typeof step === 'number' && step > LARGEST_WRITTEN_INDEX)) {
    throw new FatalResult(`${formatPath(path)} has an index above ${LARGEST_WRITTEN_INDEX}`);
  }

  function write(parent: unknown, depth: number): unknown {
    if (depth === path.length) {
      return value;
    }
    const step = path[depth];
    if (typeof step === 'number' && (parent === undefined || Array.isArray(parent))) {
      const list = Array.from(
        { length: Math.max(parent?.length ?? 0, step + 1) },
        (_, index) => parent?.[index] ?? null,
      );
      list[step] = write(list[step] ?? undefined, depth + 1);
      return list;
    }
    if (typeof step === 'string' && (parent === undefined || isFields(parent))) {
      const child = parent && Object.hasOwn(parent, step) ? parent[step] : undefined;
      return { ...parent, [step]: write(child, depth + 1) };
    }
    if (hasPlaceholder(parent)) {
      return unknownResult(parent, path.slice(depth), value);
    }
    throw wrongType(parent, path, depth);
  }

  return path.length ? (write(root, 0) as Fields) : root;
}

/** The existing fields that a path with `[*]` names, or undefined if a wildcard stands below a null. */
export function expandWildcards(root: Fields, path: FieldPath): FieldPath[] | undefined {
  function expand(known: FieldPath, rest: FieldPath): FieldPath[] | undefined {
    const position = rest.indexOf(WILDCARD);
    const prefix = [...known, ...(position < 0 ? rest : rest.slice(0, position))];
    const value = readField(root, prefix);
    if (value === undefined) {
      return [];
    }
    if (position < 0 || hasPlaceholder(value)) {
      return [prefix];
    }
    if (value === null) {
      return undefined;
    }
    if (typeof value !== 'object') {
      throw new FatalResult(`${formatPath(prefix)} is ${describeType(value)}, so [*] cannot follow it`);
    }
    const steps = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
    const expanded = steps.map((step) => expand([...prefix, step], rest.slice(position + 1)));
    return expanded.includes(undefined) ? undefined : expanded.flatMap((paths) => paths ?? []);
  }

  return expand([], path);
}

/** The value at a path, or undefined if it is missing or cannot be read. */
export function tryReadField(root: unknown, path: string): unknown {
  try {
    return readField(root, parseFieldPath(path));
  } catch (error) {
    if (error instanceof FatalResult) {
      return undefined;
    }
    throw error;
  }
}

function wrongType(value: unknown, path: FieldPath, depth: number): FatalResult {
  const expected = typeof path[depth] === 'number' ? 'a list' : 'an object';
  const field = formatPath(path.slice(0, depth)) || 'the resource';
  return new FatalResult(`${formatPath(path)} needs ${field} to be ${expected}, but it is ${describeType(value)}`);
}
