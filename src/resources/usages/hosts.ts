import type { ApiObject } from 'cdk8s';
import { type End, endOf, keyOf } from './usage-ends';
import { legacyGroupOf } from '../../catalog/groups';
import { EXTERNAL_NAME_ANNOTATION } from '../../model/keys';
import { fieldsOf, textOf, valueAt } from '../../model/manifest';
import { groupBy } from '../../model/multimap';

interface EksCluster {
  readonly end: End;
  readonly manifest: unknown;
}

/** Finds what has to outlive the users of a connection Secret. */
export class HostFinder {
  private readonly byKey: Map<string, EksCluster[]>;
  private readonly byCloudName: Map<string, EksCluster[]>;
  private readonly byNamespace: Map<string, EksCluster[]>;

  public constructor(objects: readonly ApiObject[]) {
    const clusters = objects
      .filter((each) => isEks(each, 'Cluster'))
      .map((each) => ({ end: endOf(each)!, manifest: each.toJson() }));
    this.byKey = groupBy(clusters, ({ end }) => keyOf(end));
    this.byNamespace = groupBy(clusters, ({ end }) => placeOf(end));
    this.byCloudName = groupBy(clusters, ({ end, manifest }) =>
      cloudName(manifest, valueAt(manifest, 'metadata', 'annotations', EXTERNAL_NAME_ANNOTATION) ?? end.name),
    );
  }

  /** The Secret's writer; and on EKS, where the writer only signs in to a Cluster, that Cluster too if the app has it. */
  public hostsOf(writer: ApiObject): End[] {
    const end = endOf(writer)!;
    const cluster = isEks(writer, 'ClusterAuth') && this.clusterOf(writer.toJson(), end);
    return cluster ? [end, cluster] : [end];
  }

  private clusterOf(auth: unknown, authEnd: End): End | undefined {
    const { clusterName, clusterNameRef, clusterNameSelector } = fieldsOf(valueAt(auth, 'spec', 'forProvider'));
    const link = fieldsOf(clusterNameRef ?? clusterNameSelector);
    const beside = {
      ...authEnd,
      kind: 'Cluster',
      namespace: authEnd.namespaced ? (textOf(link.namespace) ?? authEnd.namespace) : undefined,
    };
    const name = textOf(link.name);
    if (name) {
      return this.byKey.get(keyOf({ ...beside, name }))?.[0].end;
    }

    const matches = clusterName
      ? (this.byCloudName.get(cloudName(auth, clusterName)) ?? [])
      : (this.byNamespace.get(placeOf(beside)) ?? []).filter(
          ({ manifest }) => link.matchLabels && hasLabels(manifest, link.matchLabels),
        );
    const nearest = matches.length > 1 ? matches.filter(({ end }) => placeOf(end) === placeOf(beside)) : matches;
    return nearest.length === 1 ? nearest[0].end : undefined;
  }
}

function isEks(object: ApiObject, kind: string): boolean {
  return object.kind === kind && legacyGroupOf(object.apiGroup) === 'eks.aws.upbound.io';
}

function placeOf(end: End): string {
  return keyOf({ ...end, name: '' });
}

function cloudName(manifest: unknown, name: unknown): string {
  return `${valueAt(manifest, 'spec', 'forProvider', 'region')}/${name}`;
}

function hasLabels(manifest: unknown, labels: unknown): boolean {
  return Object.entries(fieldsOf(labels)).every(
    ([key, value]) => valueAt(manifest, 'metadata', 'labels', key) === value,
  );
}
