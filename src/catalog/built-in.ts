import { join } from 'path';
import { GroupKind, PlainFacts } from './facts';
import { providerOf } from './groups';
import { ProviderLore } from './lore/lore';
import { PACKAGE_ROOT } from './package-root';
import { BUILT_IN_PROVIDERS } from './providers';
import { groupsIn, readGroupLines } from './stored/group-lines';
import { restoreFacts, StoredFacts } from './stored-facts';

/** Where a provider's facts are: one line per kind, `[group, kind, facts]`, sorted. */
export function dataFileOf(provider: ProviderLore): string {
  return join(PACKAGE_ROOT, 'data', `${provider.name}.jsonl`);
}

const kindsByGroup = new Map<string, ReadonlyMap<string, StoredFacts>>();

/** The built-in facts of a kind. */
export function builtInFacts(kind: GroupKind): PlainFacts | undefined {
  const stored = kindsOf(kind.group).get(kind.kind);
  return stored && restoreFacts(kind, stored);
}

/** The kinds of a group that we have built-in facts for. */
export function builtInKinds(group: string): string[] {
  return [...kindsOf(group).keys()];
}

/** Every group that we have built-in facts for. */
export function builtInGroups(): string[] {
  return BUILT_IN_PROVIDERS.flatMap((provider) => groupsIn(dataFileOf(provider)));
}

function kindsOf(group: string): ReadonlyMap<string, StoredFacts> {
  let kinds = kindsByGroup.get(group);
  if (!kinds) {
    const provider = providerOf(group);
    kinds = provider ? readGroupLines<StoredFacts>(dataFileOf(provider), group) : new Map();
    kindsByGroup.set(group, kinds);
  }
  return kinds;
}
