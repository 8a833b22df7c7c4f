import {
  configGroupCandidates,
  generationOf,
  isKnownConfigGroup,
  isUnderProviderDomain,
  namespacedGroupOf,
  providerOf,
  splitApiVersion,
} from '../catalog/groups';
import { BUILT_IN_PROVIDERS as PROVIDERS } from '../catalog/providers';

/** The API group in which a provider keeps its configs and their usages. */
export interface ConfigGroup {
  readonly group: string;
  /** A policy names its parameter kind with a version, and does nothing if that version is not served. */
  readonly version: string;
  /** Whether its resources may live in namespaces. */
  readonly namespaced: boolean;
}

/** The short names of the providers that we know. */
export const BUILT_IN_PROVIDERS: readonly string[] = PROVIDERS.map(({ name }) => name).sort();

/** Both generations of a built-in provider; nothing for any other name. */
export function groupsOfBuiltIn(name: string): ConfigGroup[] {
  return (PROVIDERS.find((provider) => provider.name === name)?.configs ?? []).flatMap(({ group, version }) => [
    { group, version, namespaced: false },
    { group: namespacedGroupOf(group), version, namespaced: true },
  ]);
}

const BUILT_IN_GROUPS = BUILT_IN_PROVIDERS.flatMap(groupsOfBuiltIn);

export function builtInGroup(group: string): ConfigGroup | undefined {
  return BUILT_IN_GROUPS.find((each) => each.group === group);
}

/**
 * The group of a config with this apiVersion. Returns undefined for text that is not a valid apiVersion, because the
 * text is written into object names and into CEL.
 */
export function groupOfConfig(apiVersion: string, namespaced: boolean): ConfigGroup | undefined {
  if (!/^[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)+\/v\d+((alpha|beta)\d+)?$/.test(apiVersion)) {
    return undefined;
  }
  const { group, version } = splitApiVersion(apiVersion);
  return builtInGroup(group) ?? { group, version, namespaced: namespaced || generationOf(group) === 'namespaced' };
}

/** The groups that an entry of `providers` stands for, or why it would guard nothing. */
export function groupsNamedBy(entry: string): ConfigGroup[] | string {
  if (BUILT_IN_PROVIDERS.includes(entry)) {
    return groupsOfBuiltIn(entry);
  }
  // A provider with a domain of its own may have namespaced kinds without `.m.` in its API group.
  const named = typeof entry === 'string' && groupOfConfig(entry, !isUnderProviderDomain(splitApiVersion(entry).group));
  if (!named) {
    return (
      `write one of ${BUILT_IN_PROVIDERS.join(', ')}, ` +
      'or the apiVersion of the provider\'s ProviderConfig, such as "vault.m.upbound.io/v1beta1"'
    );
  }
  const [configGroup] = configGroupCandidates(named.group);
  if (configGroup === named.group || !isKnownConfigGroup(configGroup)) {
    return [named];
  }
  return `that is a group of resources, not of configs, so write "${providerOf(configGroup)?.name}"`;
}
