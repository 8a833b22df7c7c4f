import type { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { endOf, keyOf } from './usage-ends';
import { generationOf } from '../../catalog/groups';
import { fieldsOf, textOf } from '../../model/manifest';
import type { ProviderConfig } from '../configs/provider-config';
import { isSameProvider } from '../configs/provider-config-reference';
import type { ManagedResource } from '../managed/managed-resource';
import { REFERABLE } from '../managed/references';

/** One of our resources whose props tell the whole truth, so that it need not be rendered. */
function asUnpatched(object: ApiObject): ManagedResource | undefined {
  return REFERABLE in object && !(object as unknown as ManagedResource)._isPatched
    ? (object as unknown as ManagedResource)
    : undefined;
}

/** The `providerConfigRef` of a managed resource, which may be empty. Undefined for any other object. */
function configRefOf(object: ApiObject): { readonly kind?: string; readonly name?: string } | undefined {
  const own = asUnpatched(object);
  if (own) {
    return own.providerConfig ?? {};
  }
  const spec = fieldsOf(object.toJson().spec);
  return spec.forProvider || spec.providerConfigRef || REFERABLE in object
    ? fieldsOf(spec.providerConfigRef)
    : undefined;
}

/** The key of the config that the provider would reconcile this object with, ours or not, if it is in one of these groups. */
export function configKeyOf(object: ApiObject, configGroups: readonly string[]): string | undefined {
  const generation = generationOf(object.apiGroup);
  const group = configGroups.find((each) => isSameProvider(each, object.apiGroup) && generationOf(each) === generation);
  const ref = group && configRefOf(object);
  if (!ref) {
    return undefined;
  }
  if (Construct.isConstruct(ref)) {
    return keyOf(ref as ProviderConfig);
  }
  const namespaced =
    (object as Partial<ManagedResource>).namespaced ?? (generation === 'namespaced' || endOf(object)!.namespaced);
  const kind = namespaced ? (ref.kind ?? 'ClusterProviderConfig') : 'ProviderConfig';
  const namespace = namespaced && kind === 'ProviderConfig' ? object.metadata.namespace : undefined;
  return keyOf({ apiVersion: `${group}/`, kind, name: ref.name ?? 'default', namespace });
}

export function groupsOf(configs: readonly ProviderConfig[]): string[] {
  return [...new Set(configs.map(({ apiGroup }) => apiGroup))];
}

export function secretKeyOf(name: string, namespace: string | undefined): string {
  return keyOf({ apiVersion: 'v1', kind: 'Secret', name, namespace });
}

/** The key of the connection Secret that this object, ours or not, writes. */
export function connectionSecretKeyOf(object: ApiObject): string | undefined {
  const own = asUnpatched(object);
  if (!own && !object.apiGroup.includes('.')) {
    return undefined;
  }
  const ref = fieldsOf(own ? own._connectionSecret : object.toJson().spec?.writeConnectionSecretToRef);
  if (!ref.name) {
    return undefined;
  }
  return secretKeyOf(ref.name as string, textOf(ref.namespace) ?? endOf(object)?.namespace);
}
