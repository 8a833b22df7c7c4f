import { formatActions, isReleasedAction, nearestAcceptedSet } from '../../model/views/policies';
import { Rule } from '../rule';

export const rejectedPolicySet: Rule = {
  id: 'rejected-policy-set',
  severity: 'error',
  summary: '`managementPolicies` must be one of the 15 sets that the provider runtime accepts.',
  *check(model) {
    for (const { object, actions, policiesAccepted } of model.resourcesWithPolicies) {
      if (!actions || policiesAccepted || !actions.every(isReleasedAction)) {
        continue;
      }
      yield {
        objects: [object],
        field: ['spec', 'managementPolicies'],
        outcome: 'rejected',
        message:
          `${object} has managementPolicies ${formatActions(actions)}, ` +
          'which the API server stores but the provider rejects: ' +
          'it is never reconciled, and one that exists can no longer be deleted',
        fix: `use an accepted set; the nearest is ${formatActions(nearestAcceptedSet(actions))}`,
      };
    }
  },
};
