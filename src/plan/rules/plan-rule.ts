import { RuleInfo, Violation } from '../../rules/rule';
import { Comparison } from '../comparison';

/** A rule that judges the step from one revision to the next. */
export interface PlanRule extends RuleInfo {
  check(comparison: Comparison): Iterable<Violation>;
}
