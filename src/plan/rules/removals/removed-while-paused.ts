import { PAUSED_ANNOTATION } from '../../../model/keys';
import { formatActions, nearestAcceptedSet } from '../../../model/views/policies';
import { PlanRule } from '../plan-rule';
import { commits, going, involved } from '../wording';

export const removedWhilePaused: PlanRule = {
  id: 'removed-while-paused',
  severity: 'error',
  summary: 'A resource that is paused, or whose policies the provider rejects, never finishes deleting.',
  *check(comparison) {
    for (const object of comparison.deletedWith('managed')) {
      const written = comparison.managed(comparison.latest(object));
      // It may have been paused by hand.
      const resource = written?.fate === 'stuck' ? written : comparison.before.asInCluster(object);
      if (resource?.fate !== 'stuck') {
        continue;
      }
      const actions = resource.actions ?? [];
      const [state, cure] = !resource.paused
        ? [
            `its policies ${formatActions(actions)} are rejected`,
            `set managementPolicies: ${formatActions(nearestAcceptedSet(actions))}`,
          ]
        : actions.length || !resource.actions
          ? [
              `it is paused${resource === written ? '' : ' in the cluster'}`,
              'take off the annotation crossplane.io/paused',
            ]
          : [
              'its empty managementPolicies pause it',
              'give it policies, such as [Observe] to keep the external resource',
            ];
      yield {
        objects: involved(comparison, object),
        outcome: 'stuck',
        message:
          `${going(comparison, object)} while ${state}: the provider stops before it looks at the deletion, ` +
          'so the object keeps its finalizer, even if it is orphaned',
        fix: commits('split the change', cure, 'remove the object'),
      };
    }
    for (const object of comparison.deletedWith()) {
      if (
        !comparison.before.renderingOf(object) ||
        comparison.latest(object).annotation(PAUSED_ANNOTATION) !== 'true'
      ) {
        continue;
      }
      yield {
        objects: involved(comparison, object),
        outcome: 'stuck',
        message:
          `${going(comparison, object)} while it is paused: Crossplane stops before it looks at the deletion, ` +
          'so the object keeps its finalizer',
        fix: commits('split the change', 'take off the annotation crossplane.io/paused', 'remove the object'),
      };
    }
  },
};
