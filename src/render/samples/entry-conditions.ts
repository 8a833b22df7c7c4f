// Reads from the text of a template under which conditions it makes each entry. Samples try only some values, and
// this tells which fields to combine, and whether an edit has added a condition that no sample can decide.
import { callOf, conjunctsOf, followsFrom, readTerm, Term, wordsOf } from './template-terms';
import { Composition, textIn } from '../composition';

/** A place where a template names an entry. */
export interface EntrySite {
  /** The name, with `*` for each part that is computed. */
  readonly name: string;
  /** Those of the `if`, `with` and `range` actions around it. */
  readonly conditions: readonly Term[];
}

/** An action that has not reached its `end`. */
interface Block {
  /** The negated conditions of the branches before this one. */
  readonly skipped: readonly Term[];
  readonly condition?: Term;
  readonly outerDot: Term;
  /** The name, if this is a `define`. */
  readonly defines?: string;
}

/** An entry's name or a call of a named template, and the named template that it is in. */
type Placed = EntrySite & { readonly within?: string };

const ACTION = /\{\{-?\s*(\/\*[^]*?\*\/\s*-?|(?:"(?:\\.|[^"\\\n])*"|`[^`]*`|[^"`}])*)\}\}/g;
/** Stands for an action in the text between actions, so that a name can be read across them. */
const MARK = /\0(\d+)\0/g;
const NAME_LINE = /composition-resource-name["']?\s*:\s*["']?([^"'\n,}]*)/g;
const PASSES_TEXT_ON = ['quote', 'squote', 'toJson', 'toString', 'print', 'setResourceNameAnnotation'];
const ROOT: Term = { text: '' };

const sites = new WeakMap<Composition, readonly EntrySite[]>();

export function entrySitesOf(composition: Composition): readonly EntrySite[] {
  if (!sites.has(composition)) {
    const templates = composition.steps.filter(({ input }) => input.kind === 'GoTemplate' && !input.delims);
    sites.set(
      composition,
      templates.flatMap(({ input }) => new TemplateReader().read(textIn(input.inline))),
    );
  }
  return sites.get(composition)!;
}

/** The conditions that an edit has put on an entry, and that do not follow from those that it had. */
export function conditionsAdded(was: Composition, is: Composition, entry: string): Term[] {
  const later = sitesNaming(is, entry);
  return sitesNaming(was, entry).flatMap((earlier) => {
    const added = later.map(({ conditions }) =>
      conditions.filter((condition) => !earlier.conditions.some((old) => followsFrom(condition, old))),
    );
    return added.sort((left, right) => left.length - right.length)[0] ?? [];
  });
}

/** The sites whose names fit the entry best. */
export function sitesNaming(composition: Composition, entry: string): EntrySite[] {
  const fitting = entrySitesOf(composition).filter(({ name }) => fits(name, entry));
  const fixedLength = ({ name }: EntrySite): number => name.replaceAll('*', '').length;
  const longest = Math.max(...fitting.map(fixedLength));
  return fitting.filter((site) => fixedLength(site) === longest);
}

function fits(name: string, entry: string): boolean {
  const parts = name.split('*');
  if (parts.length === 1) {
    return name === entry;
  }
  return entry.startsWith(parts[0]) && entry.endsWith(parts.at(-1)!) && parts.every((part) => entry.includes(part));
}

class TemplateReader {
  private readonly variables = new Map([
    ['$', ROOT],
    ['.', ROOT],
  ]);
  private readonly blocks: Block[] = [];
  private readonly calls: Placed[] = [];

  public read(template: string): EntrySite[] {
    /** What each action writes, and the conditions that apply after it. */
    const actions: Placed[] = [];
    const text = template.replace(ACTION, (_, action: string) => {
      const output = action.startsWith('/*') ? undefined : this.step(wordsOf(action.replace(/\s-$/, '')));
      const mark = `\0${actions.push(this.placed(output ? nameIn(output) : '')) - 1}\0`;
      return output?.name === 'setResourceNameAnnotation' ? `composition-resource-name: ${mark}` : mark;
    });
    const named = Array.from(text.matchAll(NAME_LINE), ({ 1: name, index }): Placed => {
      const end = text.lastIndexOf('\0', index);
      const previous = end < 0 ? undefined : actions[Number(text.slice(text.lastIndexOf('\0', end - 1) + 1, end))];
      return { conditions: [], ...previous, name: name.replace(MARK, (_, at: string) => actions[+at].name).trim() };
    });
    return named.flatMap(({ name, conditions, within }) => {
      const callers = this.calls.filter((call) => call.name === within);
      const around = callers.length ? callers.map((call) => call.conditions) : [[]];
      return around.map((outer) => ({ name, conditions: [...outer, ...conditions] }));
    });
  }

  /** Follows one action. Returns its term if it writes something. */
  private step(words: string[]): Term | undefined {
    const [keyword] = words;
    if (keyword === 'end' || keyword === 'else') {
      const { skipped = [], condition, outerDot = ROOT } = this.blocks.pop() ?? {};
      this.variables.set('.', outerDot);
      if (keyword === 'else') {
        this.open(words.slice(1), [...skipped, ...(condition ? [callOf('not', [condition])] : [])]);
      }
    } else if (['if', 'with', 'range', 'define', 'block'].includes(keyword)) {
      this.open(words, []);
    } else if (words[1] === ':=' || words[1] === '=') {
      const value = readTerm(words.slice(2), this.variables);
      // A variable that is assigned again depends on its old value, and on the conditions around the assignment.
      const inputs = [this.variables.get(keyword) ?? ROOT, ...this.conditions, value];
      this.variables.set(keyword, words[1] === '=' ? callOf('assigned', inputs) : value);
    } else {
      if (keyword === 'template' || keyword === 'include') {
        this.calls.push(this.placed(words[1]));
      }
      return readTerm(words, this.variables);
    }
    return undefined;
  }

  private open([keyword, ...words]: string[], skipped: readonly Term[]): void {
    const outerDot = this.variables.get('.')!;
    if (!['if', 'with', 'range'].includes(keyword)) {
      this.blocks.push({ skipped, outerDot, defines: keyword === 'define' ? words[0] : undefined });
      return;
    }
    const declared = words.splice(0, words.indexOf(':=') + 1).filter((word) => word.startsWith('$'));
    const term = readTerm(words, this.variables);
    const condition = keyword === 'range' ? callOf('range', [term]) : term;
    [...declared, ...(keyword === 'if' ? [] : ['.'])].forEach((variable) => this.variables.set(variable, condition));
    this.blocks.push({ skipped, condition, outerDot });
  }

  private get conditions(): Term[] {
    return this.blocks.flatMap(({ skipped, condition }) => [...skipped, ...(condition ? conjunctsOf(condition) : [])]);
  }

  private placed(name: string): Placed {
    return { name, conditions: this.conditions, within: this.blocks[0]?.defines };
  }
}

/** The text that a term writes, with `*` for each part that is computed. */
function nameIn({ text, name, args = [] }: Term): string {
  if (name === 'printf') {
    return nameIn(args[0]).replace(/%\w/g, '*');
  }
  if (name) {
    return PASSES_TEXT_ON.includes(name) ? args.map(nameIn).join('') : '*';
  }
  return /^["`]([^]*)["`]$/.exec(text)?.[1] ?? '*';
}
