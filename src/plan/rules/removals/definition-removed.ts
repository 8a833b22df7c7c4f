import { listed } from '../../../rules/wording';
import { PlanRule } from '../plan-rule';
import { agree, commits, going, involved } from '../wording';

export const definitionRemoved: PlanRule = {
  id: 'definition-removed',
  severity: 'error',
  summary: 'Removing an XRD or a CRD deletes every object of its kind, in Git or not.',
  *check(comparison) {
    const { deletions } = comparison;
    for (const definition of comparison.deletedWith('definition')) {
      const unasked = comparison
        .dependents(definition, 'definition')
        .filter((instance) => !deletions.pruned.has(instance));
      if (!unasked.length) {
        continue;
      }
      const composed =
        definition.kind === 'CompositeResourceDefinition'
          ? `, with all that ${agree(unasked, 'it composes', 'they compose')}`
          : '';
      yield {
        objects: involved(comparison, definition, unasked),
        outcome: 'destroyed',
        message:
          `${going(comparison, definition)}, which deletes ${listed(unasked)}${composed}, ` +
          'and the kind can then no longer be applied',
        fix: commits(
          'keep it under this name; or, to retire the kind',
          'remove every object of the kind',
          'remove the definition',
        ),
      };
    }
  },
};
