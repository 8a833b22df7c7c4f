import { isDeepStrictEqual } from 'node:util';
import type { RuleViolation } from './violations';
import { valueAt } from '../model/manifest';
import { Model } from '../model/model';
import { linesOf } from '../rules/rule';

const RULES_ABOUT_SCHEMAS: readonly string[] = ['missing-field', 'unknown-field', 'invalid-value', 'unserved-version'];

/**
 * Lowers schema errors to warnings for a kind that the input defines in two different ways, since the cluster may have
 * the other definition.
 */
export function allowForRivalDefinitions(model: Model, found: RuleViolation[]): RuleViolation[] {
  const contested = new Set(
    [...model.index.repeats]
      .filter(
        ([first, later]) =>
          first.role === 'definition' && later.some(({ spec }) => !isDeepStrictEqual(spec, first.spec)),
      )
      .flatMap(([{ spec }]) => ['names', 'claimNames'].map((names) => `${spec.group}/${valueAt(spec, names, 'kind')}`)),
  );
  if (!contested.size) {
    return found;
  }
  return found.map(({ rule, violation }) => {
    const [object] = violation.objects;
    const isError = (violation.severity ?? rule.severity) === 'error';
    if (!isError || !RULES_ABOUT_SCHEMAS.includes(rule.id) || !contested.has(`${object?.group}/${object?.kind}`)) {
      return { rule, violation };
    }
    const fix = [
      ...linesOf(violation.fix),
      `or, as ${object.kind} is defined more than once here, check only the definition that the cluster has`,
    ];
    return { rule, violation: { ...violation, severity: 'warning', fix } };
  });
}
