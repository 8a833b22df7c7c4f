import { groupBy } from '../../model/collections/multimap';
import { hasPlaceholder } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { mayNeverMeet } from '../../model/sources/folders';
import { majorOf, packageKey, packageOf, PackageReference } from '../../model/views/packages';
import { Rule, Violation } from '../rule';
import { listed } from '../wording';

interface Installed extends PackageReference {
  readonly provider: ModelObject;
}

export const providerConflict: Rule = {
  id: 'provider-conflict',
  severity: 'error',
  summary: 'Two provider packages cannot own the same CRDs.',
  *check(model) {
    const packages = model.withRole('provider').flatMap((provider): Installed[] => {
      const reference = packageOf(provider);
      return reference && !hasPlaceholder(reference.name) && !hasPlaceholder(provider.name)
        ? [{ ...reference, provider }]
        : [];
    });

    for (const same of groupBy(packages, packageKey).values()) {
      if (same.length < 2) {
        continue;
      }
      // Packages of one name from two publishers may be unrelated.
      const proven = same.some((one, index) =>
        same.slice(0, index).some((other) => isSamePackage(one, other) && !mayNeverMeet(one.provider, other.provider)),
      );
      yield conflict(
        same,
        proven ? 'error' : 'warning',
        `each install ${same[0].name}`,
        'keep one Provider, and change its package in place to upgrade or move it',
      );
    }
    for (const [family, members] of groupBy(packages, (one) => one.family)) {
      const sources = [
        ...groupBy(members, ({ source, provider }) =>
          provider.spec.skipDependencyResolution || hasPlaceholder(source) ? undefined : source,
        ).values(),
      ];
      if (sources.length > 1) {
        yield conflict(
          sources.map(([first]) => first),
          'warning',
          `come from different sources, and each pulls in its own provider-family-${family}`,
          'take the whole family from one registry and organization',
        );
      }
      const majors = [...groupBy(members, majorOf).values()].map(([first]) => first);
      if (
        majors.length > 1 &&
        packageKey(majors[0]) !== packageKey(majors[1]) &&
        !mayNeverMeet(majors[0].provider, majors[1].provider)
      ) {
        const objects = majors.map(({ provider }) => provider);
        const message =
          `${listed(objects)} are at different major versions, ` +
          `and the one provider-family-${family} that they share cannot match both, so one may never turn healthy`;
        yield {
          objects,
          field: ['spec', 'package'],
          severity: 'warning',
          outcome: 'stuck',
          message,
          fix: 'keep the whole family at one version',
        };
      }
      const monolith = packages.find((one) => packageKey(one) === `upjet-${family}`);
      if (monolith) {
        yield conflict(
          [monolith, members[0]],
          'warning',
          'are the monolithic provider and a member of its family',
          'install either the monolith or the family',
        );
      }
    }
  },
};

function isSamePackage(left: Installed, right: Installed): boolean {
  return left.family !== undefined || left.source.split('/').at(-1) === right.source.split('/').at(-1);
}

function conflict(packages: readonly Installed[], severity: 'error' | 'warning', why: string, fix: string): Violation {
  const objects = packages.map(({ provider }) => provider);
  return {
    objects,
    field: ['spec', 'package'],
    severity,
    outcome: 'stuck',
    message: `${listed(objects)} ${why}: they compete for the same CRDs, and one never turns healthy`,
    fix,
  };
}
