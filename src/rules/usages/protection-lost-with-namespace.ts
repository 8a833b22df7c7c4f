import { deletableNamespaceOf } from './deleted-namespace';
import { Rule } from '../rule';

export const protectionLostWithNamespace: Rule = {
  id: 'protection-lost-with-namespace',
  severity: 'warning',
  summary: 'A Usage does not protect an object from the deletion of their Namespace, because the Usage is deleted too.',
  *check(model) {
    for (const usage of model.usages) {
      const { object, of, by, blocks } = usage;
      const namespace = blocks && !by && of.target && deletableNamespaceOf(model, usage, [of.target]);
      if (!namespace || !of.target) {
        continue;
      }
      yield {
        objects: [object, of.target, namespace],
        outcome: 'unprotected',
        message:
          `${object} does not protect ${of.target} when ${namespace} is deleted: ` +
          'the Usage is deleted with the Namespace, and then so is the object',
        fix:
          'add Guardrails, which refuse to delete a Namespace that contains such a Usage; ' +
          'or protect the Namespace with a ClusterUsage',
      };
    }
  },
};
