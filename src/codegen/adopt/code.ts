// Expressions of TypeScript as data, so that one can be tried and thrown away, and their layout as text.
import type { Defined } from './constructs/context';
import { isMapping } from '../../catalog/schema';

const WIDTH = 120;
const INDENT = '  ';

/** A part whose text depends on the file that it is in. */
export type Leaf =
  /** A user's text, or a marker for one that is withheld. */
  | { readonly form: 'text'; readonly text: string }
  | { readonly form: 'library'; readonly module: string; readonly name: string }
  /** The module of the classes that were generated for an API group. */
  | { readonly form: 'group'; readonly group: string }
  | { readonly form: 'variable'; readonly of: Defined }
  /** An expression that gets a constant if a file has it more than once. */
  | { readonly form: 'shared'; readonly name: string; readonly kind: string; readonly code: Code };

export type Entry = readonly [key: string, value: Code];

/** A string is source text of our own. Users' text is never one: it goes through `data`. */
export type Code =
  | string
  | Leaf
  | { readonly form: 'record'; readonly entries: readonly Entry[] }
  | { readonly form: 'list'; readonly items: readonly Code[] }
  | { readonly form: 'call'; readonly callee: Code; readonly args: readonly Code[] }
  | { readonly form: 'joined'; readonly parts: readonly Code[] };

/** Members that are undefined are left out. */
export type Members = Readonly<Record<string, Code | undefined>>;

export function record(members: Members | readonly Entry[]): Code {
  const entries = (Array.isArray(members) ? members : Object.entries(members)) as Entry[];
  return { form: 'record', entries: entries.filter(([, value]) => value !== undefined) };
}

/** Undefined if it would have no member. */
export function optionalRecord(members: Members): Code | undefined {
  return Object.values(members).some((value) => value !== undefined) ? record(members) : undefined;
}

export function list(items: readonly Code[]): Code {
  return { form: 'list', items };
}

/** Arguments that are undefined must come last, and are left out. */
export function call(callee: Code, ...args: readonly (Code | undefined)[]): Code {
  return { form: 'call', callee, args: args.filter((arg) => arg !== undefined) };
}

export function joined(...parts: readonly Code[]): Code {
  return { form: 'joined', parts };
}

/** An export of a package, or a static member of one: `ManagementPolicy.full`. */
export function imported(path: string, module = 'cdk8s-crossplane'): Code {
  const [name, ...members] = path.split('.');
  return joined({ form: 'library', module, name }, ...members.map((member) => `.${member}`));
}

/** A JSON value as a literal. */
export function data(value: unknown): Code {
  if (typeof value === 'string') {
    return { form: 'text', text: value };
  }
  if (Array.isArray(value)) {
    return list(value.map(data));
  }
  if (isMapping(value)) {
    return record(
      Object.entries(value).flatMap(([key, each]): Entry[] => (each === undefined ? [] : [[key, data(each)]])),
    );
  }
  return typeof value === 'bigint' ? `${value}n` : String(value);
}

/** Like `data`, for a value that may be absent. */
export function optional(value: unknown): Code | undefined {
  return value === undefined ? undefined : data(value);
}

/** `IfNotPresent` as `IF_NOT_PRESENT`, which is how the library names the members of its enums. */
export function enumMember(type: string, value: string): Code {
  return imported(`${type}.${value.replace(/(?<=[a-z])(?=[A-Z])|-/g, '_').toUpperCase()}`);
}

/** The code with each leaf replaced by what stands for it in one file. */
export function withoutLeaves(code: Code, resolve: (leaf: Leaf) => Code): Code {
  const below = (each: Code): Code => withoutLeaves(each, resolve);
  if (typeof code === 'string') {
    return code;
  }
  switch (code.form) {
    case 'record':
      return record(code.entries.map(([key, value]): Entry => [key, below(value)]));
    case 'list':
      return list(code.items.map(below));
    case 'call':
      return call(below(code.callee), ...code.args.map(below));
    case 'joined':
      return joined(...code.parts.map(below));
    default:
      return below(resolve(code));
  }
}

