import { CONVENTIONAL_KINDS } from './conventions';
import { GroupKind, groupKindKey, KindFacts } from '../facts';
import { legacyGroupOf, providerOf } from '../groups';
import { KindLore, ProviderLore } from './lore';
import { storedCloudLore } from '../stored/cloud';

/** A kind, or an object of it. All objects of a kind share one `facts`, which is a cheaper cache key than a string. */
type OfKind = GroupKind & { readonly facts?: KindFacts };

const loreByFacts = new WeakMap<KindFacts, KindLore>();
const loreByKey = new Map<string, KindLore>();

/** What we know of a kind, in either generation, that its CRD does not say. Empty if nothing. */
export function loreOf(kind: OfKind): KindLore {
  const { facts } = kind;
  let lore = facts ? loreByFacts.get(facts) : loreByKey.get(groupKindKey(kind));
  if (!lore) {
    lore = readLore(kind);
    if (facts) {
      loreByFacts.set(facts, lore);
    } else {
      loreByKey.set(groupKindKey(kind), lore);
    }
  }
  return lore;
}

/** Whether the parent's data is in children of this kind. */
export function holdsDataOf(child: GroupKind, parent: OfKind): boolean {
  const kinds = loreOf(parent).dataIn ?? [];
  const provider = providerOf(parent.group);
  if (!provider) {
    return legacyGroupOf(child.group) === legacyGroupOf(parent.group) && kinds.includes(child.kind);
  }
  return providerOf(child.group) === provider && kinds.includes(keyIn(provider, child));
}

/** The kinds, without their groups, of the children that store a parent's data. */
export function kindsWithDataOf({ dataIn = [] }: KindLore): string[] {
  return dataIn.map((key) => key.slice(key.indexOf('/') + 1));
}

function readLore(kind: GroupKind): KindLore {
  const provider = providerOf(kind.group);
  if (!provider) {
    return Object.hasOwn(CONVENTIONAL_KINDS, kind.kind) ? CONVENTIONAL_KINDS[kind.kind] : {};
  }
  const key = keyIn(provider, kind);
  const own = Object.hasOwn(provider.kinds, key) ? provider.kinds[key] : {};
  const shared = (provider.kindPatterns ?? []).filter(([pattern]) => pattern.test(key)).map(([, lore]) => lore);
  return [storedCloudLore(provider, kind) ?? {}, ...shared, own].reduce(overlay);
}

function overlay(base: KindLore, added: KindLore): KindLore {
  return {
    ...base,
    ...added,
    ...(added.replaceOnly && { replaceOnly: { ...base.replaceOnly, ...added.replaceOnly } }),
    ...(added.deleteSettings && { deleteSettings: { ...base.deleteSettings, ...added.deleteSettings } }),
    ...(added.rivals && { rivals: [...(base.rivals ?? []), ...added.rivals] }),
  };
}

/** The group and kind for a key of a provider's `kinds`, such as `s3/Bucket`. The group is the legacy one. */
export function kindAt({ rootGroup }: ProviderLore, key: string): GroupKind {
  const [kind, service] = key.split('/').reverse();
  return { group: service ? `${service}.${rootGroup}` : rootGroup, kind };
}

/** The key of a kind in its provider's `kinds`. */
export function keyIn({ rootGroup }: ProviderLore, { group, kind }: GroupKind): string {
  const service = legacyGroupOf(group).slice(0, -rootGroup.length - 1);
  return service ? `${service}/${kind}` : kind;
}
