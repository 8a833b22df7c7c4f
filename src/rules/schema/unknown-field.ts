import { restingOn } from './known-versions';
import { schemaFaults } from './schema-faults';
import { formatPath } from '../../model/manifest';
import { Rule } from '../rule';
import { likelyMeant } from '../wording';

const MAX_LISTED = 8;

export const unknownField: Rule = {
  id: 'unknown-field',
  severity: 'error',
  summary: 'A field is not in the schema of its kind.',
  *check(model) {
    for (const { object, field, known, source } of schemaFaults(model, 'unknown')) {
      const meant = likelyMeant(String(field.at(-1)), known);
      const choices =
        known.length && known.length <= MAX_LISTED
          ? `; the fields here are ${known.join(', ')}`
          : ', or move it to where the schema has it';
      yield restingOn(source, {
        objects: [object],
        field,
        outcome: 'rejected',
        message:
          `${object} sets ${formatPath(field)}, which ${object.version} does not have: ` +
          'strict validation rejects the object, and any other apply drops the field',
        fix: meant ? `did you mean ${meant}?` : `remove the field${choices}`,
      });
    }
  },
};
