import { legacyGroupOf, splitApiVersion } from '../catalog/groups';
import { Managed } from '../model/managed';
import { fieldsOf, textOf, valueAt } from '../model/manifest';
import { Identity, ModelObject } from '../model/model-object';
import { deletesExternalResource } from '../model/policies';

/** Group and kind, the same in both generations: `s3.aws.upbound.io/Bucket`. */
export function typeOf({ group, kind }: Identity): string {
  return `${legacyGroupOf(group)}/${kind}`;
}

/** An EKS ClusterAuth only fetches credentials: there is nothing behind it to destroy or to leak. */
export function hasExternalResource({ object }: Managed): boolean {
  return typeOf(object) !== 'eks.aws.upbound.io/ClusterAuth';
}

/** Whether deleting the object deletes the external resource: at once, or as soon as it is no longer paused. In doubt it does. */
export function destroysOnDelete(resource: Managed): boolean {
  if (!hasExternalResource(resource)) {
    return false;
  }
  return resource.fate === 'stuck'
    ? deletesExternalResource(resource.actions ?? ['*'], resource.deletionPolicy)
    : resource.fate !== 'kept';
}

/** The Kubernetes object that a provider-kubernetes Object stands for. */
export function wrappedBy({ object, forProvider }: Managed): Identity | undefined {
  if (typeOf(object) !== 'kubernetes.crossplane.io/Object') {
    return undefined;
  }
  const manifest = fieldsOf(forProvider.manifest);
  const kind = textOf(manifest.kind) ?? '';
  return {
    group: splitApiVersion(textOf(manifest.apiVersion) ?? '').group,
    kind,
    namespace:
      kind === 'Namespace' ? undefined : (textOf(valueAt(manifest, 'metadata', 'namespace')) ?? object.namespace),
    name: textOf(valueAt(manifest, 'metadata', 'name')) ?? object.name,
  };
}

/** Whether a Kubernetes or Helm config leads to the cluster that the provider itself runs in. */
export function targetsOwnCluster(config: ModelObject | undefined): boolean {
  return valueAt(config?.spec, 'credentials', 'source') === 'InjectedIdentity';
}
