import { FieldPath, Fields, isFields, textOf, valueAt } from './manifest';
import { ModelObject } from './model-object';
import { SECRET_FREE_SOURCES, SECRET_SLOTS, secretLookupOf } from '../catalog/credentials';

/** Whether a namespaced config of this group ignores the namespace written in this slot and reads from its own. */
export function readsOwnNamespace(configGroup: string, slotPath: FieldPath): boolean {
  return secretLookupOf(configGroup, slotPath) !== 'written';
}

/** A Secret that a config reads. */
export interface ConfigSecret {
  /** From the top of the manifest. */
  readonly path: FieldPath;
  readonly name: string;
  readonly key?: string;
  /** Where the provider looks. */
  readonly namespace?: string;
  readonly writtenNamespace?: string;
}

/** The Secrets that the provider reads for this config. */
export function secretsOfConfig(config: ModelObject): ConfigSecret[] {
  const secrets: ConfigSecret[] = [];
  const add = (path: FieldPath, reference: unknown, source: unknown): void => {
    const name = textOf(valueAt(reference, 'name'));
    if (!name || SECRET_FREE_SOURCES.includes(source as string)) {
      return;
    }
    const writtenNamespace = textOf((reference as Fields).namespace);
    const namespace =
      config.namespaced && readsOwnNamespace(config.group, path)
        ? config.namespace
        : (writtenNamespace ?? config.namespace);
    secrets.push({
      path: ['spec', ...path],
      name,
      key: textOf((reference as Fields).key),
      namespace,
      writtenNamespace,
    });
  };
  for (const { path, bySource } of SECRET_SLOTS) {
    add(
      path,
      valueAt(config.spec, ...path),
      bySource ? valueAt(config.spec, ...path.slice(0, -1), 'source') : undefined,
    );
  }
  // Providers that we do not know, such as provider-keycloak, may name a Secret right under `spec`.
  for (const field in config.spec) {
    if (/(^s|S)ecretRef$/.test(field)) {
      add([field], config.spec[field], undefined);
    }
  }
  // provider-terraform and its kin take a list of credentials.
  if (Array.isArray(config.spec.credentials)) {
    config.spec.credentials.forEach((entry: unknown, index) => {
      if (isFields(entry)) {
        add(['credentials', index, 'secretRef'], entry.secretRef, entry.source);
      }
    });
  }
  return secrets;
}
