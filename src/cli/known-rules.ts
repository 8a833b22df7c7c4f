import { RULES } from '../rules';
import { META_RULES } from '../rules/meta';
import { RuleInfo } from '../rules/rule';
import { likelyMeant } from '../rules/wording';

/** The rules that a report of `check` may name. */
export const CHECK_RULES: readonly RuleInfo[] = [...RULES, ...META_RULES];

/** The rules that only `plan` runs. */
export function planRules(): readonly RuleInfo[] {
  // Loaded only when asked for, so that `check` starts without them.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return (require('../plan/rules') as typeof import('../plan/rules')).PLAN_RULES;
}

export function findRule(id: string): RuleInfo | undefined {
  return CHECK_RULES.find((rule) => rule.id === id) ?? planRules().find((rule) => rule.id === id);
}

/** Says that no rule has this id, and what may have been meant. */
export function describeUnknownRule(id: string): string {
  const ids = [...CHECK_RULES, ...planRules()].map((rule) => rule.id);
  const misspelled = likelyMeant(id, ids);
  const near = misspelled ? [misspelled] : ids.filter((known) => id.length > 2 && known.includes(id.toLowerCase()));
  const advice = near.length ? `did you mean ${near.join(' or ')}?` : '`cdk8s-crossplane explain` lists the rules';
  return `there is no rule ${JSON.stringify(id)}; ${advice}`;
}
