import type { ApiObject } from 'cdk8s';
import type { ManagedResource } from './managed-resource';
import { namespacesDiffer } from './names';
import { type IProviderConfig, isSameProvider, ProviderConfigScope } from './provider-config-reference';
import { REFERABLE } from './references';
import { endOf, keyOf, textOf as nameOf } from './usage-ends';
import { generationOf } from '../catalog/groups';
import { fieldsOf, textOf } from '../model/manifest';

/** One of our resources whose props tell the whole truth, so that it need not be rendered. */
function asUnpatched(object: ApiObject): ManagedResource | undefined {
  return REFERABLE in object && !(object as unknown as ManagedResource)._isPatched ? object as unknown as ManagedResource : undefined;
}

/** The `providerConfigRef` of a managed resource, which may be empty. Undefined for any other object. */
function configRefOf(object: ApiObject): { readonly kind?: unknown; readonly name?: unknown } | undefined {
  const own = asUnpatched(object);
  if (own) return own.providerConfig ?? {};
  const spec = fieldsOf(object.toJson().spec);
  return spec.forProvider || spec.providerConfigRef || REFERABLE in object ? fieldsOf(spec.providerConfigRef) : undefined;
}

/** Whether the provider would reconcile this object, ours or not, with this config. */
export function usesConfig(object: ApiObject, config: IProviderConfig): boolean {
  if (!isSameProvider(config.apiGroup, object.apiGroup)) return false;
  const namespaced = (object as Partial<ManagedResource>).namespaced ?? generationOf(object.apiGroup) === 'namespaced';
  if (namespaced === (config.scope === ProviderConfigScope.LEGACY) || namespacesDiffer(config.namespace, object.metadata.namespace)) return false;
  const ref = configRefOf(object);
  if (!ref || nameOf(ref.name as string ?? 'default') !== nameOf(config.name)) return false;
  return !namespaced || (ref.kind ?? 'ClusterProviderConfig') === config.kind;
}

export function secretKeyOf(name: string, namespace: string | undefined): string {
  return keyOf({ apiVersion: 'v1', kind: 'Secret', name, namespace });
}

/** The key of the connection Secret that this object, ours or not, writes. */
export function connectionSecretKeyOf(object: ApiObject): string | undefined {
  const own = asUnpatched(object);
  if (!own && !object.apiGroup.includes('.')) return undefined;
  const ref = fieldsOf(own ? own._connectionSecret : object.toJson().spec?.writeConnectionSecretToRef);
  if (!ref.name) return undefined;
  return secretKeyOf(ref.name as string, textOf(ref.namespace) ?? endOf(object)?.namespace);
}
