import { deletableNamespaceOf } from './deleted-namespace';
import { namespaceHangs } from '../../model/deletion/namespace-hangs';
import { Rule } from '../rule';

export const usageHangsNamespace: Rule = {
  id: 'usage-hangs-namespace',
  severity: 'warning',
  summary: "A Namespace never finishes deleting if Kubernetes tries to delete a Usage's target before its user.",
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
          `if ${namespace} is deleted, it hangs: Kubernetes deletes each kind in alphabetical order and stops at ` +
          `${refused}, which ${usage.object} protects, so it never deletes ${unreached}, which has to be deleted first`,
        fix:
          'add Guardrails, which refuse to delete a Namespace that contains such a Usage; ' +
          `or delete ${unreached} before the Namespace`,
      };
    }
  },
};
