/** Control characters, line separators, and the marks that reorder text on screen. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** The text on one line, with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) =>
    character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The text as Markdown that shows it as it is: no markup, HTML, link, table cell or mention. */
export function markdownText(text: string): string {
  return (
    printable(text)
      .replace(/[\\`*_[\]|~$]/g, '\\$&')
      .replace(/[&<>]/g, (character) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[character]!)
      // Sites such as GitHub turn these into links even when they are escaped, so only an invisible joiner stops them.
      // An @ within a word mentions nobody, and is left alone unless a domain follows, so that a flag can be copied.
      .replace(/(?<![a-z\d])@(?=\w)|@(?=[\w-]+\.)|#(?=\d)|:(?=\/\/)|\bwww(?=\.)/gi, '$&&#8288;')
  );
}

/** The text as a Markdown code span, outside a table. */
export function markdownCode(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun ? ' ' : '';
  return `${fence}${padding}${printable(text)}${padding}${fence}`;
}

/** `1 error`, `2 errors`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
