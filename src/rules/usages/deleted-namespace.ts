import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { UsageLink } from '../../model/views/usages';

/**
 * The Usage's Namespace, unless something refuses to delete that Namespace for as long as the Usage matters: a guard
 * over Usages, a guard over one of the given managed resources, or a ClusterUsage that protects the Namespace itself.
 */
export function deletableNamespaceOf(
  model: Model,
  usage: UsageLink,
  members: readonly ModelObject[],
): ModelObject | undefined {
  const namespace = model.needs(usage.object).find(({ kind }) => kind === 'namespace')?.to;
  if (!namespace) {
    return undefined;
  }
  const isGuarded =
    model.guards.usageGuard(namespace, usage) ||
    members.some((member) => model.managed(member) && model.guards.namespaceGuard(namespace, member)) ||
    model.usagesOf(namespace).some(({ by }) => !by);
  return isGuarded ? undefined : namespace;
}
