/**
 * An expression of a Go template, with each variable replaced by its definition. Two spellings of one expression, such
 * as `$spec.size | eq "s"` and `(eq "s" .observed.composite.resource.spec.size)`, have the same `text`.
 */
export interface Term {
  readonly text: string;
  /** For a call: the function and its arguments. */
  readonly name?: string;
  readonly args?: readonly Term[];
}

/** What each variable stands for. The dot is under the key `.`. */
export type Variables = ReadonlyMap<string, Term>;

/** Definitions can double in length at each step, so a longer one is left as its variable. */
const LONGEST_DEFINITION = 4000;
const DEEPEST = 50;
const WORDS = /"(?:\\.|[^"\\])*"|`[^`]*`|\)[\w.]*|[(|,]|:?=|[^\s()|,:="`]+/g;

export function wordsOf(action: string): string[] {
  return action.match(WORDS) ?? [];
}

export function callOf(name: string, args: readonly Term[]): Term {
  return { name, args, text: `(${[name, ...args.map(({ text }) => text)].join(' ')})` };
}

/** Reads one pipeline, and takes its words off the front of `words`. */
export function readTerm(words: string[], variables: Variables, depth: number = 0): Term {
  let piped: Term[] = [];
  let operands: Term[] = [];
  const endCommand = (): void => {
    const [first = { text: '' }, ...args] = [...operands, ...piped];
    [piped, operands] = [[args.length ? callOf(first.text, args) : first], []];
  };
  while (words.length && !words[0].startsWith(')')) {
    const word = words.shift()!;
    if (word === '|') {
      endCommand();
    } else if (word === '(' && depth < DEEPEST) {
      const inner = readTerm(words, variables, depth + 1);
      operands.push(withFields(inner, words.shift()?.slice(1) ?? ''));
    } else {
      operands.push(resolve(word, variables));
    }
  }
  endCommand();
  return piped[0];
}

function resolve(word: string, variables: Variables): Term {
  const [, variable, fields] = /^(\$\w*|\.$|(?=\.[A-Za-z_]))(.*)$/.exec(word) ?? [];
  const definition = variable === undefined ? undefined : variables.get(variable || '.');
  return definition && definition.text.length <= LONGEST_DEFINITION ? withFields(definition, fields) : { text: word };
}

function withFields(term: Term, fields: string): Term {
  return fields ? { text: term.text + fields } : term;
}

/** The terms that must all be true for this one to be. */
export function conjunctsOf(term: Term): Term[] {
  if (term.name === 'and') {
    return term.args!.flatMap(conjunctsOf);
  }
  return term.text === 'true' ? [] : [term];
}

/** Whether `wide` is true wherever `narrow` is, as far as their form shows. */
export function followsFrom(wide: Term, narrow: Term): boolean {
  if (wide.text === narrow.text) {
    return true;
  }
  if (narrow.name === 'or') {
    return narrow.args!.every((each) => followsFrom(wide, each));
  }
  if (wide.name === 'or') {
    return wide.args!.some((each) => followsFrom(each, narrow));
  }
  if (wide.name !== narrow.name || wide.args?.[0].text !== narrow.args?.[0].text) {
    return false;
  }
  const [wideLimit, narrowLimit] = [wide, narrow].map(({ args }) =>
    Number(args?.[1]?.text.replace(/^\(\w+ |\)$/g, '')),
  );
  return /^g[te]$/.test(wide.name ?? '')
    ? wideLimit <= narrowLimit
    : /^l[te]$/.test(wide.name ?? '') && wideLimit >= narrowLimit;
}
