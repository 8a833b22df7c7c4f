import { CompositeShape, servedCompositeSchema } from './composite-schema';
import { Category, GroupKind, PlainFacts } from './facts';
import { splitApiVersion } from './groups';
import { fieldOf, isMapping, listOf, mappingOf, Schema } from './schema';

/** One served version of a kind. */
export interface VersionDefinition {
  readonly name: string;
  readonly deprecated: boolean;
  /** The schema of the whole object. Missing when the definition gives none. */
  readonly schema?: Schema;
}

/** A kind, as a CRD, a ManagedResourceDefinition or an XRD defines it. */
export interface KindDefinition extends GroupKind {
  readonly plural: string;
  readonly namespaced: boolean;
  readonly category: Category;
  /** The served versions, the storage version first. */
  readonly versions: readonly VersionDefinition[];
  /** Set for a built-in kind, whose schemas lack the descriptions and rules that facts are read from. */
  readonly storedFacts?: PlainFacts;
}

/** Says why a definition cannot be read. */
export class BadDefinition extends Error {}

const DEFINITION_GROUPS: ReadonlyMap<unknown, string> = new Map([
  ['CustomResourceDefinition', 'apiextensions.k8s.io'],
  ['ManagedResourceDefinition', 'apiextensions.crossplane.io'],
  ['CompositeResourceDefinition', 'apiextensions.crossplane.io'],
]);

// What the API server accepts. These names become folders, files and classes, so nothing else may pass.
const GROUP = /^(?=.{1,253}$)[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)+$/;
const LABEL = /^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/;
const KIND = /^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/i;

type Fields = Readonly<Record<string, unknown>>;

/** Whether the manifest is a CRD, a ManagedResourceDefinition or an XRD. */
export function isDefinition(manifest: unknown): boolean {
  const { kind, apiVersion } = mappingOf(manifest);
  return typeof apiVersion === 'string' && DEFINITION_GROUPS.get(kind) === splitApiVersion(apiVersion).group;
}

/**
 * The kinds that a manifest defines: none when it is no definition, and two for an XRD that offers a claim.
 *
 * @throws BadDefinition
 */
export function readDefinition(manifest: unknown): KindDefinition[] {
  if (!isDefinition(manifest)) {
    return [];
  }
  const { kind, apiVersion, spec } = mappingOf(manifest);
  if (!isMapping(spec)) {
    throw new BadDefinition('it has no spec');
  }
  const group = checkName(spec.group, GROUP, 'spec.group', 'a DNS name with a dot');
  const versions = readVersions(spec);
  if (kind === 'CompositeResourceDefinition') {
    return readComposite(spec, group, versions, apiVersion as string);
  }

  const names = readNames(spec, 'names');
  const namespaced = readScope(spec.scope ?? 'Namespaced', ['Namespaced', 'Cluster']) === 'Namespaced';
  const category = categoryOf(
    names.kind,
    listOf(mappingOf(spec.names).categories),
    fieldOf(versions[0].schema, 'spec'),
  );
  return [{ group, ...names, namespaced, category, versions }];
}

function readComposite(
  spec: Fields,
  group: string,
  versions: VersionDefinition[],
  apiVersion: string,
): KindDefinition[] {
  const defaultScope = splitApiVersion(apiVersion).version.startsWith('v1') ? 'LegacyCluster' : 'Namespaced';
  const scope = readScope(spec.scope ?? defaultScope, ['Namespaced', 'Cluster', 'LegacyCluster']);
  const define = (field: string, shape: CompositeShape, namespaced: boolean): KindDefinition => ({
    group,
    ...readNames(spec, field),
    namespaced,
    category: 'composite',
    versions: versions.map((version) => ({
      ...version,
      schema: version.schema && servedCompositeSchema(version.schema, shape),
    })),
  });
  const composite = define('names', scope === 'LegacyCluster' ? 'legacy' : 'modern', scope === 'Namespaced');
  return spec.claimNames ? [composite, define('claimNames', 'claim', true)] : [composite];
}

function readNames(spec: Fields, field: string): { kind: string; plural: string } {
  const names = mappingOf(spec[field]);
  return {
    kind: checkName(names.kind, KIND, `spec.${field}.kind`, 'a word of letters and digits'),
    plural: checkName(names.plural, LABEL, `spec.${field}.plural`, 'a lowercase word'),
  };
}

function readScope(scope: unknown, allowed: readonly string[]): string {
  if (typeof scope === 'string' && allowed.includes(scope)) {
    return scope;
  }
  throw new BadDefinition(`spec.scope is ${JSON.stringify(scope)}, not one of ${allowed.join(', ')}`);
}

function readVersions(spec: Fields): VersionDefinition[] {
  // CRDs of apiextensions.k8s.io/v1beta1 may give one version, and one schema for all versions.
  const listed = listOf(spec.versions ?? (spec.version === undefined ? [] : [{ name: spec.version }])).map(mappingOf);
  const served = listed.filter((version) => version.served !== false);
  if (served.length === 0) {
    throw new BadDefinition('spec.versions has no served version');
  }

  const main =
    served.find((version) => version.storage === true || version.referenceable === true) ?? served[served.length - 1];
  const versions = [main, ...served.filter((version) => version !== main)].map((version) => {
    const name = checkName(version.name, LABEL, 'the name of a version', 'a lowercase word such as v1beta1');
    const schema = mappingOf(version.schema ?? spec.validation).openAPIV3Schema ?? undefined;
    if (schema !== undefined && !isMapping(schema)) {
      throw new BadDefinition(`the schema of version ${name} is not a mapping`);
    }
    return { name, deprecated: version.deprecated === true, schema };
  });
  if (new Set(versions.map(({ name }) => name)).size < versions.length) {
    throw new BadDefinition('spec.versions lists a version twice');
  }
  return versions;
}

function checkName(value: unknown, pattern: RegExp, field: string, expected: string): string {
  if (typeof value === 'string' && pattern.test(value)) {
    return value;
  }
  throw new BadDefinition(
    value === undefined ? `${field} is missing` : `${field} is ${JSON.stringify(value)}, not ${expected}`,
  );
}

function categoryOf(kind: string, categories: readonly unknown[], spec: Schema | undefined): Category {
  if (categories.includes('composite') || categories.includes('claim')) {
    return 'composite';
  }
  if (fieldOf(spec, 'forProvider')) {
    return 'managed';
  }
  // Some managed kinds have no parameters, and some kinds carry the category without having policies.
  if (
    categories.includes('managed') &&
    (!spec || fieldOf(spec, 'managementPolicies') || fieldOf(spec, 'deletionPolicy'))
  ) {
    return 'managed';
  }
  return kind === 'ProviderConfig' || kind === 'ClusterProviderConfig' ? 'config' : 'other';
}
