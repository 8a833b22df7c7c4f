import { EVENT_ID, Event, SCALAR_STYLE, YAMLException, constructFromEvents } from 'js-yaml';
import { AliasBudget, LIMIT_PASSED } from './aliases';
import { CommandError } from './command-error';
import { MAX_DEPTH, MAX_DOCUMENT_ENTRIES } from './limits';
import { OUTDENTED, parseLeniently } from './outdented-lines';
import { Positions } from './positions';
import { DocumentText, isJsonLike, occurrences } from './split-documents';
import { CONFLICTING_KEY, KUBECTL_SCHEMA, NO_BREAK_SPACE } from '../model/kubectl-schema';

/** A document that cannot be read. The message never quotes the document, which may be a Secret. */
export class YamlError extends CommandError {
  constructor(
    file: string,
    public readonly line: number,
    reason: string,
  ) {
    super(`${file}:${line}: ${reason}`);
  }
}

export interface YamlDocument {
  readonly value: unknown;
  readonly positions: Positions;
}

const JSON_COMMENT = 'kubectl takes no // or /* comments; remove them';
const MISPLACED_NO_BREAK_SPACE = /(?:^ *|[:-])\u00a0/m;
/** What pasting leaves behind. The parser's own words for these name no cause. */
const PASTED: readonly [RegExp, string][] = [
  [MISPLACED_NO_BREAK_SPACE, NO_BREAK_SPACE],
  [/^```/m, 'a Markdown fence (```) is no part of the manifest; remove it'],
  [/^\s*\/[/*]/m, JSON_COMMENT],
];

export function parseDocument(
  file: string,
  { text, firstLine }: DocumentText,
  aliases = new AliasBudget(),
): YamlDocument {
  if (text.length > MAX_DOCUMENT_ENTRIES && occurrences(text, '\n') + occurrences(text, ',') > MAX_DOCUMENT_ENTRIES) {
    throw new YamlError(
      file,
      firstLine,
      `${LIMIT_PASSED}: one document has more than ${MAX_DOCUMENT_ENTRIES} lines and commas; split it`,
    );
  }
  try {
    const { source, events } = parseLeniently(text);
    if (source.includes('&')) {
      aliases.charge(events, source);
    }
    if (isJsonLike(source)) {
      refuseComments(events, source);
    }
    // `json` leaves repeated keys to our schema.
    const [value] = constructFromEvents(events, { source, schema: KUBECTL_SCHEMA, json: true });
    if (typeof value === 'string' && MISPLACED_NO_BREAK_SPACE.test(source)) {
      throw new YamlError(file, firstLine, `invalid YAML: ${NO_BREAK_SPACE}`);
    }
    return { value, positions: new Positions(source, events, firstLine) };
  } catch (error) {
    if (error instanceof YAMLException) {
      throw new YamlError(file, firstLine + (error.mark?.line ?? 0), describe(error));
    }
    throw error;
  }
}

/** YAML would take a comment in JSON as part of the next key, and so lose that field. */
function refuseComments(events: readonly Event[], source: string): void {
  for (const event of events) {
    if (event.type !== EVENT_ID.SCALAR || event.style !== SCALAR_STYLE.PLAIN) {
      continue;
    }
    if (/(?:^|\s)\/[/*]/.test(source.slice(event.valueStart, event.valueEnd))) {
      YAMLException.throwAt(source, event.valueStart, JSON_COMMENT);
    }
  }
}

function describe({ reason, mark }: YAMLException): string {
  if (reason.startsWith(LIMIT_PASSED)) {
    return reason;
  }
  if (reason.startsWith('nesting exceeded')) {
    return `${LIMIT_PASSED}: values nest more than ${MAX_DEPTH} deep`;
  }
  if (reason.startsWith('null byte')) {
    return 'the file holds NUL bytes, as UTF-16 without a byte order mark does; save it as UTF-8';
  }
  if (reason === CONFLICTING_KEY) {
    const fix = mark?.column === 0 ? 'remove one, or put --- between the two objects' : 'remove one';
    return `${reason}: kubectl keeps the last, while Kustomize and Flux refuse the file; ${fix}`;
  }
  const lines = mark?.buffer.split('\n', mark.line + 1) ?? [];
  const nearby = [lines[0], ...lines.slice(-2)].join('\n');
  const pasted = PASTED.find(([pattern]) => pattern.test(nearby));
  if (pasted) {
    return `invalid YAML: ${pasted[1]}`;
  }
  if (reason === OUTDENTED) {
    return 'invalid YAML: a bracket or quote above this line is not closed';
  }
  // These reasons quote the input, and an unquoted password may well start with * or !.
  if (reason.startsWith('unidentified alias')) {
    return 'invalid YAML: an alias has no anchor in its document; a value that starts with * must be quoted';
  }
  if (/\btag\b/.test(reason)) {
    return 'invalid YAML: a tag cannot be read; a value that starts with ! must be quoted';
  }
  if (reason.includes('complex keys')) {
    return 'invalid YAML: a key must be plain text';
  }
  return `invalid YAML: ${reason}`;
}
