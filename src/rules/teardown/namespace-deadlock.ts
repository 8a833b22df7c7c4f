import { Protection } from '../../model/deletion/protection';
import { Occasion } from '../../model/engines/engine';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { Rule } from '../rule';
import { listed } from '../wording';

/** In a cdk8s app the fix is one line, so a synth fails if the manifests prove that the Namespace would hang. */
export const namespaceDeadlockAtSynth: Rule = {
  id: 'namespace-deadlock',
  severity: 'error',
  summary: 'Deleting a Namespace that contains managed resources leaves it and them stuck. At synth this is an error.',
  *check(model) {
    const protection = new Protection(model);
    for (const namespace of model.withRole('namespace')) {
      const gaps = new Map<ModelObject, readonly Occasion[]>();
      for (const { from: member, kind } of model.neededBy(namespace)) {
        const open =
          kind === 'namespace' && isExposed(model, namespace, member) ? protection.gaps(member, namespace) : [];
        if (open.length) {
          gaps.set(member, open);
        }
      }
      if (!gaps.size) {
        continue;
      }
      const members = [...gaps.keys()];
      const [occasion, both] = [...new Set([...gaps.values()].flat())];
      // It is not proven for a composite or its resources, which no manifest declares. Nor is it for a Namespace that is
      // protected from either a prune or a teardown, since its author has then considered the risk.
      const proven = [...gaps].some(
        ([member, open]) => member.role === 'managed' && !member.composed && open.length > 1,
      );
      const when = both ? '' : occasion === 'prune' ? ' in a prune' : ' when the whole app is deleted';
      yield {
        objects: [namespace, ...members],
        severity: proven ? 'error' : 'warning',
        outcome: 'stuck',
        message:
          `${namespace} can be deleted${when} while it still contains ${listed(members)}. Deletion would then hang ` +
          'and the cloud resources would stay, because a provider has to create a ProviderConfigUsage before it ' +
          'deletes a resource, and Kubernetes allows no new objects in a terminating Namespace',
        fix:
          "add Guardrails or a Delivery; in YAML, keep the Namespace with your engine's annotation, " +
          'or put it in an earlier sync wave',
      };
    }
  },
};

/** Nobody has asked for the teardown yet. `plan` fails the change that does, with `namespace-removed`. */
export const namespaceDeadlock: Rule = {
  ...namespaceDeadlockAtSynth,
  severity: 'warning',
  check: (model) =>
    Array.from(namespaceDeadlockAtSynth.check(model), (violation) => ({ ...violation, severity: 'warning' })),
};

function isExposed(model: Model, namespace: ModelObject, member: ModelObject): boolean {
  if (member.role === 'composite') {
    return member.declared && !model.guards.hasNamespaceGuard(namespace);
  }
  return model.managed(member)?.needsConfigToDelete === true && !model.guards.namespaceGuard(namespace, member);
}
