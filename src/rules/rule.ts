import { FieldPath } from '../model/manifest';
import type { Model } from '../model/model';
import type { ModelObject } from '../model/model-object';

/**
 * `error`: the manifests prove the harm. `warning`: the harm depends on something not visible, or on a teardown
 * not yet asked for. `note`: something that could not be judged.
 */
export const SEVERITIES = ['error', 'warning', 'note'] as const;
export type SeverityName = (typeof SEVERITIES)[number];

/** What would happen. */
export const OUTCOMES = [
  'destroyed',
  'stuck',
  'leaked',
  'adopted',
  'rejected',
  'ignored',
  'unprotected',
  'wrong-target',
] as const;
export type OutcomeName = (typeof OUTCOMES)[number];

/** What to do about a fault: one line, or a list of lines. A line break inside a line is taken for the user's text. */
export type Fix = string | readonly string[];

export function linesOf(fix: Fix): readonly string[] {
  return typeof fix === 'string' ? [fix] : fix;
}

/** The lines as one text. A line break in a user's name or value is escaped, since CI could obey the line after it. */
export function fixText(fix: Fix): string {
  return linesOf(fix)
    .map((line) => line.replaceAll('\n', '\\n'))
    .join('\n');
}

/** One fault, as a rule reports it. */
export interface Violation {
  /** Every object involved, the one to edit first. Objects that are not in the input are left out of the finding. */
  readonly objects: readonly ModelObject[];
  /** The field to edit in the first object. */
  readonly field?: FieldPath;
  readonly outcome: OutcomeName;
  /** Names the objects and the consequence. */
  readonly message: string;
  readonly fix: Fix;
  /** Lowers the rule's severity where the harm is not proven, or raises it in the case that `errorIf` names. */
  readonly severity?: SeverityName;
  /** Tells this fault from another of the same objects and field, so that a plan takes another cause for a new fault. */
  readonly cause?: string;
  /** Keeps the severity even if only some of a Composition's sample composites have the fault. */
  readonly provenOnSamples?: boolean;
}

/** What every rule, of `check` or of `plan`, says about itself. */
export interface RuleInfo {
  readonly id: string;
  /** The highest severity the rule reports, apart from the case that `errorIf` names. */
  readonly severity: SeverityName;
  /** When a rule that otherwise warns has proof, and reports an error: `with --live`. */
  readonly errorIf?: string;
  /** One sentence, which also opens the rule's page in docs/rules. */
  readonly summary: string;
}

export interface Rule extends RuleInfo {
  /** Whether it also judges the input against the objects that only a snapshot has. Other rules do not see most of those. */
  readonly seesOutsiders?: boolean;
  check(model: Model): Iterable<Violation>;
}
