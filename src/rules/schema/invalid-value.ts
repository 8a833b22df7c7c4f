import { restingOn } from './known-versions';
import { schemaFaults } from './schema-faults';
import { formatPath } from '../../model/manifest';
import { Rule } from '../rule';

export const invalidValue: Rule = {
  id: 'invalid-value',
  severity: 'error',
  summary: 'A value has the wrong type, or is outside what the schema allows.',
  *check(model) {
    for (const { object, field, problem, fix, source } of schemaFaults(model, 'invalid')) {
      yield restingOn(source, {
        objects: [object],
        field,
        outcome: 'rejected',
        message: `${field.length ? `${formatPath(field)} of ` : ''}${object} ${problem}, so the API server rejects it`,
        fix,
      });
    }
    for (const { object, field, source } of schemaFaults(model, 'null')) {
      yield restingOn(source, {
        objects: [object],
        field,
        severity: 'warning',
        outcome: 'rejected',
        message: `${formatPath(field)} of ${object} has no value: a client-side apply drops the field, but a server-side apply is rejected`,
        fix: 'give it a value, or remove the field',
      });
    }
    for (const { object, field, says, source } of schemaFaults(model, 'rule')) {
      yield restingOn(source, {
        objects: [object],
        field,
        outcome: 'rejected',
        message: `${field.length ? `${formatPath(field)} of ` : ''}${object} breaks a rule of its schema, so the API server rejects it: ${says}`,
        fix: 'change the values so that the rule is met',
      });
    }
  },
};
