import { remarksOf } from '../../model/composed';
import { Rule } from '../rule';

export const composedNamespaceIgnored: Rule = {
  id: 'composed-namespace-ignored',
  severity: 'warning',
  summary: 'A namespaced composite puts every resource in its own namespace, whatever the Composition says.',
  *check(model) {
    for (const { object, written } of remarksOf(model, 'namespace-ignored')) {
      yield {
        objects: [object],
        field: ['metadata', 'namespace'],
        outcome: 'ignored',
        message:
          `${object} asks for the namespace ${written}, ` +
          'but Crossplane creates it in the namespace of its composite',
        fix: 'remove the namespace; to reach another namespace, compose it from an XRD with scope: Cluster',
      };
    }
  },
};
