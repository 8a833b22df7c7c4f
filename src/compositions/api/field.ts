import type { FieldNode } from './field-node';
import { valueProblem } from './values';
import { oneLineError } from '../../synth/mistake';
import { Condition, type ICondition } from '../condition';
import { hasToken, newToken, type Token, tokenOf, type TokenType } from '../tokens';

/**
 * A field of an API. Its `value` is a token: a placeholder that Crossplane fills in for each composite.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const snapshot: Field = api.spec.text('snapshot', { optional: true });
 * const restoring = new Composition(api, 'aws').when(snapshot.isPresent);
 */
export abstract class Field {
  /** @internal */
  public _node!: FieldNode;

  private token?: Token;

  protected constructor() {}

  /** Where the field is, such as `spec.network.cidr`. */
  public get path(): string {
    return this._node.path;
  }

  /** The condition that the composite has this optional field. */
  public get isPresent(): Condition {
    return Condition._of({ is: 'present', field: this._node });
  }

  /** @internal */
  public _token(type: TokenType): Token {
    this._node.usage.isTaken = true;
    return (this.token ??= newToken(type, this.path, { from: 'field', field: this._node }));
  }

  /** @internal */
  public _tokenOr(type: TokenType, otherwise: unknown): Token {
    const token = this._token(type);
    const value = type === 'number' ? token.number : token.text;
    return newToken(type, this.path, { from: 'choice', cases: [[this.isPresent._test, value]], otherwise });
  }

  /** @internal */
  public _compare(is: 'eq' | 'gt' | 'lt', value: string | number | boolean): Condition {
    const problem =
      tokenOf(value) || hasToken(String(value))
        ? 'it can be compared only with a fixed value, and not with a token'
        : (is === 'eq' || !Number.isFinite(value)) && valueProblem(this._node, value);
    if (problem) {
      throw oneLineError(`the condition on ${this.path} could never be true: ${problem}`);
    }
    return Condition._of({ is, field: this._node, value });
  }

  /** Refuses to be written into a text in the place of its value. */
  public toString(): string {
    throw oneLineError(`the field ${this.path} was used as a text: write its .value`);
  }
}

/** The constructors are not public, because a field exists only as a part of an API. */
export function handleOn<Handle extends Field>(type: { prototype: Handle }, node: FieldNode): Handle {
  return Object.assign(Reflect.construct(type as unknown as new () => Handle, []), { _node: node });
}

/**
 * A field that holds a text.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const region: TextField = api.spec.text('region', { immutable: true });
 * const zone = `${region.value}a`;
 */
export class TextField extends Field {
  protected constructor() {
    super();
  }

  /** A token for the text. It also works inside a longer text. */
  public get value(): string {
    return this._token('text').text;
  }

  /** A token for the text, or for `fallback` if the composite leaves the field out. */
  public valueOr(fallback: string): string {
    return this._tokenOr('text', fallback).text;
  }

  /** The condition that the field has this value. */
  public isEqualTo(value: string): Condition {
    return this._compare('eq', value);
  }
}

/**
 * A field that holds one of a few texts.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const size: ChoiceField = api.spec.choice('size', ['small', 'large']);
 * const instanceClass = size.pick({ small: 'db.t4g.micro', large: 'db.r7g.large' });
 */
export class ChoiceField extends TextField {
  protected constructor() {
    super();
  }

  /** A token for the text that goes with the composite's choice. Every choice needs one. */
  public pick(values: { [choice: string]: string }): string {
    return this.choose('text', values).text;
  }

  /** A token for the number that goes with the composite's choice. Every choice needs one. */
  public pickNumber(values: { [choice: string]: number }): number {
    return this.choose('number', values).number;
  }

