import { secretLookupOf } from '../../catalog/credentials';
import { providerOf } from '../../catalog/groups';
import type { SecretLookup } from '../../catalog/lore';
import type { Path } from '../render';

/** Where a namespaced config's provider looks for a Secret. `path` leads from the top of the manifest to the reference. */
export function secretLookup(configGroup: string, path: Path): SecretLookup {
  return secretLookupOf(configGroup, path.slice(1));
}

/** Whether this provider's resources live inside another resource: a cluster or a database server. */
export function isHostedGroup(configGroup: string): boolean {
  return providerOf(configGroup)?.hostedIn !== undefined;
}
