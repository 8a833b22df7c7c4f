import { configServes, generationOf, isKnownConfigGroup, legacyGroupOf, splitApiVersion } from '../../catalog/groups';
import { oneLineError } from '../../synth/mistake';
import { checkReferencedName, namespacesDiffer } from '../names';

/** Which resources can use a provider config. This decides the config's kind and API group. */
export enum ProviderConfigScope {
  /** A `ProviderConfig` for namespaced resources in its own namespace. */
  NAMESPACED = 'Namespaced',
  /** A `ClusterProviderConfig` for namespaced resources in any namespace. */
  CLUSTER = 'Cluster',
  /** A cluster-scoped `ProviderConfig` for legacy, cluster-scoped resources. */
  LEGACY = 'Legacy',
}

// `| undefined` lets our own classes, whose namespace is a getter, pass under exactOptionalPropertyTypes.
/** A provider config, defined in this app or elsewhere. */
export interface IProviderConfig {
  /** Its API group and version. */
  readonly apiVersion: string;
  /** Its API group. */
  readonly apiGroup: string;
  /** `ProviderConfig` or `ClusterProviderConfig`. */
  readonly kind: string;
  /** Its `metadata.name`. */
  readonly name: string;
  /** Which resources can use it. */
  readonly scope: ProviderConfigScope;
  /**
   * Its namespace.
   * @default - it is cluster-scoped, or is in the namespace of whichever resource uses it
   */
  readonly namespace?: string | undefined;
}

/** Options of a provider config that is defined elsewhere. */
export interface ProviderConfigReferenceOptions {
  /**
   * Which resources can use it.
   *
   * @default - `NAMESPACED`, or `LEGACY` if an `apiVersion` without `.m.` is given
   */
  readonly scope?: ProviderConfigScope;

  /**
   * Its namespace, if it is namespaced.
   * @default - the namespace of whichever resource uses it
   */
  readonly namespace?: string;
}

/** Identifies a provider config that is defined elsewhere. */
export interface ProviderConfigAttributes extends ProviderConfigReferenceOptions {
  /** Its API group and version, such as `aws.m.upbound.io/v1beta1`. */
  readonly apiVersion: string;
  /** Its `metadata.name`. */
  readonly name: string;
}

export function configKindOf(scope: ProviderConfigScope): string {
  return scope === ProviderConfigScope.CLUSTER ? 'ClusterProviderConfig' : 'ProviderConfig';
}

export function defaultScopeOf(group: string): ProviderConfigScope {
  return generationOf(group) === 'legacy' ? ProviderConfigScope.LEGACY : ProviderConfigScope.NAMESPACED;
}

/**
 * Explains why this API group has no config of this scope, or returns undefined if it has one. An unknown provider may
 * have namespaced kinds without `.m.` in its group.
 */
export function scopeProblem(group: string, scope: ProviderConfigScope): string | undefined {
  if (!Object.values(ProviderConfigScope).includes(scope)) {
    return `the scope is "${scope}": use ProviderConfigScope.NAMESPACED, CLUSTER or LEGACY`;
  }
  const isLegacyGroup = generationOf(group) === 'legacy';
  if (isLegacyGroup === (scope === ProviderConfigScope.LEGACY) || (isLegacyGroup && !isKnownConfigGroup(group))) {
    return undefined;
  }
  const fix = `use a group ${isLegacyGroup ? 'with' : 'without'} ".m.", or another scope`;
  return `${group} has no config of scope ${scope.toUpperCase()}: ${fix}`;
}

export function referToConfig(attributes: ProviderConfigAttributes): IProviderConfig {
  const { apiVersion, name, namespace } = attributes;
  const apiGroup = splitApiVersion(apiVersion).group;
  const scope = attributes.scope ?? defaultScopeOf(apiGroup);
  const kind = configKindOf(scope);
  checkReferencedName(kind, name, namespace);
  const namespaced = scope === ProviderConfigScope.NAMESPACED;
  const problem =
    scopeProblem(apiGroup, scope) ??
    (!namespaced && namespace !== undefined && 'it is cluster-scoped: drop the namespace');
  if (problem) {
    throw oneLineError(`cannot refer to ${kind} "${name}": ${problem}`);
  }
  const config = { apiVersion, apiGroup, kind, name, scope, namespace, namespaced };
  return config;
}

/** The resource side of a config reference. */
export interface ConfigUser {
  readonly apiGroup: string;
  readonly namespaced: boolean;
  readonly namespace?: string;
}

const sameProviderCache = new Map<string, Map<string, boolean>>();

/**
 * Whether the two API groups belong to the same provider, in either API generation. The answer is cached, because this
 * is asked for every resource at every render.
 */
export function isSameProvider(configGroup: string, resourceGroup: string): boolean {
  let answers = sameProviderCache.get(configGroup);
  if (!answers) {
    sameProviderCache.set(configGroup, (answers = new Map()));
  }
  let answer = answers.get(resourceGroup);
  if (answer === undefined) {
    const [config, resource] = [legacyGroupOf(configGroup), legacyGroupOf(resourceGroup)];
    answer = configServes(config, resource) || (!isKnownConfigGroup(config) && resource.endsWith(`.${config}`));
    answers.set(resourceGroup, answer);
  }
  return answer;
}

/** Whether the config is of the resource's provider and generation. */
export function serves(config: IProviderConfig, user: ConfigUser): boolean {
  return (
    (config.scope !== ProviderConfigScope.LEGACY) === user.namespaced && isSameProvider(config.apiGroup, user.apiGroup)
  );
}

/**
 * Explains why the resource cannot use the config, or returns undefined if it can. A `providerConfigRef` has only a
 * kind and a name, so the provider could silently use another config of that name.
 */
export function configProblem(config: IProviderConfig, user: ConfigUser): string | undefined {
  if (!config.apiGroup || !config.scope) {
    return 'providerConfig is not a provider config: pass a construct, or one from fromName or fromAttributes';
  }
  if (serves(config, user) && !namespacesDiffer(config.namespace, user.namespace)) {
    return undefined;
  }
  const subject = `${config.kind} "${config.name}"`;
  const consequence = 'so the provider would find no config, or another of that name';
  if (!isSameProvider(config.apiGroup, user.apiGroup)) {
    return (
      `${subject} of ${config.apiGroup} is for another provider than ${user.apiGroup}, ${consequence}: ` +
      "use a config of this resource's provider"
    );
  }
  if (!serves(config, user)) {
    return (
      `${subject} of ${config.apiGroup} is of the other API generation, ${consequence}: ` +
      `use a config of scope ${user.namespaced ? 'NAMESPACED or CLUSTER' : 'LEGACY'}`
    );
  }
  return (
    `${subject} is in namespace "${config.namespace}" and this resource in "${user.namespace}", ${consequence}: ` +
    'keep both in one namespace, or use a config of scope CLUSTER'
  );
}
