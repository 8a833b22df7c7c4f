import { leavesOf } from './field-changes';
import { byKey, Pairing } from './pairing';
import { typeOf } from '../../catalog/groups';
import { memoized, memoizedWeakly } from '../../catalog/memoized';
import { groupBy } from '../../model/collections/multimap';
import { ExternalIdentity, externalKeyOf, namedIdentityOf } from '../../model/identity/external-identity';
import { ModelObject } from '../../model/model-object';
import { Managed } from '../../model/views/managed';
import { packageKey, packageOf } from '../../model/views/packages';

/** Which object of AFTER takes the place of one of BEFORE. */
export class Successors {
  private readonly renames = new Map<ModelObject, ModelObject>();
  private readonly origins = new Map<ModelObject, ModelObject>();
  private readonly holdersOfType = memoized((type: string) => this.readHolders(type));
  private readonly membersOf = memoizedWeakly((holders: readonly Managed[]) => new Set(holders));
  private resourcesByType?: Map<string, Managed[]>;

  constructor(private readonly pairing: Pairing) {
    if (!pairing.dropped.length) {
      return;
    }
    for (const object of pairing.dropped) {
      const resource = pairing.before.managed(object);
      const heir = resource && this.holdersOf(resource).find((holder) => !pairing.previous(holder.object));
      if (heir) {
        this.link(object, heir.object);
      }
    }
    this.linkUnique((object) =>
      object.role === 'provider' ? packageKeyOf(object) : `${typeOf(object)}/${object.name}`,
    );
    const settingsText = memoized((object: ModelObject) => settingsOf(object).join('\n'));
    this.linkUnique((object) => `${typeOf(object)}/${object.namespace}/${settingsText(object)}`);
    this.linkUnique((object) => `${typeOf(object)}/${settingsText(object)}`);
    this.linkUnique(typeOf, areAlike);
  }

  /** The new object that is likely this one under another name, namespace or API group. */
  public renameOf(object: ModelObject): ModelObject | undefined {
    return this.renames.get(object);
  }

  /** The reverse of `renameOf`. */
  public originOf(object: ModelObject): ModelObject | undefined {
    return this.origins.get(object);
  }

  /** The resources of AFTER that stand for the same external resource as this one of BEFORE, those that write first. */
  public holdersOf(resource: Managed): readonly Managed[] {
    const { before, after } = this.pairing;
    const identity = namedIdentityOf(before, resource);
    if (!identity) {
      // BEFORE does not show the id that the cloud assigned. An id on the renamed object was most likely copied from
      // the cluster.
      const renamed = this.renames.get(resource.object);
      const heir = renamed && after.managed(renamed);
      return heir?.writtenExternalName ? [heir] : [];
    }
    const holding = (name?: string): Managed[] | undefined =>
      this.holdersOfType(identity.type).get(looseKeyOf(resource, { ...identity, name }) ?? '');
    // A kind that is named by a parameter may have another external name in the cluster, such as an ARN.
    const holders = holding(identity.name) ?? holding(resource.liveExternalName) ?? [];
    const next = this.pairing.next(resource.object);
    return next ? holders.filter(({ object }) => object !== next) : holders;
  }

  /** Whether a new resource stands for the same external resource as this one of BEFORE. */
  public takesOver(added: Managed, resource: Managed): boolean {
    return this.membersOf(this.holdersOf(resource)).has(added);
  }

  private readHolders(type: string): Map<string, Managed[]> {
    const { after } = this.pairing;
    this.resourcesByType ??= groupBy(after.resources, ({ object }) => typeOf(object));
    const writersFirst = [...(this.resourcesByType.get(type) ?? [])].sort(
      (left, right) => Number(right.writes) - Number(left.writes) || byKey(left.object, right.object),
    );
    return groupBy(writersFirst, (other) => {
      const identity = namedIdentityOf(after, other);
      return identity && looseKeyOf(other, identity);
    });
  }

  private link(from: ModelObject, to: ModelObject): void {
    this.renames.set(from, to);
    this.origins.set(to, from);
  }

  /** Links a removed object with an added one if they have the same trait, and no other object has it. */
  private linkUnique(
    traitOf: (object: ModelObject) => string | undefined,
    accepts = (_from: ModelObject, _to: ModelObject): boolean => true,
  ): void {
    const dropped = this.pairing.dropped.filter((object) => !this.renames.has(object));
    const types = new Set(dropped.map(typeOf));
    const arrivals = groupBy(
      this.pairing.added.filter((object) => !this.origins.has(object) && types.has(typeOf(object))),
      traitOf,
    );
    if (!arrivals.size) {
      return;
    }
    for (const [trait, [from, ...rivals]] of groupBy(dropped, traitOf)) {
      const [to, ...others] = arrivals.get(trait) ?? [];
      if (to && !rivals.length && !others.length && accepts(from, to)) {
        this.link(from, to);
      }
    }
  }
}

/**
 * A looser key for the external resource, without the parts that two manifests may write differently. An id that the
 * cloud assigned is unique without its parent. For a config that is not in the input, only the name can be compared
 * across namespaces and API generations.
 */
function looseKeyOf(resource: Managed, identity: ExternalIdentity): string | undefined {
  const assigned = resource.naming === 'provider' && identity.name === resource.externalName;
  const location = assigned ? { region: identity.location.region ?? '' } : identity.location;
  const account =
    resource.config?.declared === false && identity.account !== 'any'
      ? `config ${resource.config.name}`
      : identity.account;
  return externalKeyOf({ ...identity, account, location });
}

function packageKeyOf(provider: ModelObject): string | undefined {
  const reference = packageOf(provider);
  return reference && packageKey(reference);
}

/** An object's settings, without its name and without the fields that tell Crossplane how to manage it. */
function settingsOf(object: ModelObject): string[] {
  const { spec, data, stringData } = object.manifest;
  return leavesOf(object.role === 'managed' ? object.spec.forProvider : [spec, data, stringData]).sort();
}

function areAlike(from: ModelObject, to: ModelObject): boolean {
  const [was, is] = [settingsOf(from), new Set(settingsOf(to))];
  return was.filter((leaf) => is.has(leaf)).length * 2 > Math.max(was.length, is.size);
}
