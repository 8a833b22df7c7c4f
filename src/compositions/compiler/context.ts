import type { IConstruct } from 'constructs';
import type { Entries } from './entries';
import { Mistake } from '../../synth/mistake';
import type { FieldNode } from '../api/field-node';
import type { Test } from '../condition';

/** A value in the syntax of Go's templates. */
export interface Expression {
  readonly code: string;
  /** Tests whether the composite has the optional fields that the value needs. Without them it is left out. */
  readonly present?: string;
  /** Tests whether other resources have reported what the value needs. Until then it has to wait. */
  readonly known?: string;
}

export function withCode(expression: Expression, change: (code: string) => string): Expression {
  return { ...expression, code: change(expression.code) };
}

/** The manifest that is being compiled. */
export interface Subject {
  readonly construct: IConstruct;
  readonly entries: Entries;
  /** The lists whose items are available, because the manifest is in a loop over them. */
  readonly loops: readonly FieldNode[];
  /** For a Secret, the keys of `data` whose values are not in base64 yet. */
  readonly plainKeys?: readonly string[];
  /** The template variables that the manifest uses, in the order in which they must be declared. */
  readonly variables: Map<string, string>;
}

/** Where in the manifest a value is. */
export interface Place {
  readonly path: readonly (string | number)[];
  /** The conditions that are true whenever this value is written. */
  readonly facts: readonly Test[];
  /** Whether it is in the data of a Secret. */
  readonly isSecret?: boolean;
  /** Whether it was given as plain text and has to be written in base64. */
  readonly isEncoded?: boolean;
  /** Whether it is one of the values between which a token picks. */
  readonly isPicked?: boolean;
  /** Whether the value is the object's name or namespace, which Crossplane never changes. */
  readonly isIdentity?: boolean;
}

/** One place in one manifest. It decides which tokens can be used there. */
export class Context {
  public constructor(
    public readonly subject: Subject,
    public readonly place: Place,
  ) {}

  public with(change: Partial<Place>): Context {
    return new Context(this.subject, { ...this.place, ...change });
  }

  public assuming(test: Test): Context {
    return this.with({ facts: [...this.place.facts, test] });
  }

  public mistake(problem: string, fix: string): Mistake {
    const field = this.place.path.join('.') || 'a condition or loop around it';
    return new Mistake(this.subject.construct, `${field} ${problem}`, fix);
  }

  /** Declares a variable for this code, or returns the one that has it already. */
  public variable(words: string, code: string): string {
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
