import { CONVENTIONAL_KINDS } from './conventions';
import { GroupKind } from './facts';
import { legacyGroupOf, providerOf } from './groups';
import { KindLore, ProviderLore } from './lore';

const loreByGroup = new Map<string, Map<string, KindLore>>();

/** What we know of a kind, in either generation, that its CRD does not say. Empty if nothing. */
export function loreOf({ group, kind }: GroupKind): KindLore {
  let loreByKind = loreByGroup.get(group);
  if (!loreByKind) {
    loreByGroup.set(group, (loreByKind = new Map()));
  }
  let lore = loreByKind.get(kind);
  if (!lore) {
    loreByKind.set(kind, (lore = readLore({ group, kind })));
  }
  return lore;
}

/** Whether the parent's data is in children of this kind. */
export function holdsDataOf(child: GroupKind, parent: GroupKind): boolean {
  const kinds = loreOf(parent).dataIn ?? [];
  const provider = providerOf(parent.group);
  if (!provider) {
    return legacyGroupOf(child.group) === legacyGroupOf(parent.group) && kinds.includes(child.kind);
  }
  return providerOf(child.group) === provider && kinds.includes(keyIn(provider, child));
}

function readLore(kind: GroupKind): KindLore {
  const provider = providerOf(kind.group);
  if (!provider) {
    return Object.hasOwn(CONVENTIONAL_KINDS, kind.kind) ? CONVENTIONAL_KINDS[kind.kind] : {};
  }
  const key = keyIn(provider, kind);
  const own = Object.hasOwn(provider.kinds, key) ? provider.kinds[key] : {};
  return (provider.kindPatterns ?? [])
    .filter(([pattern]) => pattern.test(key))
    .reduce(
      (lore, [, shared]) => ({
        ...shared,
        ...lore,
        immutable: [...(lore.immutable ?? []), ...(shared.immutable ?? [])],
      }),
      own,
    );
}

/** The key of a kind in its provider's `kinds`. */
export function keyIn({ rootGroup }: ProviderLore, { group, kind }: GroupKind): string {
  const service = legacyGroupOf(group).slice(0, -rootGroup.length - 1);
  return service ? `${service}/${kind}` : kind;
}
