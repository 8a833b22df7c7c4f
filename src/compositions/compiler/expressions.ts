import type { ApiObject } from 'cdk8s';
import type { IConstruct } from 'constructs';
import type { Entries, Entry } from './entries';
import { allOf, bare, goLiteral, goPath } from './literals';
import { Mistake } from '../../synth/mistake';
import type { FieldNode } from '../api/field-node';
import type { Test } from '../condition';
import { type Choice, isDamagedToken, partsOf, type Token, tokenOf } from '../tokens';

/** How much of a default name is readable. Kubernetes allows 52 characters for a CronJob, and 63 for a Service. */
const READABLE_LENGTH = 40;

/** A value in the syntax of Go's templates. */
export interface Expression {
  readonly code: string;
  /** Tests whether the composite has the optional fields that the value needs. Without them it is left out. */
  readonly present?: string;
  /** Tests whether other resources have reported what the value needs. Until then it has to wait. */
  readonly known?: string;
}

/** What the expressions of one manifest share. */
export interface Subject {
  readonly construct: IConstruct;
  readonly entries: Entries;
  readonly loops: readonly FieldNode[];
  /** For a Secret, the keys of `data` whose values are not in base64 yet. */
  readonly plainKeys?: readonly string[];
  /** The declarations of the variables that they use, in order. */
  readonly variables: Map<string, string>;
}

/** Where in a manifest a value is, and what is certain there. */
export interface Place {
  readonly path: readonly (string | number)[];
  readonly facts: readonly Test[];
  /** Whether it is in the data of a Secret. */
  readonly isSecret?: boolean;
  /** Whether it was given as plain text and has to be written in base64. */
  readonly isEncoded?: boolean;
  /** Whether the value is the object's name or namespace, which Crossplane never changes. */
  readonly isIdentity?: boolean;
}

/** Turns the tokens at one place into expressions, and refuses those that cannot work there. */
export class Expressions {
  public constructor(
    public readonly subject: Subject,
    public readonly place: Place,
  ) {}

  public at(change: Partial<Place>): Expressions {
    return new Expressions(this.subject, { ...this.place, ...change });
  }

  public assuming(test: Test): Expressions {
    return this.at({ facts: [...this.place.facts, test] });
  }

  public mistake(problem: string, fix: string): Mistake {
    const field = this.place.path.join('.') || 'a condition or loop around it';
    return new Mistake(this.subject.construct, `${field} ${problem}`, fix);
  }

  public test(test: Test): string {
    if ('tests' in test) {
      const parts = test.tests.map((each) => this.test(each));
      return parts.length === 1 && test.is !== 'not' ? parts[0] : `(${test.is} ${parts.join(' ')})`;
    }
    const field = this.field(test.field);
    if (test.is === 'present') {
      return isSet(field);
    }
    if (typeof test.value !== 'number') {
      return `(eq ${field} ${goLiteral(test.value)})`;
    }
    // A whole number arrives as an integer, which Go does not compare with a fraction.
    const mayBeAbsent = test.field.lineage.some(({ settings }) => settings.optional);
    return allOf([mayBeAbsent ? isSet(field) : undefined, `(${test.is} (float64 ${field}) (float64 ${test.value}))`])!;
  }

  public field(field: FieldNode): string {
    const { list, path } = field;
    if (field.api !== this.subject.entries.blueprint.api) {
      throw this.mistake(`uses ${path} of the API at ${field.api.node.path}`, "use a field of this Composition's API");
    }
    if (field.isStatus) {
      throw this.mistake(`reads ${path}, which this Composition writes`, 'use the value that you publish there');
    }
    if (this.place.isIdentity && !field.isImmutable && !isItemKey(field)) {
      throw this.mistake(
        `depends on ${path}, which can be edited, but Crossplane never renames or moves a composed resource`,
        'make the field immutable, or leave the name to the library',
      );
    }
    if (list && !this.subject.loops.includes(list)) {
      throw this.mistake(`uses an item of ${list.path} outside a loop over it`, 'create the object inside forEach');
    }
    const names = field.lineage.slice((list?.item ?? field.lineage[0]).lineage.length).map(({ name }) => name);
    return [list ? itemVariable(list) : '$spec', ...names].join('.');
  }

  /** Undefined if the field is certain to be there. */
  public presence(field: FieldNode): string | undefined {
    const proven = [...this.place.facts.flatMap(fieldsProvenBy), ...this.subject.loops].flatMap((f) => f.lineage);
    const mayBeAbsent = field.lineage.some((each) => each.settings.optional && !proven.includes(each));
    return mayBeAbsent ? isSet(this.field(field)) : undefined;
  }

  /** The name under which Crossplane knows an entry. */
  public key({ name, loops, construct }: Entry): string {
    const missing = loops.find((list) => !this.subject.loops.includes(list));
    if (missing) {
      throw this.mistake(
        `refers to ${construct.node.path}, of which there is one for each item of ${missing.path}`,
        'create the object inside a forEach over the same list, or select those resources by their labels',
      );
    }
    const items = loops.map((list) => itemVariable(list) + (list.key ? `.${list.key}` : ''));
    return items.length ? `(printf "${name}${'-%v'.repeat(items.length)}" ${items.join(' ')})` : goLiteral(name);
  }

