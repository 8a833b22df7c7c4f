import { remarksOf } from '../../../model/composed';
import { listed } from '../../../rules/wording';
import { PlanRule } from '../plan-rule';

export const compositionEditIgnored: PlanRule = {
  id: 'composition-edit-ignored',
  severity: 'warning',
  summary:
    'An existing composite ignores a new selector, a new resource name, and any edit while its revision is pinned.',
  *check({ after }) {
    for (const { rendering, wanted } of remarksOf(after, 'choice-ignored')) {
      const { composite, composition } = rendering;
      yield {
        objects: [composite, ...wanted],
        field: ['spec', ...(composite.spec.crossplane ? ['crossplane'] : []), 'compositionSelector'],
        outcome: 'ignored',
        message:
          `${composite} now selects ${listed(wanted) || 'no Composition here'}, ` +
          `but Crossplane resolves a selector only once, so it stays on ${composition}`,
        fix:
          'to move it, name the Composition in ' +
          `compositionRef${wanted.length === 1 ? `: { name: ${wanted[0].name} }` : ''}`,
      };
    }
    for (const { object, written } of remarksOf(after, 'rename-ignored')) {
      yield {
        objects: [object],
        field: ['metadata', 'name'],
        outcome: 'ignored',
        message:
          `${object} is now to be named ${written}, but a composed resource keeps the name that it was created ` +
          'with, so whatever refers to the new name finds nothing',
        fix: 'undo the edit; or, to replace the resource with a new one, rename its entry too',
      };
    }
    for (const { rendering, by } of remarksOf(after, 'pinned')) {
      const { composite, choice } = rendering;
      const why =
        by === 'policy'
          ? 'its compositionUpdatePolicy is Manual'
          : 'its compositionRevisionSelector does not match the new revision';
      yield {
        objects: [...(choice?.candidates.slice(0, 1) ?? []), composite],
        severity: 'note',
        outcome: 'ignored',
        message: `the edit of ${choice?.candidates[0]} does not apply to ${composite}, because ${why}`,
        fix:
          'this plan does not show what the edit will do once the composite moves to the new revision: ' +
          'plan that step too',
      };
    }
  },
};
