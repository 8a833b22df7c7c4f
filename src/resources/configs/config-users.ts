import { ApiObject } from 'cdk8s';
import type { ProviderConfig } from './provider-config';
import { isSameProvider } from './provider-config-reference';
import { fieldsOf, type Manifest } from '../../model/manifest';
import { Model } from '../../model/model';
import { composerOf } from '../composing';
import type { ManagedResource } from '../managed/managed-resource';
import { REFERABLE } from '../managed/references';
import { textOf } from '../usages/usage-ends';

/** The objects of the app that the model says use this config, in the order of the tree. */
export function usersOfConfig(config: ProviderConfig): ApiObject[] {
  const candidates = (composerOf(config)?.scope ?? config.node.root).node
    .findAll()
    .filter((each): each is ApiObject => ApiObject.isApiObject(each) && isSameProvider(config.apiGroup, each.apiGroup));
  const manifests = candidates.map((object) => (object === config ? identityOf(object) : outlineOf(object)));
  const model = new Model(manifests.map((manifest) => ({ manifest, origin: {} })));
  const own = manifests[candidates.indexOf(config)];
  const node = model.objects.find(({ manifest }) => manifest === own);
  const users = new Set(node ? model.usersOf(node).map(({ object }) => object.manifest) : []);
  return candidates.filter((_, position) => users.has(manifests[position]));
}

function identityOf({ apiVersion, kind, name, metadata }: ApiObject): Manifest {
  return { apiVersion, kind, metadata: { name: textOf(name), namespace: metadata.namespace } };
}

/** Our own resources are not rendered unless they are patched, so that a `Lazy` value in one can ask for the users. */
function outlineOf(object: ApiObject): Manifest {
  const resource = REFERABLE in object ? (object as unknown as ManagedResource) : undefined;
  if (!resource || resource._isPatched) {
    const manifest: Manifest = object.toJson();
    // Within a provider's own groups, whatever names a config uses it, even if its kind has no `forProvider`.
    const spec = fieldsOf(manifest.spec);
    return spec.providerConfigRef ? { ...manifest, spec: { forProvider: {}, ...spec } } : manifest;
  }
  const { providerConfig: config, namespaced } = resource;
  const providerConfigRef = config && { name: textOf(config.name), kind: namespaced ? config.kind : undefined };
  return { ...identityOf(object), spec: { forProvider: {}, providerConfigRef } };
}
