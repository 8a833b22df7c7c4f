import { COMMON_SECRET_FREE_SOURCES, COMMON_SECRET_SLOTS, COMMON_SOURCE_NEEDS } from './conventions';
import { providerOf } from '../groups';
import { AccountField, SecretLookup, SecretSlot } from './lore';
import { BUILT_IN_PROVIDERS } from '../../catalog/providers';

// Providers copy their configs' fields from one another. So these lists combine all the built-in providers, and are
// applied to the configs of any provider.

const ALL_SLOTS = [...COMMON_SECRET_SLOTS, ...BUILT_IN_PROVIDERS.flatMap(({ secretSlots }) => secretSlots ?? [])];

/** Every field in which a config can name a Secret, sorted by top-level field and then by depth. */
export const SECRET_SLOTS: readonly SecretSlot[] = [
  ...new Map(ALL_SLOTS.map((slot) => [slot.path.join('.'), slot])).values(),
].sort(({ path: left }, { path: right }) =>
  left[0] === right[0] ? left.length - right.length : left[0] < right[0] ? -1 : 1,
);

/** Every value of `spec.credentials.source`. */
export const ALL_SOURCES: readonly string[] = BUILT_IN_PROVIDERS.flatMap(({ configs }) =>
  configs.flatMap(({ sources }) => sources),
);

/** Sources that never read the `secretRef` beside them. */
export const SECRET_FREE_SOURCES: readonly string[] = [
  ...new Set([
    ...COMMON_SECRET_FREE_SOURCES,
    ...BUILT_IN_PROVIDERS.flatMap(({ secretFreeSources }) => secretFreeSources ?? []),
  ]),
];

/** The fields in which a config can state its cloud account, the most reliable first. */
export const ACCOUNT_FIELDS: readonly AccountField[] = BUILT_IN_PROVIDERS.flatMap(
  ({ accountFields }) => accountFields ?? [],
);

/** The fields that send a config's requests to another cloud altogether. */
export const ENDPOINT_FIELDS: readonly string[] = BUILT_IN_PROVIDERS.flatMap(
  ({ endpointField }) => endpointField ?? [],
);

/** Where a namespaced config of this group looks for the Secret in this slot. The path starts below `spec`. */
export function secretLookupOf(configGroup: string, slotPath: readonly (string | number)[]): SecretLookup {
  return (slotPath[0] === 'credentials' && providerOf(configGroup)?.credentialsLookup) || 'written';
}

/**
 * The fields that a credentials source requires. One that starts with a dot is a sibling of `source`. Any other is
 * directly under `spec`.
 */
export function fieldsNeededBy(configGroup: string, source: string): readonly string[] {
  const needs = { ...COMMON_SOURCE_NEEDS, ...providerOf(configGroup)?.sourceNeeds };
  return Object.hasOwn(needs, source) ? needs[source] : [];
}
