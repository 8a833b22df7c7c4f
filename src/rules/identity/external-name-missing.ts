import { EXTERNAL_NAME_ANNOTATION } from '../../model/keys';
import { Rule } from '../rule';

export const externalNameMissing: Rule = {
  id: 'external-name-missing',
  severity: 'warning',
  summary: 'A resource that cannot create needs an external name if its provider assigns them.',
  *check(model) {
    for (const resource of model.resourcesWithPolicies) {
      const { object } = resource;
      if (
        resource.naming !== 'provider' ||
        resource.writtenExternalName ||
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
        outcome: 'stuck',
        message: `${object} may not create and has no external name, and the provider does not take this kind's from metadata.name, so it has nothing to find`,
        fix: `set the annotation ${EXTERNAL_NAME_ANNOTATION} (externalName) to the existing resource's id`,
      };
    }
  },
};
