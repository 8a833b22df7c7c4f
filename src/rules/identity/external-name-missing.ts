import { EXTERNAL_NAME_ANNOTATION } from '../../model/keys';
import { hasBeenFound } from '../../model/live/status';
import { Rule } from '../rule';

export const externalNameMissing: Rule = {
  id: 'external-name-missing',
  severity: 'warning',
  errorIf: 'with --live',
  summary: 'A resource whose policy does not allow Create needs an external name if the cloud assigns its id.',
  *check(model) {
    for (const resource of model.resourcesWithPolicies) {
      const { object } = resource;
      if (
        resource.naming !== 'provider' ||
        resource.externalName ||
        !resource.actions?.length ||
        resource.allows('Create')
      ) {
        continue;
      }
      // With identifying parameters beyond the region, the provider can often work the id out.
      if (object.facts?.identifierFields?.some((field) => field !== 'region')) {
        continue;
      }
      yield {
        objects: [object],
        field: ['spec', 'managementPolicies'],
        ...(resource.inCluster && !hasBeenFound(resource.inCluster) && { severity: 'error' }),
        outcome: 'stuck',
        message:
          `${object} has no external name and its policies do not allow Create: ` +
          'this kind does not use metadata.name as its external name, so the provider has nothing to find',
        fix: `set the annotation ${EXTERNAL_NAME_ANNOTATION} (externalName) to the existing resource's id`,
      };
    }
  },
};
