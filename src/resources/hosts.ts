import type { ApiObject } from 'cdk8s';
import { type End, endOf } from './usage-ends';
import { legacyGroupOf } from '../catalog/groups';
import { EXTERNAL_NAME_ANNOTATION } from '../model/keys';
import { fieldsOf, textOf, valueAt } from '../model/manifest';

/**
 * What has to outlive the users of the connection Secret that `writer` writes. That is the writer itself; on EKS the
 * writer only signs in to a Cluster, so that is needed too.
 */
export function hostsOf(writer: ApiObject, objects: readonly ApiObject[]): End[] {
  const end = endOf(writer)!;
  if (writer.kind !== 'ClusterAuth' || legacyGroupOf(writer.apiGroup) !== 'eks.aws.upbound.io') return [end];
  const cluster = clusterOf(writer, end, objects);
  return cluster ? [end, cluster] : [end];
}

function clusterOf(auth: ApiObject, authEnd: End, objects: readonly ApiObject[]): End | undefined {
  const forProvider = fieldsOf(auth.toJson().spec?.forProvider);
  const ref = fieldsOf(forProvider.clusterNameRef);
  const selector = fieldsOf(forProvider.clusterNameSelector);
  const namespace = authEnd.namespaced ? textOf(ref.namespace) ?? textOf(selector.namespace) ?? authEnd.namespace : undefined;
  const clusters = objects.filter((each) => each.kind === 'Cluster' && each.apiGroup === auth.apiGroup);
  const inNamespace = clusters.filter((each) => endOf(each)!.namespace === namespace);

  const name = textOf(ref.name);
  if (name) {
    const declared = inNamespace.find((each) => each.name === name);
    return declared ? endOf(declared) : { ...authEnd, kind: 'Cluster', name, namespace };
  }
  const matches = forProvider.clusterName
    ? clusters.filter((each) => isClusterNamed(each.toJson(), forProvider.clusterName, forProvider.region))
    : inNamespace.filter((each) => selector.matchLabels && hasLabels(each.toJson(), selector.matchLabels));
  const nearest = matches.length > 1 ? matches.filter((each) => inNamespace.includes(each)) : matches;
  return nearest.length === 1 ? endOf(nearest[0]) : undefined;
}

function isClusterNamed(manifest: unknown, name: unknown, region: unknown): boolean {
  const externalName = valueAt(manifest, 'metadata', 'annotations', EXTERNAL_NAME_ANNOTATION) ?? valueAt(manifest, 'metadata', 'name');
  return externalName === name && valueAt(manifest, 'spec', 'forProvider', 'region') === region;
}

function hasLabels(manifest: unknown, labels: unknown): boolean {
  return Object.entries(fieldsOf(labels)).every(([key, value]) => valueAt(manifest, 'metadata', 'labels', key) === value);
}
