import { remarksOf } from '../../../model/composed';
import { ModelObject } from '../../../model/model-object';
import { PlanRule } from '../plan-rule';
import { commits } from '../wording';

export const entriesUnnamed: PlanRule = {
  id: 'entries-unnamed',
  severity: 'error',
  summary: 'A pipeline cannot take over resources that a legacy Composition created from entries without a name.',
  *check({ after }) {
    for (const { rendering } of remarksOf(after, 'entries-unnamed')) {
      const { composite, composition } = rendering;
      yield {
        objects: [composition as ModelObject, composite],
        field: ['spec', 'pipeline'],
        outcome: 'stuck',
        message:
          `${composition} is now a pipeline, but ${composite} has resources from entries without a name: ` +
          'a pipeline finds its resources by name, so it fails on every reconcile',
        fix: commits(
          'split the change',
          'give every entry a name, in mode: Resources and in the same order',
          'convert the Composition to a pipeline',
        ),
      };
    }
  },
};