/** Lays out code that has no leaves. `column` is where its first line starts. */
export function print(code: Code, indent: string, column = indent.length): string {
  const line = oneLine(code, WIDTH - column - 1);
  if (line !== undefined || typeof code === 'string') {
    return line ?? (code as string);
  }
  const inner = indent + INDENT;
  const lines = (items: readonly (readonly [string, Code])[]): string =>
    `\n${items.map(([start, item]) => `${inner}${start}${print(item, inner, inner.length + start.length)},\n`).join('')}${indent}`;
  const unnamed = (items: readonly Code[]): string => lines(items.map((item) => ['', item]));
  switch (code.form) {
    case 'record':
      return code.entries.length ? `{${lines(code.entries.map((entry) => memberOf(entry)))}}` : '{}';
    case 'list':
      return code.items.length ? `[${unnamed(code.items)}]` : '[]';
    case 'call': {
      const callee = print(code.callee, indent, column);
      const last = code.args.at(-1) ?? '';
      const leading = code.args.slice(0, -1).map((arg) => `${oneLine(arg, Infinity) ?? print(arg, indent)}, `);
      const start = `${callee}(${leading.join('')}`;
      const hugsLast = typeof last === 'string' ? !last : last.form === 'record' || last.form === 'list';
      return hugsLast ? `${start}${print(last, indent, WIDTH)})` : `${callee}(${unnamed(code.args)})`;
    }
    default:
      return (code as { parts: readonly Code[] }).parts.reduce<string>(
        (text, part) => text + print(part, indent, text.includes('\n') ? indent.length : column + text.length),
        '',
      );
  }
}

/** Undefined if it needs more room, or is easier to read on several lines. */
function oneLine(code: Code, room: number): string | undefined {
  if (typeof code === 'string') {
    return code.length <= room && !code.includes('\n') ? code : undefined;
  }
  const separated = (items: readonly Code[]): Code[] => items.flatMap((item, at) => (at ? [', ', item] : [item]));
  let parts: readonly Code[];
  switch (code.form) {
    case 'record': {
      const members = code.entries.map((entry) => joined(...memberOf(entry)));
      if (members.length > 1 && code.entries.some(([, value]) => isBlock(value))) {
        return undefined;
      }
      parts = members.length ? ['{ ', ...separated(members), ' }'] : ['{}'];
      break;
    }
    case 'list':
      parts = ['[', ...separated(code.items), ']'];
      break;
    case 'call':
      parts = [code.callee, '(', ...separated(code.args), ')'];
      break;
    default:
      parts = (code as { parts: readonly Code[] }).parts;
  }
  let line = '';
  for (const part of parts) {
    const text = oneLine(part, room - line.length);
    if (text === undefined) {
      return undefined;
    }
    line += text;
  }
  return line;
}

function isBlock(code: Code): boolean {
  return typeof code !== 'string' && code.form === 'record' && code.entries.length > 0;
}

function memberOf([key, value]: Entry): [string, Code] {
  if (key === '__proto__') {
    // Written plainly or in quotes, this key would set the prototype and vanish.
    return [`[${quoted(key)}]: `, value];
  }
  const isIdentifier = /^[A-Za-z_$][\w$]*$/.test(key);
  return [`${isIdentifier ? key : quoted(key)}: `, value];
}

/** What would end a line or hide text from a reviewer, and every space but the plain one. */
const INVISIBLE = /(?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}]/gu;
const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function escaped(character: string): string {
  return ESCAPES[character] ?? `\\u{${character.codePointAt(0)!.toString(16)}}`;
}

export function quoted(text: string): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  return quote + text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`).replace(INVISIBLE, escaped) + quote;
}

/** A text of several lines keeps them, in a template literal that interpolates nothing. */
export function textLiteral(text: string): string {
  if (!text.trim().includes('\n')) {
    return quoted(text);
  }
  // Editors remove a space at the end of a line.
  const lines = text.split('\n').map((line) =>
    line
      .replace(/\\|`|\$(?=\{)/g, '\\$&')
      .replace(INVISIBLE, escaped)
      .replace(/ $/, '\\x20'),
  );
  return `\`${lines.join('\n')}\``;
}

/** A comment of one line, which no text can end early. */
export function lineComment(text: string): string {
  return `// ${text.replace(INVISIBLE, ' ')}`;
}
