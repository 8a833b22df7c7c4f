import { Managed } from './managed';
import { splitApiVersion } from '../../catalog/groups';
import { loreOf } from '../../catalog/lore/kind-lore';
import { fieldsOf, textOf, valueAt } from '../manifest';
import { Identity, ModelObject } from '../model-object';

/** The Kubernetes object that a resource such as provider-kubernetes' Object stands for. */
export function wrappedBy({ object, forProvider }: Managed): Identity | undefined {
  if (loreOf(object).delivers !== 'manifest') {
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
