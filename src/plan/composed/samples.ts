import { Loss } from './losses';
import { allowForUnknowns } from '../../check/composed-faults';
import { faultsOfSamples } from '../../check/sample-faults';
import { RuleViolation } from '../../check/violations';
import { isSample } from '../../model/composed';
import { Origin } from '../../model/manifest';
import { Violation } from '../../rules/rule';
import { Approvals } from '../approvals';
import { Change, classifyChanges } from '../changes/changes';
import { Comparison } from '../comparison';
import { CHANGE_RULES } from '../rules';
import { unapprovedDestructionViolations } from '../rules/unapproved-destruction';

/** What a change does to sample composites. The objects around them are planned elsewhere. */
export interface SamplePlan {
  readonly changes: ReadonlyMap<Origin, Change>;
  readonly destructions: readonly Violation[];
  readonly violations: readonly RuleViolation[];
}

/**
 * The composed resources that samples lose because a Composition changed. Other rules report the effects of removing an
 * XRD or a Provider.
 */
export function lossesOfSamples({ losses }: Comparison): Loss[] {
  return losses.filter(({ cause }) => cause.object.role === 'composition');
}

export function planSamples(comparison: Comparison, approvals: Approvals, showValues?: boolean): SamplePlan {
  const compositions = new Set(lossesOfSamples(comparison).map(({ subject }) => subject));
  const changes = new Map<Origin, Change>();
  const seen = new Set<string>();
  for (const [object, change] of classifyChanges(comparison, approvals, showValues)) {
    const { composed, delivered, origin } = object;
    // A sample that only AFTER has stands for no composite that exists.
    const exists = comparison.previous(delivered) ?? comparison.next(delivered);
    const key = [
      change.action,
      composed?.composition?.key,
      composed?.pattern,
      ...(change.fields ?? []).map(({ path }) => path),
    ].join('\n');
    if (compositions.has(object) || (composed && isSample(object) && exists && !seen.has(key))) {
      changes.set(origin, change);
      seen.add(key);
    }
  }
  const found = CHANGE_RULES.flatMap((rule) =>
    [...rule.check(comparison)].flatMap((violation) => allowForUnknowns({ rule, violation })),
  );
  return {
    changes,
    destructions: unapprovedDestructionViolations(comparison, approvals).filter(({ objects }) =>
      compositions.has(objects[0]),
    ),
    violations: faultsOfSamples(comparison.after, found),
  };
}
