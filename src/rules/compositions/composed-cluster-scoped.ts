import { generationOf, namespacedGroupOf } from '../../catalog/groups';
import { remarksOf } from '../../model/composed';
import { Rule } from '../rule';

export const composedClusterScoped: Rule = {
  id: 'composed-cluster-scoped',
  severity: 'error',
  summary: 'A namespaced composite cannot compose a cluster-scoped resource.',
  *check(model) {
    for (const { object, proven } of remarksOf(model, 'cluster-scoped')) {
      const hasTwin =
        (object.role === 'managed' || object.role === 'config') && generationOf(object.group) === 'legacy';
      const twin = hasTwin ? `use the namespaced kind in ${namespacedGroupOf(object.group)}, or ` : '';
      yield {
        objects: [object],
        field: ['apiVersion'],
        severity: proven ? 'error' : 'warning',
        outcome: 'rejected',
        message:
          `${object} ${proven ? 'is' : 'seems to be'} cluster-scoped and its composite is namespaced, ` +
          'so Crossplane composes nothing for that composite',
        fix: `${twin}compose it from an XRD with scope: Cluster`,
      };
    }
  },
};