  /** The value of a whole token, with its own type. */
  public token(token: Token): Expression {
    const { source } = token;
    switch (source.from) {
      case 'field':
        source.field.usage.isRead = true;
        return { code: this.field(source.field), present: this.presence(source.field) };
      case 'text':
        return this.text(source.text);
      case 'join': {
        source.field.usage.isRead = true;
        const code = `(join ${goLiteral(source.separator)} ${this.field(source.field)})`;
        return { code, present: this.presence(source.field) };
      }
      case 'composite':
        if (source.owner !== this.subject.entries.blueprint) {
          throw this.foreign(token);
        }
        return { code: `$composite.metadata.${source.property}` };
      case 'name':
        return { code: this.defaultName(this.entryOf(source.scope.node.tryFindChild(source.id), token)) };
      case 'status': {
        const code = goPath(this.observed(source.resource, token), ['resource', 'status', ...source.path]);
        return this.reported(source.path.filter((step) => typeof step === 'string').at(-1)!, code);
      }
      case 'connection': {
        if (!this.place.isEncoded) {
          throw this.mistake(
            `would show ${token.label} to whoever can read this object`,
            "put it into a Secret's stringData or into publishConnectionDetail, or pass the resource's connectionSecret",
          );
        }
        const holder = `(${bare(this.observed(source.resource, token))} | default dict)`;
        const detail = this.reported(source.key, `(dig "connectionDetails" ${goLiteral(source.key)} nil ${holder})`);
        return { ...detail, code: `(b64dec (toString ${detail.code}))` };
      }
      case 'choice':
        return this.choice(source, (inner, value) => inner.scalar(value));
    }
  }

  /** A text, which may contain tokens. */
  public text(text: string): Expression {
    const whole = tokenOf(text);
    if (whole) {
      return this.tokenAsText(whole);
    }
    const parts = partsOf(text);
    parts.forEach((part) => typeof part === 'string' && this.checkLiteral(part));
    if (parts.every((part) => typeof part === 'string')) {
      return { code: goLiteral(text) };
    }
    const pieces = isJsonDocument(text) ? this.jsonPieces(parts) : parts.map((part) => this.piece(part));
    const values = pieces.filter((piece): piece is Expression => typeof piece !== 'string');
    const format = pieces.map((piece) => (typeof piece === 'string' ? piece.replaceAll('%', '%%') : '%s')).join('');
    return {
      code: `(printf ${goLiteral(format)} ${values.map(({ code }) => code).join(' ')})`,
      known: allOf(values.map(({ known }) => known)),
    };
  }

  public checkLiteral(literal: string | number): void {
    if (isDamagedToken(literal)) {
      throw this.mistake(
        'has a token that code has changed, encoded or calculated with, so the real value would be lost',
        'pass the token on as it is, or inside a template string, or use pick to map it to other values',
      );
    }
  }

  private scalar(value: unknown): Expression {
    const token = tokenOf(value);
    if (token) {
      return this.token(token);
    }
    if (typeof value === 'number' || typeof value === 'boolean') {
      return { code: goLiteral(value) };
    }
    if (typeof value !== 'string') {
      throw this.mistake(`has a pick that gives ${JSON.stringify(value)}`, 'give each case a string or a number');
    }
    return this.text(value);
  }

  private piece(part: string | Token, write = (token: Token) => this.tokenAsText(token)): string | Expression {
    if (typeof part === 'string') {
      return part;
    }
    const expression = write(part);
    if (expression.present) {
      throw this.mistake(
        `has ${part.label} inside a longer text, but a composite may leave that field out`,
        'use valueOr, give the field a defaultValue, or create the object inside when(field.isPresent)',
      );
    }
    return expression;
  }

  /** In a text that is JSON, such as an IAM policy, a value must not be able to end the string that it is in. */
  private jsonPieces(parts: readonly (string | Token)[]): (string | Expression)[] {
    const literals = parts.map((part) => (typeof part === 'string' ? part : ''));
    const values = parts.map((part, index) => {
      if (typeof part === 'string') {
        return undefined;
      }
      const [before, after] = [literals[index - 1], literals[index + 1]];
      const wrapping = { flag: [/"$/, /^"/], list: [/\[\s*"?$/, /^"?\s*\]/] }[part.type as string];
      if (wrapping?.[0].test(before) && wrapping[1].test(after)) {
        literals[index - 1] = before.replace(wrapping[0], '');
        literals[index + 1] = after.replace(wrapping[1], '');
        return this.piece(part, (token) => withCode(this.token(token), (code) => `(toRawJson ${code})`));
      }
      const escape = (code: string): string => `(toRawJson ${code} | trimPrefix "\\"" | trimSuffix "\\"")`;
      return this.piece(part, (token) => withCode(this.tokenAsText(token), escape));
    });
    return values.map((value, index) => value ?? literals[index]);
  }

