import { restingOn } from './known-versions';
import { schemaFaults } from './schema-faults';
import { formatPath } from '../../model/manifest';
import { Rule } from '../rule';

export const missingField: Rule = {
  id: 'missing-field',
  severity: 'error',
  summary: 'A field that the schema requires is not set.',
  *check(model) {
    for (const { object, field, source } of schemaFaults(model, 'missing')) {
      yield restingOn(source, {
        objects: [object],
        field,
        outcome: 'rejected',
        message: `${object} has no ${formatPath(field)}, which its schema requires, so the API server rejects it`,
        fix: `set ${formatPath(field)}`,
      });
    }
  },
};
