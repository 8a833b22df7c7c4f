import { isSample, remarksOf } from '../../model/composed';
import { Rule } from '../rule';

export const entryNeverReady: Rule = {
  id: 'entry-never-ready',
  severity: 'warning',
  summary: 'A composite never becomes Ready unless a pipeline step marks each of its resources as ready.',
  *check(model) {
    for (const { object, hasCondition } of remarksOf(model, 'never-ready')) {
      const why = hasCondition ? 'no step reads its Ready condition' : 'its kind has no Ready condition';
      yield {
        objects: [object],
        outcome: 'stuck',
        message:
          `${object} never counts as ready, because ${why}: the composite never turns Ready, ` +
          'and whatever waits for it hangs',
        fix: hasCondition
          ? 'add function-auto-ready as the last step of the pipeline'
          : 'give the entry readinessChecks: [{type: None}]; in a template, ' +
            'set the annotation gotemplating.fn.crossplane.io/ready: "True"',
      };
    }
    for (const { rendering, entry, field, message } of remarksOf(model, 'never-made')) {
      // A sample leaves out optional fields on purpose, and an entry that waits for one may be meant to.
      if (rendering.composition && !isSample(rendering.composite)) {
        yield {
          objects: [rendering.composition, rendering.composite],
          field,
          outcome: 'stuck',
          message:
            `${rendering.composition} never makes ${JSON.stringify(entry)} for ${rendering.composite}, ` +
            `because ${message}`,
          fix: 'give the composite that value, or make the patch optional; a status field must be declared in the XRD',
        };
      }
    }
  },
};
