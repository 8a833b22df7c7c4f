import { PAUSED_ANNOTATION } from '../../model/keys';
import { Rule } from '../rule';

export const emptyPolicies: Rule = {
  id: 'empty-policies',
  severity: 'warning',
  summary: 'An empty `managementPolicies` list pauses a resource. It does not mean the default, or observe-only.',
  *check(model) {
    for (const { object, actions } of model.resourcesWithPolicies) {
      if (actions?.length !== 0 || object.annotation(PAUSED_ANNOTATION) === 'true') {
        continue;
      }
      yield {
        objects: [object],
        field: ['spec', 'managementPolicies'],
        outcome: 'stuck',
        message:
          `${object} has an empty managementPolicies list, which pauses it: it is not reconciled and cannot finish ` +
          'deleting, and a tool that drops empty lists gives it full control',
        fix:
          `list the actions that it may take; if the pause is meant, add the annotation ${PAUSED_ANNOTATION}: ` +
          '"true" (paused: true)',
      };
    }
  },
};
