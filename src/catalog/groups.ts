import { GroupKind } from './facts';
import { ConfigLore, ProviderLore } from './lore/lore';
import { memoized } from './memoized';
import { BUILT_IN_PROVIDERS } from './providers';

/** The two API generations: namespaced kinds have `.m.` in their group, legacy ones are cluster-scoped. */
export type Generation = 'namespaced' | 'legacy';

/** Splits `group/version`. The core group is the empty string. */
export const splitApiVersion = memoized((apiVersion: string): { readonly group: string; readonly version: string } => {
  const slash = apiVersion.lastIndexOf('/');
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
});

/** The generation of a provider's API group. */
export function generationOf(group: string): Generation {
  return group.includes('.m.') ? 'namespaced' : 'legacy';
}

/** The group without `.m`. A kind has the same result in both API generations. */
export function legacyGroupOf(group: string): string {
  return group.replace('.m.', '.');
}

/** The namespaced group that corresponds to a built-in provider's legacy group. */
export function namespacedGroupOf(legacyGroup: string): string {
  return legacyGroup.replace(/\.(\w+\.io)$/, '.m.$1');
}

const typesIn = memoized((group: string) => memoized((kind: string) => `${legacyGroupOf(group)}/${kind}`));

/** Group and kind, the same in both generations: `s3.aws.upbound.io/Bucket`. */
export function typeOf({ group, kind }: GroupKind): string {
  return typesIn(group)(kind);
}

/** Whether Kubernetes itself, or one of its own projects, serves the group. */
export function isKubernetesGroup(group: string): boolean {
  return !group.includes('.') || group.endsWith('.k8s.io');
}

/** The domains that many providers share. A provider under one follows Crossplane's conventions, such as `.m.`. */
export const PROVIDER_DOMAINS: readonly string[] = ['crossplane.io', 'upbound.io'];

/** Whether the group is below one of the domains that providers share. */
export function isUnderProviderDomain(group: string): boolean {
  return PROVIDER_DOMAINS.some((domain) => group.endsWith(`.${domain}`));
}

/** Whether the group is one of those domains itself, in either generation. */
export function isProviderDomain(group: string): boolean {
  return PROVIDER_DOMAINS.includes(group.replace(/^m\./, ''));
}

/** The built-in provider that serves a group of resources or of configs. */
export const providerOf = memoized((group: string): ProviderLore | undefined => {
  const dotted = `.${legacyGroupOf(group)}`;
  return BUILT_IN_PROVIDERS.find(({ rootGroup }) => dotted.endsWith(`.${rootGroup}`));
});

/** What we know of the configs of this group, if a built-in provider keeps its configs there. */
export function configLoreOf(group: string): ConfigLore | undefined {
  return providerOf(group)?.configs.find((config) => config.group === legacyGroupOf(group));
}

/**
 * The groups that may hold the configs of a resource group, in its own generation. Providers keep their configs in
 * the resource's group (`helm.m.crossplane.io`) or one label up (`aws.m.upbound.io` for `s3.aws.m.upbound.io`).
 * There is one candidate for a provider we know, and usually two for any other.
 */
export const configGroupCandidates = memoized(readCandidates);

function readCandidates(resourceGroup: string): readonly string[] {
  const parent = resourceGroup.slice(resourceGroup.indexOf('.') + 1);
  const candidates = legacyGroupOf(resourceGroup).split('.').length > 3 ? [parent, resourceGroup] : [resourceGroup];
  const known = candidates.find(isKnownConfigGroup);
  if (known) {
    return [known];
  }
  // A provider with a domain of its own keeps its configs at the top: `example.io` for `compute.example.io`.
  const hasOwnDomain = candidates.length === 1 && parent.includes('.') && !isProviderDomain(parent);
  return hasOwnDomain ? [resourceGroup, parent] : candidates;
}

/** Whether we know this config group's provider, and so where it keeps its configs. */
export function isKnownConfigGroup(group: string): boolean {
  return configLoreOf(group) !== undefined;
}

/** Whether a config of this group can serve a resource of that group: same provider and same generation. */
export function configServes(configGroup: string, resourceGroup: string): boolean {
  return configGroupCandidates(resourceGroup).includes(configGroup);
}

/** The name of the upjet family, such as `aws`, that a resource or config group belongs to. */
export function cloudOf(group: string): string | undefined {
  const provider = providerOf(group);
  return provider?.family ? provider.name : undefined;
}
