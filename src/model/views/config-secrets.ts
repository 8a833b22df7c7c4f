import { SECRET_FREE_SOURCES, SECRET_SLOTS, secretLookupOf } from '../../catalog/lore/credentials';
import { FieldPath, Fields, textOf, valueAt } from '../manifest';
import { ModelObject } from '../model-object';

const KNOWN_PATHS: ReadonlySet<string> = new Set(SECRET_SLOTS.map(({ path }) => path.join('.')));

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
  /** Whether it is named in one of the places that the credentials guard looks at. */
  readonly inKnownPlace: boolean;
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
      inKnownPlace: KNOWN_PATHS.has(path.filter((step) => typeof step === 'string').join('.')),
    });
  };
  for (const { path, bySource } of SECRET_SLOTS) {
    add(
      path,
      valueAt(config.spec, ...path),
      bySource ? valueAt(config.spec, ...path.slice(0, -1), 'source') : undefined,
    );
  }
  // A provider that we do not know may name a Secret anywhere, as provider-keycloak and provider-terraform do.
  const pending: [Fields | readonly unknown[], FieldPath][] = [[config.spec, []]];
  for (const [parent, parentPath] of pending) {
    for (const [field, value] of Array.isArray(parent) ? parent.entries() : Object.entries(parent)) {
      const path = [...parentPath, field];
      if (!/(^s|S)ecretRef$/.test(String(field))) {
        if (typeof value === 'object' && value !== null) {
          pending.push([value, path]);
        }
      } else if (!KNOWN_PATHS.has(path.join('.'))) {
        add(path, value, field === 'secretRef' ? valueAt(parent, 'source') : undefined);
      }
    }
  }
  return secrets;
}
