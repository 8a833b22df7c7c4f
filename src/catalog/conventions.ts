import { KindLore, SecretSlot } from './lore';

// What most providers have in common. It holds for the built-in ones, and is all that we know of any other.

export const COMMON_SECRET_SLOTS: readonly SecretSlot[] = [{ path: ['credentials', 'secretRef'], bySource: true }];

/** The credentials sources of crossplane-runtime. */
export const COMMON_SOURCES: readonly string[] = ['None', 'Secret', 'InjectedIdentity', 'Environment', 'Filesystem'];
export const COMMON_SECRET_FREE_SOURCES: readonly string[] = COMMON_SOURCES.filter((source) => source !== 'Secret');
export const COMMON_SOURCE_NEEDS: Readonly<Record<string, readonly string[]>> = {
  Secret: ['.secretRef'],
  Environment: ['.env'],
  Filesystem: ['.fs'],
};

/** The parameters that say where in a cloud a resource lives. */
export const CLOUD_PLACE_PARAMETERS: readonly string[] = ['region', 'location', 'zone', 'project', 'resourceGroupName'];
/** The parameters that say where a resource lives, be it in a cloud or in a database server. */
export const PLACE_PARAMETERS: readonly string[] = [...CLOUD_PLACE_PARAMETERS, 'database', 'schema'];

/** The place parameters that a child always shares with its parent. */
export const OWNER_PARAMETERS: readonly string[] = ['project', 'resourceGroupName'];

const GUARD_PARAMETER =
  /^(enable)?(deletion|delete|termination)Protection(Enabled|State)?$|^(disableApiTermination|enableDropProtection|deletionPolicy)$/i;
const GUARDING_VALUES: readonly unknown[] = [
  true,
  'ACTIVE',
  'ENABLED',
  'DELETE_PROTECTION_ENABLED',
  'PROTECTED',
  'PREVENT',
];

/** Whether this parameter, with this value, makes the cloud refuse to delete a resource of this kind. */
export function isDeleteGuard(kind: string, parameter: string, value: unknown): boolean {
  // A template's setting is for what is launched from it.
  return GUARD_PARAMETER.test(parameter) && GUARDING_VALUES.includes(value) && !kind.endsWith('Template');
}

/** Lore for the kinds of a provider that is not built in, by kind alone. A child is of its parent's own group. */
export const CONVENTIONAL_KINDS: Readonly<Record<string, KindLore>> = {
  Bucket: { dataIn: ['Object', 'BucketObject'], emptiedBy: 'forceDestroy' },
};
