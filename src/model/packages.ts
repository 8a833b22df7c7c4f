import { textOf } from './manifest';
import { ModelObject } from './model-object';
import { cloudOf, legacyGroupOf } from '../catalog/groups';

/** The parts of a Provider's `spec.package`. */
export interface PackageReference {
  /** Registry and organization: all that comes before the package's own name. */
  readonly source: string;
  /** Such as `provider-aws-s3`. */
  readonly name: string;
  /** The tag or digest. */
  readonly version?: string;
  /** `aws`, `gcp` or `azure` for a member of one of those families, or for the family package itself. */
  readonly family?: string;
}

export function packageOf(provider: ModelObject): PackageReference | undefined {
  const text = textOf(provider.spec.package);
  if (!text) {
    return undefined;
  }
  const slash = text.lastIndexOf('/');
  const [name, version] = text.slice(slash + 1).split(/[:@](.*)/s);
  const [, member, familyPackage] =
    /^provider-(?:(aws|gcp|azure)-(?!beta$)[a-z0-9]+|family-(aws|gcp|azure))$/.exec(name) ?? [];
  return {
    source: text.slice(0, Math.max(slash, 0)),
    name,
    version: version || undefined,
    family: member ?? familyPackage,
  };
}

/** The major version, if the tag is a release's. */
export function majorOf({ version }: PackageReference): number | undefined {
  const major = /^v(\d+)\.\d/.exec(version ?? '')?.[1];
  return major === undefined ? undefined : Number(major);
}

/** The short name under which `packageKeysOf` looks a package up. */
export function packageKey({ source, name }: PackageReference): string {
  const key = name.replace(/^(crossplane-)?provider-/, '');
  // Two unrelated lines of packages are named provider-aws, -gcp and -azure. Only Upbound's serve the upbound.io groups.
  if (/^(aws|gcp|azure)$/.test(key) && /(^|\/)upbound$/.test(source)) {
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
  const provider = /\.(crossplane|upbound)\.io$/.test(group) ? labels.at(-3) : labels.at(-2);
  if (/^(aws|gcp|azure)$/.test(provider ?? '')) {
    return [`${provider}`];
  }
  return [`${provider}-${labels[0]}`, `${provider}`, `upjet-${provider}`, `family-${provider}`, labels[0]];
}
