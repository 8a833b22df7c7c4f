import { Rule } from '../rule';

export const mustCreateUnenforced: Rule = {
  id: 'must-create-unenforced',
  severity: 'warning',
  summary: '`mustCreate` is only a label, and does nothing until Guardrails are installed. At synth this is an error.',
  *check(model) {
    for (const { object, mustCreate } of model.resources) {
      if (!mustCreate || model.guards.mustCreateGate(object)) {
        continue;
      }
      yield {
        objects: [object],
        field: ['metadata', 'labels'],
        outcome: 'adopted',
        message:
          `${object} is marked mustCreate, but no admission policy enforces that, ` +
          'so it would adopt an existing resource of its name',
        fix:
          'add Guardrails, which enforce mustCreate; if they are installed from elsewhere, ' +
          'say so with Guardrails.assumeInstalled(app)',
      };
    }
  },
};