  private choose(type: TokenType, values: Record<string, unknown>): Token {
    const choices = this._node.settings.choices!;
    const missing = choices.find((choice) => !Object.hasOwn(values, choice) || values[choice] === undefined);
    const extra = Object.keys(values).find((key) => !choices.includes(key));
    if (missing !== undefined || extra !== undefined) {
      const problem = missing !== undefined ? `has no value for "${missing}"` : `has "${extra}", which is no choice`;
      throw oneLineError(`the pick on ${this.path} ${problem}: give one value for each of ${choices.join(', ')}`);
    }
    return newToken(type, `a value picked by ${this.path}`, {
      from: 'choice',
      cases: choices.slice(0, -1).map((choice) => [this.isEqualTo(choice)._test, values[choice]]),
      otherwise: values[choices[choices.length - 1]],
      subject: this._node,
    });
  }
}

/**
 * A field that holds an integer or any number.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const storage: NumberField = api.spec.integer('storageGb', { minimum: 20 });
 * const request = `${storage.value}Gi`;
 */
export class NumberField extends Field {
  protected constructor() {
    super();
  }

  /** A token for the number. It also works inside a text, but you cannot calculate with it. */
  public get value(): number {
    return this._token('number').number;
  }

  /** A token for the number, or for `fallback` if the composite leaves the field out. */
  public valueOr(fallback: number): number {
    return this._tokenOr('number', fallback).number;
  }

  /** The condition that the field has this value. */
  public isEqualTo(value: number): Condition {
    return this._compare('eq', value);
  }

  /** The condition that the field has a greater value. */
  public isGreaterThan(value: number): Condition {
    return this._compare('gt', value);
  }

  /** The condition that the field has a smaller value. */
  public isLessThan(value: number): Condition {
    return this._compare('lt', value);
  }
}

/**
 * A field that is true or false.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const replica: FlagField = api.spec.flag('replica', { defaultValue: false });
 * const withReplica = new Composition(api, 'aws').when(replica);
 */
export class FlagField extends Field implements ICondition {
  protected constructor() {
    super();
  }

  /**
   * A token for a field that takes true or false. An `if` in your code cannot test it: use `when`.
   *
   * Its type is `any`, because a boolean has no spare value that could stand for a token.
   */
  public get value(): any {
    return this._token('flag').text;
  }

  /** A token for the text "true" or "false", for a field that takes a string. */
  public get valueAsText(): string {
    return newToken('text', this.path, { from: 'text', text: this._token('flag').text }).text;
  }

  /** The condition that the flag is true. A flag that is left out is not. */
  public toCondition(): Condition {
    return this._compare('eq', true);
  }
}

/**
 * A field that holds a list. `forEach` makes resources for each of its items.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const dumps: ListField = api.spec.textList('dumps');
 * const each = new Composition(api, 'aws').forEach(dumps);
 */
export abstract class ListField extends Field {
  protected constructor() {
    super();
  }
}

/**
 * A field that holds a list of texts.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const cidrs: TextListField = api.spec.textList('cidrs', { defaultValue: [] });
 * const allowed = ['10.0.0.0/8', ...cidrs.value];
 */
export class TextListField extends ListField {
  protected constructor() {
    super();
  }

  /** A token for the list. It can be spread into a longer list. */
  public get value(): string[] {
    return [this._token('list').text];
  }

  /** A token for one text that has all the items. */
  public join(separator: string): string {
    return newToken('text', this.path, { from: 'join', field: this._node, separator }).text;
  }
}

/**
 * A field that holds a list of numbers.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const ports: NumberListField = api.spec.integerList('ports', { defaultValue: [443] });
 */
export class NumberListField extends ListField {
  protected constructor() {
    super();
  }

  /** A token for the list. It can be spread into a longer list. */
  public get value(): number[] {
    return [this._token('list').number];
  }
}

/**
 * A field that holds texts under any keys, such as tags.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const tags: MapField = api.spec.textMap('tags', { defaultValue: {} });
 * const allTags = { ...tags.value, team: 'platform' };
 */
export class MapField extends Field {
  protected constructor() {
    super();
  }

  /** A token for the map. It can be spread into a larger map, whose own keys always win. */
  public get value(): { [key: string]: string } {
    const { text } = this._token('map');
    return { [text]: text };
  }
}
