import { readFileSync } from 'fs';

const fileContents = new Map<string, Buffer>();

/**
 * What a file of sorted lines, each `[group, kind, value]`, says of one group's kinds.
 * Only that group's lines are parsed, so that a small check pays for little.
 */
export function readGroupLines<T>(file: string, group: string): Map<string, T> {
  const content = contentOf(file);
  const lineStart = `[${JSON.stringify(group)},`;
  const first = content.indexOf(lineStart);
  if (first < 0) {
    return new Map();
  }

  const lines = content.toString('utf8', first, content.indexOf('\n', content.lastIndexOf(lineStart))).split('\n');
  return new Map(lines.map((line) => JSON.parse(line).slice(1) as [string, T]));
}

/** The groups that such a file has lines for. */
export function groupsIn(file: string): string[] {
  return [
    ...new Set(
      contentOf(file)
        .toString()
        .match(/(?<=^\[")[^"]+/gm),
    ),
  ];
}

/** The text of such a file. */
export function writeGroupLines(lines: readonly (readonly [group: string, kind: string, value: unknown])[]): string {
  return lines
    .map((line) => `${JSON.stringify(line)}\n`)
    .sort()
    .join('');
}

function contentOf(file: string): Buffer {
  let content = fileContents.get(file);
  if (!content) {
    fileContents.set(file, (content = readFileSync(file)));
  }
  return content;
}
