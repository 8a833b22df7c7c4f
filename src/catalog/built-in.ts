import { join } from 'path';
import { GroupKind, PlainFacts } from './facts';
import { providerOf } from './groups';
import { ProviderLore } from './lore/lore';
import { memoized } from './memoized';
import { PACKAGE_ROOT } from './package-root';
import { BUILT_IN_PROVIDERS } from './providers';
import { groupsIn, readGroupLines } from './stored/group-lines';
import { restoreFacts, StoredFacts } from './stored-facts';

/** Where a provider's facts are: one line per kind, `[group, kind, facts]`, sorted. */
export function dataFileOf(provider: ProviderLore): string {
  return join(PACKAGE_ROOT, 'data', `${provider.name}.jsonl`);
}

const kindsOf = memoized((group: string): ReadonlyMap<string, StoredFacts> => {
  const provider = providerOf(group);
  return provider ? readGroupLines<StoredFacts>(dataFileOf(provider), group) : new Map();
});

/** The built-in facts of a kind. */
export function builtInFacts(kind: GroupKind): PlainFacts | undefined {
  const stored = kindsOf(kind.group).get(kind.kind);
  return stored && restoreFacts(kind, stored);
}

export function isBuiltIn({ group, kind }: GroupKind): boolean {
  return kindsOf(group).has(kind);
}

/** The kinds of a group that we have built-in facts for. */
export function builtInKinds(group: string): string[] {
  return [...kindsOf(group).keys()];
}

/** Every group that we have built-in facts for. */
export function builtInGroups(): string[] {
  return BUILT_IN_PROVIDERS.flatMap((provider) => groupsIn(dataFileOf(provider)));
}
