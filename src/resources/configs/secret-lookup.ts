import { legacyGroupOf } from '../../catalog/groups';
import { readsOwnNamespace } from '../../model/config-secrets';
import type { Path } from '../render';

/**
 * Where a namespaced config's provider looks for a Secret. `local`: the field has no namespace. `replaced`: the schema
 * demands one, but the provider uses the config's. `written`: it uses the one written.
 */
export type SecretLookup = 'local' | 'replaced' | 'written';

/** `path` leads from the top of the config's manifest to the reference. */
export function secretLookup(configGroup: string, path: Path): SecretLookup {
  if (!readsOwnNamespace(configGroup, path.slice(1))) {
    return 'written';
  }
  return isSqlGroup(configGroup) ? 'local' : 'replaced';
}

/** Whether this provider's resources live inside another resource: a cluster or a database server. */
export function isHostedGroup(configGroup: string): boolean {
  return (
    isSqlGroup(configGroup) || ['helm.crossplane.io', 'kubernetes.crossplane.io'].includes(legacyGroupOf(configGroup))
  );
}

function isSqlGroup(group: string): boolean {
  return legacyGroupOf(group).endsWith('.sql.crossplane.io');
}
