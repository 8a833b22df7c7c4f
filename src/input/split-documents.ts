/** The text of one document of a file. */
export interface DocumentText {
  readonly text: string;
  readonly firstLine: number;
}

/** A `---` or `...` line begins a document. */
const YAML_BOUNDARY = /\n(?=(?:---|\.\.\.)(?:\s|$))/g;
/** In a stream of JSON objects, so does a brace in the first column after a closing one. */
const JSON_BOUNDARY = /\n(?=(?:---|\.\.\.)(?:\s|$))|\}\s*\n(?=\{)/g;
const CONTENT = /^(?!%|(?:---|\.\.\.)[ \t]*(?:#|$))[ \t]*[^\s#]/m;

/** Splits a file before parsing, as kubectl does, so that memory follows the largest document. Empty ones are dropped. */
export function* splitDocuments(fileText: string): Iterable<DocumentText> {
  // Joining files leaves their byte order marks in the middle.
  const isClean = !fileText.includes('\r') && !fileText.includes('\uFEFF');
  const text = isClean ? fileText : fileText.replace(/\r\n?/g, '\n').replace(/^\uFEFF+/gm, '');
  const ends = Array.from(
    text.matchAll(isJsonLike(text) ? JSON_BOUNDARY : YAML_BOUNDARY),
    (match) => match.index + match[0].length,
  );
  let start = 0;
  let firstLine = 1;
  for (const end of [...ends, text.length]) {
    const part = text.slice(start, end);
    if (CONTENT.test(part)) {
      yield { text: part.startsWith('...') ? part.replace(/^\.\.\.(?=\s)/, '---') : part, firstLine };
    }
    firstLine += end < text.length ? occurrences(part, '\n') : 0;
    start = end;
  }
}

export function isJsonLike(text: string): boolean {
  return /^\s*(?:---\s+)?[{[]/.test(text);
}

export function occurrences(text: string, character: string): number {
  let count = 0;
  for (let index = text.indexOf(character); index >= 0; index = text.indexOf(character, index + 1)) {
    count++;
  }
  return count;
}
