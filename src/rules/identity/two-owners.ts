import { loreOf } from '../../catalog/lore/kind-lore';
import { groupBy } from '../../model/collections/multimap';
import { ExternalIdentity, externalKeyOf, namedIdentityOf } from '../../model/identity/external-identity';
import { parameterKeyOf } from '../../model/identity/parameter-key';
import { hasPlaceholder } from '../../model/manifest';
import { Model } from '../../model/model';
import { givenAt } from '../../model/parameters/parameter-paths';
import { unresolvedText } from '../../model/parameters/parameter-text';
import { sameValue } from '../../model/parameters/same-value';
import { mayNeverMeet } from '../../model/sources/folders';
import { Managed } from '../../model/views/managed';
import { targetsOwnCluster, wrappedBy } from '../../model/views/wrapped';
import { isUnknown } from '../../render/unknown';
import { Rule, Violation } from '../rule';
import { listed } from '../wording';

interface Owner {
  readonly resource: Managed;
  readonly identity: ExternalIdentity;
}

export const twoOwners: Rule = {
  id: 'two-owners',
  severity: 'error',
  summary: 'Only one managed resource may write to an external resource.',
  seesOutsiders: true,
  *check(model) {
    const writers = model.resources.filter(
      (resource) => resource.writes && !resource.paused && resource.config && resource.deletion.hasExternalResource,
    );
    const named = writers
      .map((resource) => ({ resource, identity: namedIdentityOf(model, resource) }))
      .filter((owner): owner is Owner => owner.identity !== undefined);
    const reported = new Set<Managed>();
    for (const [key, owners] of groupBy(named, likelyKeyOf)) {
      if (owners.length < 2) {
        continue;
      }
      const deletes = owners.some(({ resource }) => resource.fate === 'destroyed');
      // Several Objects that only update may each own different fields of one target.
      if (!deletes && wrappedBy(owners[0].resource)) {
        continue;
      }
      const objects = owners.map(({ resource }) => resource.object);
      const proven =
        [...groupBy(owners, ({ identity }) => externalKeyOf(identity)).values()].some(isProven) &&
        !hasPlaceholder(key) &&
        (deletes || overwriteEachOther(owners.map(({ resource }) => resource)));
      owners.forEach(({ resource }) => reported.add(resource));
      yield {
        objects,
        severity: proven ? 'error' : 'warning',
        outcome: deletes ? 'destroyed' : 'adopted',
        message:
          `${listed(objects)} ${proven ? 'manage' : 'appear to manage'} the same external resource, ${JSON.stringify(owners[0].identity.name)}: ` +
          `each overwrites the other's settings${deletes ? ', and deleting one can destroy it for all' : ''}`,
        fix: 'give each its own external name, or keep one owner and make the others observe-only',
      };
    }
    for (const [key, owners] of groupBy(writers, (resource) => parameterKeyOf(model, resource))) {
      if (owners.length > 1 && !isUnknown(key) && !owners.every((resource) => reported.has(resource))) {
        yield ofEqualParameters(key, owners);
      }
    }
    for (const owner of named) {
      yield* ofWrappedAndDeclared(model, owner);
    }
  },
};

/** The values are not quoted, since a key may be made of any parameter. */
function ofEqualParameters(key: string, owners: readonly Managed[]): Violation {
  const objects = owners.map(({ object }) => object);
  const { key: fields = [], singleton } = loreOf(objects[0]).identity ?? {};
  const [first] = owners;
  const written = fields.filter((field) => givenAt(first.object, field).length || unresolvedText(first, field));
  const deletes = owners.some(({ fate }) => fate === 'destroyed');
  const meet = objects.slice(1).some((object) => !mayNeverMeet(objects[0], object));
  // Two teams may each enable the same GCP service, and tell the provider never to disable it.
  const agreeAndKeep = owners.every(
    ({ deletion, forProvider }) => deletion.sparedBy && sameValue(forProvider, first.forProvider),
  );
  const proven = meet && !hasPlaceholder(key) && !agreeAndKeep && (deletes || overwriteEachOther(owners));
  const shared = written.length ? listed(written, written.length) : 'account';
  const harm = singleton ? 'each overwrites the other' : 'the second overwrites the first or is never created';
  return {
    objects,
    severity: proven ? 'error' : 'warning',
    outcome: deletes ? 'destroyed' : 'adopted',
    message:
      `${listed(objects)} have the same ${shared}, so they ${proven ? 'manage' : 'appear to manage'} the same ` +
      `${singleton ? 'setting' : 'external resource'}: ${harm}${deletes ? ', and deleting one can destroy it for all' : ''}`,
    fix: 'merge them into one object, or keep one owner and make the others observe-only',
  };
}

/**
 * An Object that writes to Crossplane's own cluster competes with the delivery engine if its manifest is also declared
 * directly.
 */
function* ofWrappedAndDeclared(model: Model, { resource, identity: { location, name } }: Owner): Iterable<Violation> {
  if (!wrappedBy(resource) || !name || resource.fate !== 'destroyed') {
    return;
  }
  if (!targetsOwnCluster(resource.config)) {
    return;
  }
  const twin = model.index.find({ group: location.group, kind: location.kind, namespace: location.namespace, name });
  if (!twin || twin === resource.object || twin.isOutsider) {
    return;
  }
  yield {
    objects: [resource.object, twin],
    severity: 'warning',
    outcome: 'destroyed',
    message: `${resource.object} wraps ${twin}, which is declared on its own too: each overwrites the other, and removing either deletes it`,
    fix: 'keep one of the two, or make the Object observe-only',
  };
}

/**
 * The identity as text. Cluster-wide configs of the same name in the two API generations are assumed to be one account,
 * as they usually are during a migration.
 */
function likelyKeyOf({ resource: { config }, identity }: Owner): string | undefined {
  const unseen = config?.declared === false && !config.namespaced && identity.account !== 'any';
  return externalKeyOf(unseen ? { ...identity, account: `config ${config.name}` } : identity);
}

function isProven(owners: readonly Owner[]): boolean {
  const [first, ...others] = owners.filter(({ identity }) => !identity.guessed);
  if (!first) {
    return false;
  }
  // The same credentials reference means the same account only within one cluster. A stated account, or a global name,
  // is the same everywhere.
  const sameEverywhere = first.identity.account === 'any' || first.identity.account.startsWith('account ');
  return others.some(({ resource }) => sameEverywhere || !mayNeverMeet(first.resource.object, resource.object));
}

function overwriteEachOther(owners: readonly Managed[]): boolean {
  return owners.filter((resource) => resource.allows('Update')).length > 1;
}
