import { DELETION_ATTEMPT_ANNOTATION } from '../../../model/keys';
import { hasRefusedDelete } from '../../../model/live/status';
import { UsageLink } from '../../../model/views/usages';
import { forgetRefusalCommand } from '../../../rules/usages/refused-delete';
import { Comparison } from '../../comparison';
import { PlanRule } from '../plan-rule';
import { commits } from '../wording';

export const deletionReplayed: PlanRule = {
  id: 'deletion-replayed',
  severity: 'warning',
  errorIf: 'with --live',
  summary:
    'When a Usage with replayDeletion is removed, Crossplane repeats any delete of its target that it once refused.',
  *check(comparison) {
    for (const usage of comparison.before.usages) {
      const used = usage.of.target;
      if (
        !usage.replaysDeletion ||
        !usage.blocks ||
        !used ||
        !ends(comparison, usage) ||
        comparison.deletions.goes(used)
      ) {
        continue;
      }
      const copy = comparison.before.live?.copyOf(used);
      if (copy && !hasRefusedDelete(copy)) {
        continue;
      }
      const condition = copy
        ? `a delete of ${used} has been refused in the cluster, so`
        : `if anyone has ever tried to delete ${used}, even in a dry run,`;
      // Another Usage of the target is no help: Crossplane can take the in-use label off as this one goes.
      yield {
        objects: [usage.object, comparison.latest(used)],
        field: ['spec', 'replayDeletion'],
        ...(copy && { severity: 'error' }),
        outcome: 'destroyed',
        message:
          `${usage.object} is removed by this change, and has replayDeletion: ` +
          `${condition} Crossplane deletes it once the Usage is gone, although it is meant to stay`,
        fix: [
          ...commits('split the change', 'set replayDeletion: false on the Usage', 'make this change'),
          copy
            ? `or run ${forgetRefusalCommand(copy)}`
            : `or make sure that ${used} does not have the annotation ${DELETION_ATTEMPT_ANNOTATION} in the cluster`,
        ],
      };
    }
  },
};

/**
 * Whether the Usage leaves the manifests or is deleted. Crossplane makes its user an owner, so it also goes with that.
 */
function ends(comparison: Comparison, { object, by }: UsageLink): boolean {
  const { deletions } = comparison;
  return !comparison.next(object) || deletions.goes(object) || (by?.target !== undefined && deletions.goes(by.target));
}
