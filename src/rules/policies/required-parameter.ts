import { Fields, fieldsOf } from '../../model/manifest';
import { Rule } from '../rule';
import { listed } from '../wording';

export const requiredParameter: Rule = {
  id: 'required-parameter',
  severity: 'error',
  summary: 'A resource whose policy allows Create or Update must set every parameter that its CRD requires.',
  *check(model) {
    for (const resource of model.resources) {
      const { object, forProvider } = resource;
      if (!object.facts || !(resource.allows('Create') || resource.allows('Update'))) {
        continue;
      }
      const initProvider = fieldsOf(object.spec.initProvider);
      const missing = object.facts
        .requiredParameters(object.version)
        .filter(
          (required) =>
            !sets(forProvider, required.field) && !(required.initProvider && sets(initProvider, required.field)),
        )
        .map(({ field }) => `forProvider.${field}`);
      if (!missing.length) {
        continue;
      }
      yield {
        objects: [object],
        field: ['spec', 'forProvider'],
        outcome: 'rejected',
        message:
          `${object} lacks ${listed(missing, 10)}, ` +
          'so the API server refuses it while its policies allow Create or Update',
        fix: `set ${missing.length > 1 ? 'them' : 'it'}, or make the resource observe-only`,
      };
    }
  },
};

/** A reference counts too: a provider release that adds one for a parameter stops requiring the value. */
function sets(parameters: Fields, field: string): boolean {
  return (
    (parameters[field] ??
      parameters[`${field}Ref`] ??
      parameters[`${field}Refs`] ??
      parameters[`${field}Selector`] ??
      null) !== null
  );
}
