import { remarksOf } from '../../model/composed';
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
  },
};
