import { Event, YAMLException, parseEvents } from 'js-yaml';
import { LIMIT_PASSED } from './aliases';
import { MAX_DEPTH } from './limits';

/** The parser's reason for refusing such a line. */
export const OUTDENTED = 'deficient indentation';
/** How many characters we parse again, in one document, to get past outdented lines. */
const MAX_REPARSED = 200_000_000;

/**
 * kubectl lets the later lines of a `[...]`, a `{...}` or a quoted text start in any column, and closing brackets are
 * commonly written so. The parser does not, so we indent such lines, which changes neither values nor line numbers.
 */
export function parseLeniently(text: string): { source: string; events: Event[] } {
  let source = text;
  let padding: string | undefined;
  let last: { error: YAMLException; line: number; endLine: number } | undefined;
  for (let reparsed = 0; ;) {
    const result = attempt(source);
    if (!(result instanceof YAMLException)) {
      return { source, events: result };
    }
    const { line = 0, position = 0 } = result.mark ?? {};
    // A bracket or quote that is never closed is reported where the outdented lines began.
    if (last && line <= last.endLine && (result.reason !== OUTDENTED || line <= last.line)) {
      throw last.error;
    }
    if (result.reason !== OUTDENTED) {
      throw result;
    }
    if ((reparsed += position) > MAX_REPARSED) {
      const reason = `${LIMIT_PASSED}: too many lists, mappings or quoted texts continue left of their key; indent them`;
      YAMLException.throwAt(source, position, reason);
    }
    padding ??= ' '.repeat(deepestColumnOf(text) + 1);
    const start = source.lastIndexOf('\n', position - 1) + 1;
    const [head, rest] = [source.slice(0, start), source.slice(start)];
    const count = countToIndent(head, rest, line, padding);
    source = head + indent(rest, count, padding);
    last = { error: last && line <= last.endLine ? last.error : result, line, endLine: line + count };
  }
}

function attempt(source: string): Event[] | YAMLException {
  try {
    return parseEvents(source, { maxDepth: MAX_DEPTH });
  } catch (error) {
    if (error instanceof YAMLException) {
      return error;
    }
    throw error;
  }
}

/**
 * How many lines of `rest` belong to the brackets or quotes that are open at its start. With all of them indented, the
 * first line after those is indented too far, so the parser finds the end in one pass.
 */
function countToIndent(head: string, rest: string, firstLine: number, padding: string): number {
  if (/^ *[\]}]/.test(rest) && !/^[^\n]*,/.test(rest)) {
    return 1;
  }
  const result = attempt(head + indent(rest, Infinity, padding));
  return result instanceof YAMLException ? Math.max(1, (result.mark?.line ?? 0) - firstLine) : Infinity;
}

function indent(text: string, count: number, padding: string): string {
  if (count === 1) {
    return padding + text;
  }
  return text
    .split('\n')
    .map((line, index) => (index < count && line ? padding + line : line))
    .join('\n');
}

/** The rightmost column in which a key or a list item starts. */
function deepestColumnOf(text: string): number {
  const prefixes: readonly string[] = text.match(/^(?: |[-?:] )*/gm) ?? [];
  return Math.min(
    prefixes.reduce((deepest, { length }) => Math.max(deepest, length), 0),
    MAX_DEPTH,
  );
}
