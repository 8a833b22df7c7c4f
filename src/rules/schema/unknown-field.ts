import { schemaFaults } from './schema-faults';
import { formatPath } from '../../model/manifest';
import { Model } from '../../model/model';
import { unsupportedField } from '../policies/unsupported-field';
import { Rule } from '../rule';
import { likelyMeant } from '../wording';

const MAX_LISTED = 8;

export const unknownField: Rule = {
  id: 'unknown-field',
  severity: 'error',
  summary: 'A field is not in the schema of its kind.',
  *check(model) {
    const faults = schemaFaults(model, 'unknown');
    const explained = new Set(faults.length ? explainedFields(model) : []);
    for (const { object, field, known } of faults) {
      if (explained.has(`${object.key} ${formatPath(field)}`)) {
        continue;
      }
      const meant = likelyMeant(String(field.at(-1)), known);
      const choices =
        known.length && known.length <= MAX_LISTED
          ? `; the fields here are ${known.join(', ')}`
          : ', or move it to where the schema has it';
      yield {
        objects: [object],
        field,
        outcome: 'rejected',
        message:
          `${object} sets ${formatPath(field)}, which ${object.version} does not have: ` +
          'strict validation rejects the object, and any other apply drops the field',
        fix: meant ? `did you mean ${meant}?` : `remove the field${choices}`,
      };
    }
  },
};

/** Fields that are already an error with better advice. Where that rule only warns, the schema is the missing proof. */
function explainedFields(model: Model): string[] {
  return [...unsupportedField.check(model)]
    .filter(({ severity = 'error' }) => severity === 'error')
    .map(({ objects, field = [] }) => `${objects[0].key} ${formatPath(field)}`);
}
