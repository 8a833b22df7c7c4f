import { KindLore, SecretSlot } from './lore';

// What most providers have in common. It is true of the built-in ones, and is all that we know of any other.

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
/** The parameters that say where a resource is, in a cloud or in a database server. */
export const PLACE_PARAMETERS: readonly string[] = [...CLOUD_PLACE_PARAMETERS, 'database', 'schema'];

/** The location parameters whose values a child always shares with its parent. */
export const OWNER_PARAMETERS: readonly string[] = ['project', 'resourceGroupName'];

const GUARD_PARAMETER = new RegExp(
  '^(enable)?(deletion|delete|termination)Protection(Enabled|State)?$' +
    '|^(disableApiTermination|enableDropProtection|deletionPolicy)$',
  'i',
);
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
  // In a template, the setting protects what is launched from it, not the template itself.
  return GUARD_PARAMETER.test(parameter) && GUARDING_VALUES.includes(value) && !kind.endsWith('Template');
}

/** What we assume of these kinds in a provider that is not built in. Their children are in the same API group. */
export const CONVENTIONAL_KINDS: Readonly<Record<string, KindLore>> = {
  Bucket: { dataIn: ['Object', 'BucketObject'], deleteSettings: { forceDestroy: { wipes: [true], default: false } } },
};
