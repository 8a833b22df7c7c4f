import { VersionDefinition } from '../../catalog/definitions';
import { GroupKind, groupKindKey } from '../../catalog/facts';
import { builtInVersions, Release, releaseName, releaseOf } from '../../catalog/stored/schemas';
import { groupBy } from '../../model/collections/multimap';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { packageOf, providersServing } from '../../model/views/packages';
import { linesOf, Violation } from '../rule';

/** The served versions of a kind, and how far they can be trusted. */
export interface KnownVersions {
  readonly versions: readonly VersionDefinition[];
  /** Set if they are built in, and not from the user's own definitions. */
  readonly release?: Release;
  /**
   * Whether the user's cluster surely has these versions: the user gave the definitions, or a Provider pins the built-
   * in release.
   */
  readonly certain: boolean;
}

/** The versions of a kind from its definition, or if none was given, from the built-in schemas. */
export function knownVersionsOf(model: Model, kind: GroupKind): KnownVersions | undefined {
  if (model.catalog.defines(kind)) {
    const versions = model.catalog.versionsOf(kind);
    return versions && { versions, certain: true };
  }
  const versions = builtInVersions(kind);
  const release = releaseOf(kind.group);
  return versions && release && { versions, release, certain: isPinned(model, kind.group, release) };
}

const PROVIDER: GroupKind = { group: 'pkg.crossplane.io', kind: 'Provider' };

/** Whether the input, or else a snapshot, has a Provider for the group, and each one that it has installs this very release. */
export function isPinned(model: Model, group: string, release: Release): boolean {
  const providers = model.withRole('provider').flatMap((first) => [first, ...(model.index.repeats.get(first) ?? [])]);
  const own = providersServing(providers, group);
  const serving = own.length ? own : providersServing(model.live?.ofType(PROVIDER) ?? [], group);
  return serving.length > 0 && serving.every((each) => packageOf(each)?.version?.split('@')[0] === release.version);
}

type KindInUse = readonly [known: KnownVersions, objects: readonly ModelObject[]];

const kindsByModel = new WeakMap<Model, KindInUse[]>();

/** The objects of each kind whose versions are known. */
export function kindsInUse(model: Model): readonly KindInUse[] {
  let kinds = kindsByModel.get(model);
  if (!kinds) {
    kinds = [...groupBy(model.objects, (object) => object.facts ?? groupKindKey(object)).values()].flatMap(
      (objects) => {
        const known = knownVersionsOf(model, objects[0]);
        return known ? [[known, objects] as const] : [];
      },
    );
    kindsByModel.set(model, kinds);
  }
  return kinds;
}

/**
 * Adds the release to a finding that comes from a built-in schema, and makes it a warning if the user may run another
 * release.
 */
export function restingOn({ release, certain }: Omit<KnownVersions, 'versions'>, violation: Violation): Violation {
  if (!release) {
    return violation;
  }
  const message = `${violation.message} (by the schema of ${releaseName(release)})`;
  const fix = [...linesOf(violation.fix), 'if you run another release, give its CRDs, as with --crds'];
  return certain ? { ...violation, message } : { ...violation, message, fix, severity: 'warning' };
}
