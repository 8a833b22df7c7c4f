import { PlanRule } from './plan-rule';
import { apart, commits } from './wording';
import { memoizedWeakly } from '../../catalog/memoized';
import { groupBy } from '../../model/collections/multimap';
import { MUST_CREATE_LABEL } from '../../model/keys';
import { Managed } from '../../model/views/managed';
import { orphanSetting } from '../../rules/wording';

export const handOverConflict: PlanRule = {
  id: 'hand-over-conflict',
  severity: 'error',
  summary:
    'To hand an external resource over, the old object must be deleted and the new one must be allowed to adopt.',
  *check(comparison) {
    // Of many objects with one external name, which two-owners reports, one of each sort is enough.
    const heirsAmong = memoizedWeakly((holders: readonly Managed[]) => {
      const writers = holders.filter(({ writes }) => writes);
      const isRefused = (heir: Managed): boolean => heir.mustCreate && !comparison.previous(heir.object);
      return [...groupBy(writers, isRefused)].map(([refused, [heir]]) => ({ heir, refused }));
    });
    for (const object of comparison.dropped) {
      const old = comparison.before.managed(object);
      if (!old) {
        continue;
      }
      for (const { heir, refused } of heirsAmong(comparison.successors.holdersOf(old))) {
        const name = apart(heir.object, object);
        if (refused) {
          yield {
            objects: [heir.object, object],
            field: ['metadata', 'labels', MUST_CREATE_LABEL],
            outcome: 'rejected',
            message:
              `${name} has mustCreate, but its external resource is the one that ${object} has now: ` +
              'Guardrails refuse to let it adopt that resource, and the refusal is permanent',
            fix: comparison.destroyed.has(object)
              ? commits(
                  'to keep the resource',
                  `set ${orphanSetting(old)} on ${object}`,
                  `replace it with ${name}, without mustCreate`,
                )
              : commits('split the change', `add ${name} without mustCreate`, 'set mustCreate again, if you want it'),
          };
        } else if (!comparison.deletions.goes(object) && old.writes && !old.paused) {
          yield {
            objects: [object, heir.object],
            severity: old.deletion.destroys ? 'error' : 'warning',
            outcome: 'adopted',
            message:
              `${object} leaves Git but stays in the cluster, so it and ${name} both manage one external resource` +
              `${old.deletion.destroys ? ', which cleaning up the old object would destroy' : ''}`,
            fix: commits(
              'split the change',
              `${old.deletion.destroys ? `set ${orphanSetting(old)} on the old object, and ` : ''}take off the ` +
                'annotation that keeps it',
              `replace it with ${name}`,
            ),
          };
        }
      }
    }
  },
};
