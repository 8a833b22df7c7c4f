import { isKept } from '../../../model/engines';
import { ModelObject } from '../../../model/model-object';
import { orphanSetting } from '../../../rules/wording';
import { PlanRule } from '../plan-rule';

export const protectionRemoved: PlanRule = {
  id: 'protection-removed',
  severity: 'warning',
  summary: 'The change removes a protection, so a later commit or a manual delete could destroy an external resource.',
  *check(comparison) {
    const { before, after, deletions } = comparison;
    for (const { before: was, after: is } of comparison.editedResources) {
      if (!is.deletion.destroys || was.actions?.length === 0) {
        continue;
      }
      if (was.deletion.sparedBy) {
        yield {
          objects: [is.object],
          field: ['spec', 'forProvider', was.deletion.sparedBy],
          outcome: 'unprotected',
          message: `${is.object} is no longer kept by its ${was.deletion.sparedBy}: from now on, removing or renaming it destroys its external resource`,
          fix: `unless that is intended, undo the edit or set ${orphanSetting(is)}`,
        };
      } else if (!was.deletion.destroys) {
        yield {
          objects: [is.object],
          field: ['spec', is.deletionPolicy === was.deletionPolicy ? 'managementPolicies' : 'deletionPolicy'],
          outcome: 'unprotected',
          message:
            `${is.object} now allows Delete: from now on, removing or renaming it destroys its external ` +
            `resource${was.writes ? '' : ', which it has only observed so far'}`,
          fix: `unless that is intended, set ${orphanSetting(is)}`,
        };
      } else if (isKept(was.object, 'prune') && !isKept(is.object, 'prune')) {
        yield {
          objects: [is.object],
          field: ['metadata', 'annotations'],
          outcome: 'unprotected',
          message:
            `${is.object} loses the annotation that kept it from being pruned: from now on, ` +
            'removing or renaming it destroys its external resource',
          fix: `unless that is intended, keep the annotation or set ${orphanSetting(is)}`,
        };
      }
    }

    const isProtected = (object: ModelObject): boolean => after.usagesOf(object).some(({ by }) => !by);
    for (const { object, of, by, blocks } of before.usages) {
      const target = of.target && !deletions.goes(of.target) ? comparison.next(of.target) : undefined;
      if (!blocks || by || !target || isProtected(target) || !(deletions.goes(object) || comparison.next(object))) {
        continue;
      }
      yield {
        objects: [comparison.latest(object), target],
        outcome: 'unprotected',
        message: `${object} no longer protects ${target} from deletion`,
        fix: 'unless that is intended, keep the Usage',
      };
    }

    const remaining = new Set(after.guards.installed.map(({ binding }) => binding.key));
    for (const { guard, policy, binding } of after.resources.length ? before.guards.installed : []) {
      const part = [policy, binding].find((each) => deletions.goes(each)) ?? comparison.next(binding);
      if (!part || remaining.has(binding.key)) {
        continue;
      }
      yield {
        objects: [part],
        outcome: 'unprotected',
        message: `the ${guard} guard ${binding.name} is no longer in force, for this app or for any other in the cluster`,
        fix: 'unless that is intended, keep Guardrails, in a delivery unit of their own',
      };
    }
  },
};
