import { textOf, valueAt } from '../../model/manifest';
import { formatActions } from '../../model/views/policies';
import { Rule } from '../rule';

export const lateInitializeLosesId: Rule = {
  id: 'late-initialize-loses-id',
  severity: 'warning',
  errorIf: 'with --live',
  summary: 'Without LateInitialize, an id that the cloud assigns is never saved.',
  *check(model) {
    for (const resource of model.resourcesWithPolicies) {
      const { object, actions } = resource;
      if (!actions || resource.naming !== 'provider' || resource.externalName || !resource.policiesAccepted) {
        continue;
      }
      if (!resource.allows('Create') || resource.allows('LateInitialize')) {
        continue;
      }
      const unsaved = textOf(valueAt(resource.inCluster?.manifest, 'status', 'atProvider', 'id'));
      yield {
        objects: [object],
        field: ['spec', 'managementPolicies'],
        ...(unsaved && { severity: 'error' }),
        outcome: 'leaked',
        message:
          `${object} allows Create but not LateInitialize, so the provider never saves its id: ` +
          'after a restart it creates a second one and forgets the first',
        fix: `write managementPolicies: ${formatActions([...actions, 'LateInitialize'])}${unsaved ? `; its id is ${JSON.stringify(unsaved)}, which only its status has` : ''}`,
      };
    }
  },
};
