import { deletableNamespaceOf } from './deleted-namespace';
import { namespaceHangs } from '../../model/namespace-hangs';
import { Rule } from '../rule';

export const usageHangsNamespace: Rule = {
  id: 'usage-hangs-namespace',
  severity: 'warning',
  summary: 'A deleted Namespace hangs if a Usage waits for an object that Kubernetes only reaches after a refused one.',
  *check(model) {
    for (const { usage, refused, unreached, members } of namespaceHangs(model)) {
      const namespace = deletableNamespaceOf(model, usage, members);
      if (!namespace) {
        continue;
      }
      yield {
        objects: [usage.object, unreached, refused, namespace],
        outcome: 'stuck',
        message:
          `if ${namespace} is deleted, it hangs: Kubernetes deletes each kind in the order of the names and stops at ` +
          `${refused}, which ${usage.object} keeps, so it never reaches ${unreached}, which has to go first`,
        fix: `add Guardrails, which refuse to delete a Namespace that holds such a Usage; or delete ${unreached} before the Namespace`,
      };
    }
  },
};
