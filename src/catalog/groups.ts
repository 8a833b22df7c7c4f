/** The two API generations: namespaced kinds have `.m.` in their group, legacy ones are cluster-scoped. */
export type Generation = 'namespaced' | 'legacy';

/** Splits `group/version`. The core group is the empty string. */
export function splitApiVersion(apiVersion: string): { group: string; version: string } {
  const slash = apiVersion.lastIndexOf('/');
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}

/** The generation of a provider's API group. */
export function generationOf(group: string): Generation {
  return group.includes('.m.') ? 'namespaced' : 'legacy';
}

/** The group without its generation mark, which is the same for a kind and its twin in the other generation. */
export function legacyGroupOf(group: string): string {
  return group.replace('.m.', '.');
}

/** Config groups of providers whose layout we have read, in their legacy spelling. */
const KNOWN_CONFIG_GROUPS: ReadonlySet<string> = new Set([
  'aws.upbound.io',
  'gcp.upbound.io',
  'azure.upbound.io',
  'kubernetes.crossplane.io',
  'helm.crossplane.io',
  'postgresql.sql.crossplane.io',
  'mysql.sql.crossplane.io',
  'mssql.sql.crossplane.io',
]);

/**
 * The groups that may hold the configs of a resource group, in its own generation. Providers keep their configs in
 * the resource's group (`helm.m.crossplane.io`) or one label up (`aws.m.upbound.io` for `s3.aws.m.upbound.io`).
 * There is one candidate for a provider we know, and usually two for any other.
 */
export function configGroupCandidates(resourceGroup: string): readonly string[] {
  let candidates = candidatesByGroup.get(resourceGroup);
  if (!candidates) {
    candidatesByGroup.set(resourceGroup, (candidates = readCandidates(resourceGroup)));
  }
  return candidates;
}

const candidatesByGroup = new Map<string, readonly string[]>();

function readCandidates(resourceGroup: string): string[] {
  const parent = resourceGroup.slice(resourceGroup.indexOf('.') + 1);
  const candidates = legacyGroupOf(resourceGroup).split('.').length > 3 ? [parent, resourceGroup] : [resourceGroup];
  const known = candidates.find(isKnownConfigGroup);
  if (known) {
    return [known];
  }
  // A provider with a domain of its own keeps its configs at the top: `example.io` for `compute.example.io`.
  const hasOwnDomain =
    candidates.length === 1 && parent.includes('.') && !/^(m\.)?(crossplane|upbound)\.io$/.test(parent);
  return hasOwnDomain ? [resourceGroup, parent] : candidates;
}

/** Whether we know this config group's provider, and so where it keeps its configs. */
export function isKnownConfigGroup(group: string): boolean {
  return KNOWN_CONFIG_GROUPS.has(legacyGroupOf(group));
}

/** Whether a config of this group can serve a resource of that group: same provider and same generation. */
export function configServes(configGroup: string, resourceGroup: string): boolean {
  return configGroupCandidates(resourceGroup).includes(configGroup);
}

/** `aws`, `gcp` or `azure` for a resource or config group of those upjet families. */
export function cloudOf(group: string): string | undefined {
  return /(?:^|\.)(aws|gcp|azure)\.(?:m\.)?upbound\.io$/.exec(group)?.[1];
}
