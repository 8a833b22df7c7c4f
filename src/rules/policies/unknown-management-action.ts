import { hasPlaceholder, scalarText } from '../../model/manifest';
import { ACTIONS, isReleasedAction } from '../../model/views/policies';
import { Rule } from '../rule';
import { likelyMeant, quotedWord } from '../wording';

/** Actions that were proposed upstream and never released. */
const PROPOSED: ReadonlyMap<string, string> = new Map([
  ['orphan', 'to keep the external resource, write [Observe, Create, Update, LateInitialize]'],
  ['mustcreate', 'write Create, add the label cdk8s-crossplane/must-create: "true", and install Guardrails'],
  ['observeonly', 'write [Observe]'],
]);

export const unknownManagementAction: Rule = {
  id: 'unknown-management-action',
  severity: 'error',
  summary: '`managementPolicies` must be a list of actions that released CRDs accept.',
  *check(model) {
    for (const { object } of model.resourcesWithPolicies) {
      const written = object.spec.managementPolicies;
      if (written === undefined || written === null || hasPlaceholder(written)) {
        continue;
      }
      const base = { objects: [object], field: ['spec', 'managementPolicies'], outcome: 'rejected' } as const;
      if (!Array.isArray(written)) {
        yield {
          ...base,
          message: `${object} has a managementPolicies that is not a list, so the API server refuses it`,
          fix: 'write a list, such as [Observe]',
        };
        continue;
      }
      for (const action of written.filter((entry) => !isReleasedAction(entry) && !hasPlaceholder(entry))) {
        const text = scalarText(action) ?? '';
        const meant = likelyMeant(text, ACTIONS);
        yield {
          ...base,
          message: `${object} lists the action ${quotedWord(action)}, which no release has, so the API server refuses it`,
          fix:
            PROPOSED.get(text.toLowerCase()) ??
            (meant ? `write ${meant}` : `choose from ${ACTIONS.join(', ')}, or write "*" alone`),
        };
      }
    }
  },
};
