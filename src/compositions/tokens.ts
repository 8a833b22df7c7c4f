import type { IConstruct } from 'constructs';
import type { FieldNode } from './api/field-node';
import type { Test } from './condition';

/** What a token stands for. */
export type Source =
  | { readonly from: 'field'; readonly field: FieldNode }
  | { readonly from: 'text'; readonly text: string }
  | { readonly from: 'join'; readonly field: FieldNode; readonly separator: string }
  | { readonly from: 'composite'; readonly owner: object; readonly property: 'name' | 'namespace' }
  /** The default name of the object that has this id in this scope. */
  | { readonly from: 'name'; readonly scope: IConstruct; readonly id: string }
  | { readonly from: 'status'; readonly resource: IConstruct; readonly path: readonly (string | number)[] }
  | { readonly from: 'connection'; readonly resource: IConstruct; readonly key: string }
  | Choice;

/** The value of the first case whose test passes. An undefined value leaves the field out. */
export interface Choice {
  readonly from: 'choice';
  readonly cases: readonly (readonly [Test, unknown])[];
  readonly otherwise: unknown;
  /** A field without which there is no value at all. */
  readonly subject?: FieldNode;
}

/** `any` is a value whose type is not known at synth. It keeps the type that it has in the cluster. */
export type TokenType = 'text' | 'number' | 'flag' | 'list' | 'map' | 'any';

/** A value that is known only when Crossplane composes. It travels through constructs as a string or as a number. */
export interface Token {
  readonly type: TokenType;
  readonly source: Source;
  /** What messages call it. */
  readonly label: string;
  readonly text: string;
  readonly number: number;
}

/**
 * A number token is an unlikely number that is small enough for `+ 1` to change it, so that arithmetic is noticed.
 * The step is a prime, so that a sum is not taken for another token.
 */
const FIRST_NUMBER = 314e12 + 0.5;
const NUMBER_STEP = 1_000_003;
/** The last form is how Java and Go print such a number. */
const TOKEN = /(\$\{XpToken\.\d+\}|-31[4-9]\d{12}\.5|-3\.1[4-9]\d{13}[eE]\+?14)/;
/** What is left of a text token after a change of case, an escape or a cut. A word such as `expToken` is not. */
export const TEXT_REMAINS = /(?<![a-zA-Z])xptoken|xptoken\W?\d|\$\{xpt(?![a-z_]*\})/i;
const NUMBER_REMAINS = /(?<![\w.])-(\d{15}|\d{9,}\.\d)|(?<!\d)31[4-9]\d{12}\.5/;

const tokens: Token[] = [];

export function newToken(type: TokenType, label: string, source: Source): Token {
  const { length } = tokens;
  tokens.push({ type, source, label, text: `\${XpToken.${length}}`, number: -(FIRST_NUMBER + length * NUMBER_STEP) });
  return tokens[length];
}

/** The token that this value is, as a whole. */
export function tokenOf(value: unknown): Token | undefined {
  if (typeof value === 'number') {
    return tokens[(-value - FIRST_NUMBER) / NUMBER_STEP];
  }
  const index = typeof value === 'string' ? /^\$\{XpToken\.(\d+)\}$/.exec(value)?.[1] : undefined;
  return index === undefined ? undefined : tokens[Number(index)];
}

/** The token, if this item of a list stands for the items of another list. */
export function spreadTokenOf(item: unknown): Token | undefined {
  const token = tokenOf(item);
  return token?.type === 'list' ? token : undefined;
}

/** The literal parts and the tokens of a text, in order. */
export function partsOf(text: string): (string | Token)[] {
  return text
    .split(TOKEN)
    .map((part, index) => (index % 2 ? (tokenOf(part) ?? tokenOf(Number(part)) ?? part) : part))
    .filter((part) => part !== '');
}

export function tokensIn(text: string): Token[] {
  return partsOf(text).filter((part): part is Token => typeof part !== 'string');
}

export function hasToken(text: string): boolean {
  return tokensIn(text).length > 0;
}

/** Whether this is what is left of a token after code has changed its case, encoded it, or calculated with it. */
export function isDamagedToken(literal: string | number): boolean {
  if (typeof literal === 'number') {
    const isNegated = !Number.isInteger(literal) && Math.abs(literal / FIRST_NUMBER - 1) < 0.02;
    return literal < -1e11 || isNegated;
  }
  const isBase64 = literal.length >= 16 && /^[\w+/-]+=*$/.test(literal);
  const forms = isBase64 ? [literal, Buffer.from(literal, 'base64').toString('latin1')] : [literal];
  return forms.some((form) => TEXT_REMAINS.test(form) || NUMBER_REMAINS.test(form));
}
