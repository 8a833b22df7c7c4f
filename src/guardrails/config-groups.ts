import {
  configGroupCandidates,
  generationOf,
  isKnownConfigGroup,
  legacyGroupOf,
  splitApiVersion,
} from '../catalog/groups';

/** The API group in which a provider keeps its configs and their usages. */
export interface ConfigGroup {
  readonly group: string;
  /** A policy names its parameter kind with a version, and does nothing if that version is not served. */
  readonly version: string;
  /** Whether its resources may live in namespaces. */
  readonly namespaced: boolean;
}

/** The providers we know, by short name, with the apiVersions of their legacy configs. */
const BUILT_IN: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    aws: ['aws.upbound.io/v1beta1'],
    azure: ['azure.upbound.io/v1beta1'],
    gcp: ['gcp.upbound.io/v1beta1'],
    helm: ['helm.crossplane.io/v1beta1'],
    kubernetes: ['kubernetes.crossplane.io/v1alpha1'],
    sql: [
      'mssql.sql.crossplane.io/v1alpha1',
      'mysql.sql.crossplane.io/v1alpha1',
      'postgresql.sql.crossplane.io/v1alpha1',
    ],
  }),
);

export const BUILT_IN_PROVIDERS: readonly string[] = [...BUILT_IN.keys()];

/** Both generations of a built-in provider; nothing for any other name. */
export function groupsOfBuiltIn(name: string): ConfigGroup[] {
  return (BUILT_IN.get(name) ?? []).map(splitApiVersion).flatMap(({ group, version }) => [
    { group, version, namespaced: false },
    { group: group.replace(/\.(\w+\.io)$/, '.m.$1'), version, namespaced: true },
  ]);
}

const BUILT_IN_GROUPS = BUILT_IN_PROVIDERS.flatMap(groupsOfBuiltIn);

export function builtInGroup(group: string): ConfigGroup | undefined {
  return BUILT_IN_GROUPS.find((each) => each.group === group);
}

/** The group of a config with this apiVersion. Undefined if it is no apiVersion: its text goes into names and into CEL. */
export function groupOfConfig(apiVersion: string, namespaced: boolean): ConfigGroup | undefined {
  if (!/^[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)+\/v\d+((alpha|beta)\d+)?$/.test(apiVersion)) {
    return undefined;
  }
  const { group, version } = splitApiVersion(apiVersion);
  return builtInGroup(group) ?? { group, version, namespaced: namespaced || generationOf(group) === 'namespaced' };
}

/** The groups that an entry of `providers` stands for, or why it would guard nothing. */
export function groupsNamedBy(entry: string): ConfigGroup[] | string {
  if (BUILT_IN.has(entry)) {
    return groupsOfBuiltIn(entry);
  }
  // Outside these two domains a provider may be namespaced without the `.m.` mark.
  const named = typeof entry === 'string' && groupOfConfig(entry, !/\.(crossplane|upbound)\.io\//.test(entry));
  if (!named) {
    return `write one of ${BUILT_IN_PROVIDERS.join(', ')}, or the apiVersion of the provider's ProviderConfig, such as "vault.m.upbound.io/v1beta1"`;
  }
  const [configGroup] = configGroupCandidates(named.group);
  if (configGroup === named.group || !isKnownConfigGroup(configGroup)) {
    return [named];
  }
  const name = BUILT_IN_PROVIDERS.find((each) =>
    groupsOfBuiltIn(each).some(({ group }) => group === legacyGroupOf(configGroup)),
  );
  return `that is a group of resources, not of configs, so write "${name}"`;
}
