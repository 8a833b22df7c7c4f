import { NamespaceHang, namespaceHangs } from '../../../model/deletion/namespace-hangs';
import { ModelObject } from '../../../model/model-object';
import { listed } from '../../../rules/wording';
import { Comparison } from '../../comparison';
import { PlanRule } from '../plan-rule';
import { agree, commits, going, involved } from '../wording';

const ALL_DELETED = 'everything in it is deleted';
const DEADLOCK = 'a provider cannot create its ProviderConfigUsage in a terminating namespace';

export const namespaceRemoved: PlanRule = {
  id: 'namespace-removed',
  severity: 'error',
  summary: 'A Namespace must not be removed before the managed resources in it, or they get stuck while deleting.',
  *check(comparison) {
    const { deletions } = comparison;
    const namespaces = comparison.deletedWith('namespace');
    const hangsOnUsages = new Map(
      namespaces.length ? Array.from(namespaceHangs(comparison.before), (hang) => [hang.unreached, hang]) : [],
    );
    for (const namespace of namespaces) {
      const members = comparison.dependents(namespace, 'namespace').filter(isOwnMember(namespace));
      const unasked = members.filter(
        (member) => comparison.isInAfter(member) || (!deletions.pruned.has(member) && member.role !== 'usage'),
      );
      const subject = going(comparison, namespace);
      if (unasked.length) {
        const consequence = consequenceOf(comparison, unasked, hangsOnUsages);
        yield {
          objects: involved(comparison, namespace, unasked),
          outcome: consequence ? 'stuck' : 'destroyed',
          message:
            `${subject} while ${listed(unasked)} ${agree(unasked, 'is', 'are')} meant to stay in it: ` +
            `${consequence ?? ALL_DELETED}`,
          fix: commits(
            `keep ${deletions.rootOf(namespace)}; or, to remove it`,
            'remove or move what is in it',
            'remove the Namespace',
          ),
        };
      }

      const exposed = members.filter(
        (member) => deletions.pruned.has(member) && hangs(comparison, member) && !deletions.outlives(namespace, member),
      );
      if (!exposed.length) {
        continue;
      }
      yield {
        objects: involved(comparison, namespace, exposed),
        outcome: 'stuck',
        message:
          `${subject} together with ${listed(exposed)}: ${DEADLOCK}, so the resources and the Namespace hang, ` +
          'and the external resources stay',
        fix: [
          ...commits('split the change', `remove ${listed(exposed)}`, 'remove the Namespace'),
          'or sync Guardrails or a Delivery beforehand, which makes it safe to do this in one commit',
        ],
      };
    }
  },
};

/** A composite in the Namespace stands for what it composes there. */
function isOwnMember({ name }: ModelObject): (member: ModelObject) => boolean {
  return (member) => member.declared && (!member.composed || member.delivered.namespace !== name);
}

function hangs(comparison: Comparison, member: ModelObject): boolean {
  return (
    comparison.managed(member)?.needsConfigToDelete ??
    (comparison.before.renderingOf(member) !== undefined && comparison.destroyed.has(member))
  );
}

/**
 * Why the Namespace never finishes deleting, given the objects in it that the change does not remove. Undefined if it
 * does finish.
 */
function consequenceOf(
  comparison: Comparison,
  unasked: readonly ModelObject[],
  hangsOnUsages: ReadonlyMap<ModelObject, NamespaceHang>,
): string | undefined {
  if (unasked.some((member) => !comparison.deletions.goes(member))) {
    return 'Guardrails refuse the delete on every sync';
  }
  if (unasked.some((member) => comparison.managed(member)?.needsConfigToDelete)) {
    return `${ALL_DELETED}, and hangs, since ${DEADLOCK}`;
  }
  const hang = unasked.map((member) => hangsOnUsages.get(member)).find(Boolean);
  return (
    hang &&
    `it hangs, since Kubernetes stops at ${hang.refused}, which ${hang.usage.object} protects, ` +
      `and never deletes ${hang.unreached}`
  );
}
