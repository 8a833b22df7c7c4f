import { cloudOf, isUnderProviderDomain, legacyGroupOf } from '../../catalog/groups';
import { ProviderLore } from '../../catalog/lore/lore';
import { BUILT_IN_PROVIDERS } from '../../catalog/providers';
import { Manifest, textOf } from '../manifest';
import { ModelObject } from '../model-object';

const FAMILIES: readonly string[] = BUILT_IN_PROVIDERS.filter(({ family }) => family).map(({ name }) => name);

/** The parts of a Provider's `spec.package`. */
export interface PackageReference {
  /** Registry and organization: all that comes before the package's own name. */
  readonly source: string;
  /** Such as `provider-aws-s3`. */
  readonly name: string;
  /** The tag or digest. */
  readonly version?: string;
  /** The built-in family, such as `aws`, of a member or of the family package itself. */
  readonly family?: string;
}

export function packageOf(provider: ModelObject): PackageReference | undefined {
  const text = textOf(provider.spec.package);
  if (!text) {
    return undefined;
  }
  const slash = text.lastIndexOf('/');
  const [name, version] = text.slice(slash + 1).split(/[:@](.*)/s);
  return {
    source: text.slice(0, Math.max(slash, 0)),
    name,
    version: version || undefined,
    family: familyOf(name),
  };
}

function familyOf(packageName: string): string | undefined {
  const [, first, second] = /^provider-([a-z0-9]+)-(?!beta$)([a-z0-9]+)$/.exec(packageName) ?? [];
  const name = first === 'family' ? second : first;
  return FAMILIES.includes(name) ? name : undefined;
}

/** The built-in provider that a package installs, or installs a part of. */
export function providerOfPackage(reference: PackageReference): ProviderLore | undefined {
  const key = packageKey(reference);
  return BUILT_IN_PROVIDERS.find(
    ({ name, family }) => name === reference.family || key === (family ? `upjet-${name}` : name),
  );
}

/** The major version, if the tag is a release's. */
export function majorOf({ version }: PackageReference): number | undefined {
  const major = /^v(\d+)\.\d/.exec(version ?? '')?.[1];
  return major === undefined ? undefined : Number(major);
}

/** The short name under which `packageKeysOf` looks a package up. */
export function packageKey({ source, name }: PackageReference): string {
  const key = name.replace(/^(crossplane-)?provider-/, '');
  // Two unrelated packages have a family's bare name, such as provider-aws. Only Upbound's serves the family's groups.
  if (FAMILIES.includes(key) && /(^|\/)upbound$/.test(source)) {
    return `upjet-${key}`;
  }
  return key;
}

/** The packages that may serve an API group, likeliest first. Nothing but naming convention ties the two. */
export function packageKeysOf(group: string): string[] {
  const labels = legacyGroupOf(group).split('.');
  const cloud = cloudOf(group);
  if (cloud) {
    return [labels.length > 3 ? `${cloud}-${labels[0]}` : `family-${cloud}`, `upjet-${cloud}`];
  }
  const provider = isUnderProviderDomain(group) ? labels.at(-3) : labels.at(-2);
  if (FAMILIES.includes(provider ?? '')) {
    return [`${provider}`];
  }
  return [`${provider}-${labels[0]}`, `${provider}`, `upjet-${provider}`, `family-${provider}`, labels[0]];
}

/** Those of the Providers that serve an API group. */
export function providersServing(providers: readonly ModelObject[], group: string): ModelObject[] {
  const hasKey = (key: string) => (provider: ModelObject) => {
    const reference = packageOf(provider);
    return reference !== undefined && packageKey(reference) === key;
  };
  const candidates = providers.length ? packageKeysOf(group).map((key) => providers.filter(hasKey(key))) : [];
  return candidates.find((some) => some.length) ?? [];
}

/** Whether a manifest that is in no model is a Provider. */
export function isProviderPackage({ apiVersion, kind }: Manifest): boolean {
  return kind === 'Provider' && apiVersion.startsWith('pkg.crossplane.io/');
}
