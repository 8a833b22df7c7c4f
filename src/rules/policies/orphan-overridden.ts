import { formatActions } from '../../model/views/policies';
import { Rule } from '../rule';

export const orphanOverridden: Rule = {
  id: 'orphan-overridden',
  severity: 'error',
  summary: '`deletionPolicy: Orphan` has no effect if `managementPolicies` lists Delete.',
  *check(model) {
    for (const { object, actions, deletionPolicy } of model.resourcesWithPolicies) {
      if (deletionPolicy !== 'Orphan' || !actions?.includes('Delete')) {
        continue;
      }
      const keeping = formatActions(actions.filter((action) => action !== 'Delete'));
      yield {
        objects: [object],
        field: ['spec', 'managementPolicies'],
        outcome: 'destroyed',
        message:
          `${object} says deletionPolicy: Orphan but lists Delete, and the list wins: ` +
          'deleting it destroys the external resource',
        fix: `to keep it, write managementPolicies: ${keeping}; if not, remove deletionPolicy`,
      };
    }
  },
};
