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

/** What a change does to sample composites. `plan.ts` plans the real objects. */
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

/** @param real the changes of real objects, which samples do not repeat */
export function planSamples(
  comparison: Comparison,
  approvals: Approvals,
  real: readonly Change[],
  showValues?: boolean,
): SamplePlan {
  const seen = new Set(real.filter(({ composed }) => composed).map(keyOf));
  const isNewLoss = ({ object, cause }: Loss): boolean => {
    const composed = object?.composed;
    const entry = composed ? composed.pattern : cause.entry;
    return !seen.has(['destroy', (composed?.composition ?? cause.object).name, entry].join('\n'));
  };
  const compositions = new Set(
    lossesOfSamples(comparison)
      .filter(isNewLoss)
      .map(({ subject }) => subject),
  );
  const changes = new Map<Origin, Change>();
  for (const [object, change] of classifyChanges(comparison, approvals, showValues)) {
    const { composed, delivered, origin } = object;
    // A sample that only AFTER has stands for no composite that exists.
    const exists = comparison.previous(delivered) ?? comparison.next(delivered);
    if (compositions.has(object) || (composed && isSample(object) && exists && !seen.has(keyOf(change)))) {
      changes.set(origin, change);
      seen.add(keyOf(change));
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
    violations: faultsOfSamples(comparison.after, found, true),
  };
}

/** The change of a Composition, if both real composites and samples lose entries. */
export function merged(real: Change | undefined, sampled: Change): Change {
  if (!real?.entries || !sampled.entries) {
    return { ...real, ...sampled };
  }
  const entries = [...new Set([...real.entries, ...sampled.entries])].sort();
  return { ...real, ...sampled, entries, approved: real.approved && sampled.approved };
}

/** The same for changes that do the same to one entry of one Composition. */
function keyOf({ action, composed, fields = [] }: Change): string {
  const entry = composed?.pattern ?? composed?.entry;
  return [action, composed?.composition?.name, entry, ...fields.map(({ path }) => path)].join('\n');
}
