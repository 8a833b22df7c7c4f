import type { FieldNode } from './api/field-node';
import { conditionalPolicy } from './conditional-policy';
import { newToken, type Token, type TokenType } from './tokens';
import type { ManagementPolicy } from '../resources/managed/management-policy';
import { oneLineError } from '../synth/mistake';

/** A question about a composite's spec. */
export type Test =
  | { readonly is: 'present'; readonly field: FieldNode }
  | { readonly is: 'eq' | 'gt' | 'lt'; readonly field: FieldNode; readonly value: string | number | boolean }
  | { readonly is: 'and' | 'or' | 'not'; readonly tests: readonly Test[] };

/** A flag or a `Condition`. */
export interface ICondition {
  /** The condition. For a flag, that the flag is true. */
  toCondition(): Condition;
}

/**
 * Something that is true or false of a composite's spec. It cannot depend on a status, because a status can
 * disappear for a while, and Crossplane would then delete whatever depends on it.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const tier = api.spec.choice('tier', ['test', 'production']);
 * const isPrecious = Condition.anyOf([tier.isEqualTo('production'), api.spec.flag('keep')]);
 * const policy = isPrecious.pickPolicy(ManagementPolicy.full({ orphan: true }), ManagementPolicy.full());
 */
export class Condition implements ICondition {
  /** True if every one of these is. */
  public static allOf(conditions: ICondition[]): Condition {
    return Condition.combine('and', conditions);
  }

  /** True if at least one of these is. */
  public static anyOf(conditions: ICondition[]): Condition {
    return Condition.combine('or', conditions);
  }

  /** @internal */
  public static _of(test: Test): Condition {
    return new Condition(test);
  }

  private static combine(is: 'and' | 'or', conditions: ICondition[]): Condition {
    if (!conditions.length) {
      throw new Error('Condition: the list of conditions is empty, so there is nothing to test: pass at least one');
    }
    return new Condition({ is, tests: conditions.map(testOf) });
  }

  /** @internal */
  public readonly _test: Test;

  private constructor(test: Test) {
    this._test = test;
  }

  /** This condition. */
  public toCondition(): Condition {
    return this;
  }

  /** The opposite condition. */
  public negate(): Condition {
    return new Condition({ is: 'not', tests: [this._test] });
  }

  /** A token for one of two texts, which may contain tokens themselves. */
  public pick(whenTrue: string, whenFalse: string): string {
    return this.choose('text', whenTrue, whenFalse).text;
  }

  /** A token for one of two numbers. */
  public pickNumber(whenTrue: number, whenFalse: number): number {
    return this.choose('number', whenTrue, whenFalse).number;
  }

  /** A token for a field that takes true or false. */
  public get value(): any {
    return this.choose('flag', true, false).text;
  }

  /** One of two management policies, for a resource or for `Defaults` in a Composition. */
  public pickPolicy(whenTrue: ManagementPolicy, whenFalse: ManagementPolicy): ManagementPolicy {
    return conditionalPolicy(this._test, whenTrue, whenFalse);
  }

  private choose(type: TokenType, whenTrue: unknown, otherwise: unknown): Token {
    return newToken(type, 'a value picked by a condition', {
      from: 'choice',
      cases: [[this._test, whenTrue]],
      otherwise,
    });
  }
}

export function testOf(condition: ICondition): Test {
  if (typeof condition?.toCondition !== 'function') {
    throw oneLineError(
      `${JSON.stringify(condition)} is not a condition: pass a flag itself and not its value, ` +
        'a comparison such as size.isEqualTo(...), or the isPresent of an optional field',
    );
  }
  return condition.toCondition()._test;
}
