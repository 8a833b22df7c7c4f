import { providerOf, typeOf } from '../../catalog/groups';
import { groupBy } from '../../model/collections/multimap';
import { externalIdentityOf, externalKeyOf } from '../../model/identity/external-identity';
import { Managed } from '../../model/views/managed';
import { listed } from '../../rules/wording';
import { ALL_ALIKE, Cause } from '../cause';
import { externalResourceOf, releaseStep, willDestroy } from '../external-resources';
import { LiveCluster } from '../live-cluster';
import { rescueNamespaceFor } from '../rescue';

/** Teams often adopt a stuck object's external resource elsewhere. Any other way out would then destroy it. */
export const takenOver: Cause = {
  id: 'taken-over',
  rootsOf(object, cluster) {
    const resource = cluster.leavingResource(object);
    return resource && willDestroy(resource) && heirOf(resource, cluster) ? [object] : [];
  },
  likenessOf: ALL_ALIKE,
  explain(_, blocked, cluster) {
    const resources = cluster.resourcesAmong(blocked);
    const heirs = listed(resources.map((resource) => heirOf(resource, cluster)?.object));
    return {
      message:
        `${listed(blocked)} cannot finish deleting, and the same cloud resource is now managed by ${heirs}. ` +
        'If the deletion went ahead, it would destroy that resource',
      steps: [releaseStep(resources, cluster, `The cloud resource stays with ${heirs}.`)],
      leftBehind: resources,
    };
  },
};

/** A resource that nobody is deleting, and that is certain to manage the same external resource. */
export function heirOf(resource: Managed, cluster: LiveCluster): Managed | undefined {
  const keyOf = (each: Managed): string | undefined => externalKeyOf(externalIdentityOf(cluster.model, each));
  const { id } = externalResourceOf(resource);
  // Two equal ids of this sort are one resource, whichever configs observed them.
  const isFullId = id !== undefined && providerOf(resource.object.group)?.fullId?.test(id) === true;
  const isSame = (other: Managed): boolean =>
    (keyOf(resource) !== undefined && keyOf(other) === keyOf(resource)) ||
    (isFullId && externalResourceOf(other).id === id);
  return namesakesOf(resource, cluster).find((other) => other.writes && isSame(other));
}

const stayingByName = new WeakMap<LiveCluster, Map<string, Managed[]>>();

/** The resources of the same kind and external name that nobody is deleting, in any account. */
export function namesakesOf(resource: Managed, cluster: LiveCluster): Managed[] {
  const nameOf = (each: Managed): string | undefined => {
    const { externalName, region } = externalResourceOf(each);
    return externalName && JSON.stringify([typeOf(each.object), externalName, region]);
  };
  const staying =
    stayingByName.get(cluster) ??
    groupBy(cluster.model.resources, (each) => (cluster.isLeaving(each.object) ? undefined : nameOf(each)));
  stayingByName.set(cluster, staying);
  const rescueNamespace = rescueNamespaceFor(resource.object.namespace ?? '');
  return (staying.get(nameOf(resource) ?? '') ?? []).filter(
    (other) => other !== resource && other.object.namespace !== rescueNamespace,
  );
}
