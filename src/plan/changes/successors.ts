import { leavesOf } from './field-changes';
import { byKey, Pairing } from './pairing';
import { typeOf } from '../../catalog/groups';
import { ExternalIdentity, externalIdentityOf, externalKeyOf } from '../../model/identity/external-identity';
import { Managed } from '../../model/views/managed';
import { ModelObject } from '../../model/model-object';
import { groupBy } from '../../model/collections/multimap';
import { packageKey, packageOf } from '../../model/views/packages';

/** Which object of AFTER takes the place of one of BEFORE. */
export class Successors {
  private readonly renames = new Map<ModelObject, ModelObject>();
  private readonly origins = new Map<ModelObject, ModelObject>();
  private readonly holdersByType = new Map<string, Map<string, Managed[]>>();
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
    this.linkUnique((object) => `${typeOf(object)}/${object.namespace}/${settingsOf(object).join('\n')}`);
    this.linkUnique((object) => `${typeOf(object)}/${settingsOf(object).join('\n')}`);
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
  public holdersOf(resource: Managed): Managed[] {
    const { before, after } = this.pairing;
    const identity = externalIdentityOf(before, resource);
    if (identity.name === undefined) {
      // The id is only in the cluster. Whoever writes one on the renamed object has copied it from there.
      const renamed = this.renames.get(resource.object);
      const heir = renamed && after.managed(renamed);
      return heir?.writtenExternalName ? [heir] : [];
    }
    const holders = this.holdersOfType(identity.type).get(looseKeyOf(resource, identity) ?? '') ?? [];
    return holders
      .filter((other) => other.object !== this.pairing.next(resource.object))
      .sort((left, right) => Number(right.writes) - Number(left.writes) || byKey(left.object, right.object));
  }

  private holdersOfType(type: string): Map<string, Managed[]> {
    const { after } = this.pairing;
    let holders = this.holdersByType.get(type);
    if (!holders) {
      this.resourcesByType ??= groupBy(after.resources, ({ object }) => typeOf(object));
      holders = groupBy(this.resourcesByType.get(type) ?? [], (other) =>
        looseKeyOf(other, externalIdentityOf(after, other)),
      );
      this.holdersByType.set(type, holders);
    }
    return holders;
  }

  private link(from: ModelObject, to: ModelObject): void {
    this.renames.set(from, to);
    this.origins.set(to, from);
  }

  /** Links two objects that share a trait, if no third one has it. */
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
  const assigned = resource.naming === 'provider' && resource.writtenExternalName !== undefined;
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

/** What an object says, apart from its name and from how Crossplane is to manage it. */
function settingsOf(object: ModelObject): string[] {
  const { spec, data, stringData } = object.manifest;
  return leavesOf(object.role === 'managed' ? object.spec.forProvider : [spec, data, stringData]).sort();
}

function areAlike(from: ModelObject, to: ModelObject): boolean {
  const [was, is] = [settingsOf(from), new Set(settingsOf(to))];
  return was.filter((leaf) => is.has(leaf)).length * 2 > Math.max(was.length, is.size);
}
