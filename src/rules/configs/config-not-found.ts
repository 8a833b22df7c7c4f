import { configGroupCandidates, generationOf, legacyGroupOf } from '../../catalog/groups';
import { groupBy } from '../../model/collections/multimap';
import { hasPlaceholder } from '../../model/manifest';
import { Model } from '../../model/model';
import { Identity, ModelObject } from '../../model/model-object';
import { MOST_NEIGHBOURS, similarlyNamed } from '../near-misses';
import { Rule } from '../rule';
import { listed } from '../wording';

export const configNotFound: Rule = {
  id: 'config-not-found',
  severity: 'warning',
  errorIf: 'with --live',
  summary: 'A resource names a provider config that does not exist with that kind, namespace and API group.',
  *check(model) {
    const byName = groupBy(model.withRole('config'), ({ name }) => name);
    const unusedByPlace = groupBy(model.withRole('config'), (config) =>
      isUnused(model, config) ? placeOf(config) : undefined,
    );
    for (const [config, resources] of groupBy(model.resources, (resource) =>
      resource.config?.declared === false ? resource.config : undefined,
    )) {
      if (hasPlaceholder(config.key) || isKeptElsewhere(model, config, resources[0].object)) {
        continue;
      }
      const users = resources.map(({ object }) => object);
      const neighbours = unusedByPlace.get(placeOf(config)) ?? [];
      const how = users.every(({ spec }) => !spec.providerConfigRef) ? 'by default ' : '';
      const near =
        byName
          .get(config.name)
          ?.slice(0, MOST_NEIGHBOURS)
          .find((other) => isMistakenFor(model, other, config)) ??
        similarlyNamed(config.name, neighbours) ??
        (how
          ? (neighbours[0] ??
            unusedByPlace.get(placeOf({ ...config, kind: 'ProviderConfig', namespace: users[0].namespace }))?.[0])
          : undefined);
      const subject = `${listed(users)} ${users.length > 1 ? 'use' : 'uses'} ${how}${config} of ${config.group}`;
      const kindField = near && users[0].namespaced ? `kind: ${near.kind}, ` : '';
      const base = { field: ['spec', 'providerConfigRef'], outcome: 'wrong-target' } as const;
      const isAbsent = configGroupCandidates(users[0].group).every((group) => model.live?.lacks({ ...config, group }));
      const place = isAbsent ? 'is neither in these manifests nor in the cluster' : 'is not in these manifests';
      yield near
        ? {
            ...base,
            ...(isAbsent && { severity: 'error' }),
            objects: [...users, near],
            message:
              `${subject}, which ${place}; ${near} ${differenceOf(near, config)}, ` +
              'and the provider does not fall back to it: it fails, or uses another account',
            fix:
              near.group === config.group && (!near.namespace || near.namespace === users[0].namespace)
                ? `if you meant that one, write providerConfigRef: { ${kindField}name: ${near.name} }`
                : `declare ${config} in ${config.group}, or name a config that can serve this resource`,
          }
        : {
            ...base,
            objects: users,
            severity: isAbsent ? 'error' : 'note',
            message: `${subject}, which ${place}, so ${isAbsent ? 'the provider cannot connect' : 'its credentials were not checked'}`,
            fix: isAbsent
              ? `declare ${config}, or name another config`
              : 'if it is kept elsewhere, add that path to the input',
          };
    }
  },
};

/** A provider that we do not know may keep its configs in either of two groups. */
function isKeptElsewhere(model: Model, config: ModelObject, user: ModelObject): boolean {
  return configGroupCandidates(user.group).some((group) => model.live?.keptElsewhere({ ...config, group }));
}

function placeOf({ group, kind, namespace }: Identity): string {
  return `${group}/${kind}/${namespace}`;
}

function isUnused(model: Model, config: ModelObject): boolean {
  return !model.neededBy(config).length;
}

/** Many configs share a name such as `default`, so one of another provider is suspected only if nothing uses it. */
function isMistakenFor(model: Model, other: ModelObject, wanted: ModelObject): boolean {
  // One of them has no namespace, so the tool that applies the manifests may still put both in the same one.
  if (other.group === wanted.group && other.kind === wanted.kind && (!other.namespace || !wanted.namespace)) {
    return false;
  }
  return legacyGroupOf(other.group) === legacyGroupOf(wanted.group) || isUnused(model, other);
}

function differenceOf(near: ModelObject, wanted: ModelObject): string {
  if (near.name !== wanted.name) {
    return 'has another name';
  }
  if (legacyGroupOf(near.group) !== legacyGroupOf(wanted.group)) {
    return `belongs to another provider (${near.group})`;
  }
  if (near.group !== wanted.group) {
    return `serves only ${generationOf(near.group)} resources (${near.group})`;
  }
  return near.kind !== wanted.kind ? 'is of the other kind' : 'is in another namespace';
}
