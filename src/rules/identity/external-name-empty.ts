import { EXTERNAL_NAME_ANNOTATION } from '../../model/keys';
import { Rule } from '../rule';

export const externalNameEmpty: Rule = {
  id: 'external-name-empty',
  severity: 'warning',
  errorIf: 'with --live',
  summary: 'The external name annotation is empty, so every sync overwrites the real external name with nothing.',
  *check(model) {
    for (const { object, naming, liveExternalName: id } of model.annotatedResources) {
      const written = object.annotations[EXTERNAL_NAME_ANNOTATION];
      if (naming === 'parameters') {
        continue;
      }
      if (written !== null && (typeof written !== 'string' || written.trim())) {
        continue;
      }
      yield {
        objects: [object],
        field: ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION],
        ...(id && id !== object.name && { severity: 'error' }),
        outcome: naming === 'name' ? 'wrong-target' : 'leaked',
        message:
          `${object} has an empty external name, perhaps from an unset variable: ` +
          (naming === 'name'
            ? 'the provider uses metadata.name instead'
            : 'every sync erases the id that the provider saved, and another resource is created'),
        fix: `write the external name${id ? `, which is ${JSON.stringify(id)} in the cluster` : ''}, or remove the annotation`,
      };
    }
  },
};
