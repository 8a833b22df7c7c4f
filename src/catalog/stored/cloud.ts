import { join } from 'path';
import { readGroupLines } from './group-lines';
import { GroupKind } from '../facts';
import { legacyGroupOf } from '../groups';
import { CloudLore } from '../lore/cloud-lore';
import { ProviderLore } from '../lore/lore';
import { PACKAGE_ROOT } from '../package-root';

/** Where the cloud lore of an upjet family is. Its lines name legacy groups, and serve both generations. */
export function cloudFileOf(family: ProviderLore): string {
  return join(PACKAGE_ROOT, 'data', 'cloud', `${family.name}.jsonl`);
}

const kindsByGroup = new Map<string, ReadonlyMap<string, CloudLore>>();

/** What data/cloud says of a kind. Ask `loreOf` instead, which adds the provider's corrections. */
export function storedCloudLore(provider: ProviderLore, { group, kind }: GroupKind): CloudLore | undefined {
  if (!provider.family) {
    return undefined;
  }
  const legacyGroup = legacyGroupOf(group);
  let kinds = kindsByGroup.get(legacyGroup);
  if (!kinds) {
    kindsByGroup.set(legacyGroup, (kinds = readGroupLines(cloudFileOf(provider), legacyGroup)));
  }
  return kinds.get(kind);
}