  private tokenAsText(token: Token): Expression {
    const { type, source, label } = token;
    if (type === 'list' || type === 'map') {
      throw this.mistake(
        `has the ${type} ${label} where a text belongs`,
        type === 'list' ? "pass the whole list, or use the field's join or forEach" : 'pass or spread the whole map',
      );
    }
    if (source.from === 'choice') {
      return this.choice(source, (inner, value) => inner.text(String(value)));
    }
    const isText =
      type === 'text' && source.from !== 'status' && (source.from !== 'field' || source.field.type === 'text');
    const convert = type === 'number' ? 'toJson' : 'toString';
    return isText ? this.token(token) : withCode(this.token(token), (code) => `(${convert} ${code})`);
  }

  private choice(choice: Choice, write: (inner: Expressions, value: unknown) => Expression): Expression {
    const chosen = choice.cases.reduceRight(
      (otherwise: Expression, [test, value]): Expression => {
        const [condition, first] = [this.test(test), write(this.assuming(test), value)];
        const either = (left?: string, right?: string): string | undefined =>
          (left ?? right) && `(ternary ${left ?? true} ${right ?? true} ${condition})`;
        return {
          code: either(first.code, otherwise.code)!,
          present: either(first.present, otherwise.present),
          known: either(first.known, otherwise.known),
        };
      },
      write(this, choice.otherwise),
    );
    return { ...chosen, present: allOf([choice.subject && this.presence(choice.subject), chosen.present]) };
  }

  private entryOf(construct: IConstruct | undefined, token: Token): Entry {
    const entry = this.subject.entries.byObject.get(construct as ApiObject);
    if (!entry) {
      throw this.foreign(token);
    }
    return entry;
  }

  private foreign({ label }: Token): Mistake {
    return this.mistake(
      `uses ${label}, which does not belong to this Composition`,
      'use the tokens and objects of the Composition that this object is in',
    );
  }

  /** The readable part may be the same for two composites, so a digest follows. This is a stored format. */
  private defaultName(entry: Entry): string {
    const key = this.key(entry);
    const readable = `(regexReplaceAll "[^a-z0-9]+" (lower (print $composite.metadata.name "-" ${key})) "-")`;
    const start = `(trunc ${READABLE_LENGTH} ${readable} | trimSuffix "-")`;
    return this.variable(`${entry.name}-name`, `(print ${start} "-" (print $identity ${key} | sha256sum | trunc 8))`);
  }

  private observed(resource: IConstruct, token: Token): string {
    const entry = this.entryOf(resource, token);
    const key = this.key(entry);
    if (this.place.isIdentity || resource === this.subject.construct) {
      throw this.mistake(
        `uses ${token.label}, which is not known in time to create this object`,
        "use a field of the spec or the composite's name instead",
      );
    }
    const certain = this.place.facts.flatMap(conjuncts).map((test) => this.test(test));
    if (entry.tests.flatMap(conjuncts).some((test) => !certain.includes(this.test(test)))) {
      throw this.mistake(
        `uses ${token.label}, which exists only under a condition, so the value might never come`,
        'create or publish it inside the same when, or pick the value with the same condition',
      );
    }
    this.subject.entries.noteWait(this.subject.construct, entry);
    return `(index $observed ${key})`;
  }

  /** Some providers report an empty text for what they do not know yet. */
  private reported(name: string, code: string): Expression {
    const variable = this.variable(name, code);
    return { code: variable, known: `(without (list ${variable}) nil "" | empty | not)` };
  }

  private variable(words: string, code: string): string {
    const { variables } = this.subject;
    const stem = words.replace(/[^A-Za-z0-9]+(.?)/g, (_, first: string) => first.toUpperCase());
    for (let count = 1; ; count++) {
      const name = `$_${stem}${count > 1 ? count : ''}`;
      if ((variables.get(name) ?? code) === code) {
        variables.set(name, code);
        return name;
      }
    }
  }
}

export function itemVariable(list: FieldNode): string {
  const names = list.lineage.slice(1).flatMap(({ name }) => name || []);
  return `$${names.join('_')}_item`;
}

export function withCode(expression: Expression, change: (code: string) => string): Expression {
  return { ...expression, code: change(expression.code) };
}

function isSet(code: string): string {
  return `(not (kindIs "invalid" ${code}))`;
}

/** The key of an item never changes, because another key is another item. */
function isItemKey({ list, parent, name }: FieldNode): boolean {
  return list !== undefined && (parent === list || (parent === list.item && name === list.key));
}

function conjuncts(test: Test): readonly Test[] {
  return test.is === 'and' ? test.tests.flatMap(conjuncts) : [test];
}

function fieldsProvenBy(test: Test): FieldNode[] {
  return conjuncts(test).flatMap((each) => ('field' in each ? each.field : []));
}

function isJsonDocument(text: string): boolean {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}
