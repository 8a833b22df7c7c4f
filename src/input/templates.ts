import { dirname, join, sep } from 'node:path';
import { Fields, fieldsOf } from '../model/manifest';

const BLOCK_SCALAR_HEADER = /(?:^|[:-] +)[|>][-+\d]*[ \t]*(?:#.*)?$/;
const QUOTED_OR_COMMENT = /"(?:[^"\\]|\\.)*"|'[^']*'|(?:^|\s)#.*/g;
/** An action where YAML expects a key or a value to start, and not in the middle of a text. */
const STRUCTURAL_ACTION = /(?:^\s*|[:-] +|[[,] *)\{[{%]/;

/**
 * Whether template actions, and not a mistake, are why a file does not parse. Braces inside a block of text, such as
 * a Composition's go-template, or inside quotes, prove nothing.
 */
export function isBrokenByTemplating(text: string, faultyLine: number): boolean {
  let blockIndent = Infinity;
  return text.split(/\r\n?|\n/).some((line, index) => {
    const indent = line.search(/\S/);
    if (indent < 0 || indent > blockIndent) {
      return false;
    }
    blockIndent = BLOCK_SCALAR_HEADER.test(line) ? line.search(/[^\s-]/) : Infinity;
    return (
      (index + 1 === faultyLine && line.includes('{{')) || STRUCTURAL_ACTION.test(line.replace(QUOTED_OR_COMMENT, '_'))
    );
  });
}

/** Whether an object that does parse has an action where no cluster would take one. */
export function hasTemplatedIdentity(fields: Fields): boolean {
  const { name, namespace } = fieldsOf(fields.metadata);
  return [fields.apiVersion, fields.kind, name, namespace].some(
    (value) => typeof value === 'string' && value.includes('{{'),
  );
}

/** The folder of the Helm chart that has this file among its templates. */
export function chartOf(file: string, exists: (path: string) => boolean): string | undefined {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (`${sep}${folder}`.endsWith(`${sep}templates`) && exists(join(folder, '..', 'Chart.yaml'))) {
      return dirname(folder);
    }
  }
  return undefined;
}
