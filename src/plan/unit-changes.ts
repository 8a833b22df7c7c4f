import { Pair } from './changes/pairing';
import { isKept, isOrdered } from '../model/engines';
import { Occasion } from '../model/engines/engine';
import { SourceDocument } from '../model/manifest';
import { ModelObject } from '../model/model-object';
import { isPlain } from '../model/sources/folders';
import { isReinstalled, Unit } from '../model/sources/unit';

/**
 * What becomes of a unit of BEFORE, which depends on the object that declares it, such as an Application. `torn-down`:
 * that object is deleted or its release is uninstalled, and the unit's objects go. `abandoned`: it is deleted, and they stay. `unlisted`: it is
 * removed from the repository, but stays in the cluster.
 */
export type UnitFate = 'stays' | 'torn-down' | 'abandoned' | 'unlisted';

/** Which objects the delivery engines delete when the units go from one revision to the next. */
export class UnitChanges {
  private readonly before: ReadonlyMap<string, Unit>;
  private readonly after: ReadonlyMap<string, Unit>;
  private readonly owners: ReadonlySet<string>;
  private readonly applicationSets: ReadonlyMap<string, Unit | undefined>;

  /** @param documents the objects of AFTER */
  constructor(units: Pair<readonly Unit[]> = { before: [], after: [] }, documents: readonly SourceDocument[] = []) {
    [this.before, this.after] = [units.before, units.after].map(
      (some) => new Map(some.map((each) => [each.name, each])),
    );
    this.owners = new Set(units.before.flatMap(({ owner }) => (owner ? idOf(owner) : [])));
    this.applicationSets = new Map(
      documents
        .filter(({ manifest }) => manifest.kind === 'ApplicationSet')
        .map((each) => [idOf(each), each.origin.unit]),
    );
  }

  /**
   * Whether an engine deletes this object of BEFORE.
   *
   * @param next what it is in AFTER. It is deleted all the same if it goes to another unit, since the old unit may
   * prune it before the new one has taken it over.
   */
  public deletes(object: ModelObject, next?: ModelObject): boolean {
    return this.deletesOnTheWayTo(object, next && (next.origin.unit ?? 'anywhere'));
  }

  public occasionOf({ origin: { unit } }: ModelObject): Occasion {
    return unit && this.fateOf(unit) === 'torn-down' ? 'teardown' : 'prune';
  }

  /** Whether `first` is gone before `then` is deleted: by their own annotations, or by those of their Applications. */
  public isOrdered(first: ModelObject, then: ModelObject): boolean {
    const [one, other] = [first, then].map(
      ({ origin: { unit } }) => unit?.engine === 'argo-cd' && this.fateOf(unit) === 'torn-down' && unit,
    );
    if (one && other && one.owner && other.owner && one.name !== other.name) {
      // An Application with the finalizer is gone only when its objects are.
      return this.isOrdered(ModelObject.apart(one.owner), ModelObject.apart(other.owner));
    }
    return isOrdered(first, then, this.occasionOf(then));
  }

  public fateOf(unit: Unit): UnitFate {
    if (!unit.owner) {
      return 'stays';
    }
    const next = this.after.get(unit.name);
    if (isReinstalled(unit, next)) {
      return 'torn-down';
    }
    const isGenerated = unit.owner.manifest.kind === 'ApplicationSet';
    const setUnit = isGenerated ? this.applicationSets.get(idOf(unit.owner)) : undefined;
    const newHome = next ? (next.owner?.origin.unit ?? 'anywhere') : setUnit;
    // An ApplicationSet that stays deletes the Applications that it no longer generates.
    const isDeleted =
      (!next && setUnit !== undefined) || this.deletesOnTheWayTo(ModelObject.apart(unit.owner), newHome);
    if (isDeleted) {
      return unit.cascades ? 'torn-down' : next ? 'stays' : 'abandoned';
    }
    return next ? 'stays' : 'unlisted';
  }

  /** The setting may change in the same commit as a removal, and then either may be the one that counts. */
  public prunes(unit: Unit): boolean {
    return unit.prunes || Boolean(this.after.get(unit.name)?.prunes);
  }

  /** Whether we know the units that this object of BEFORE declares, and so what deleting it does. */
  public isFollowed(object: ModelObject): boolean {
    return this.owners.has(idOf(object));
  }

  private deletesOnTheWayTo(object: ModelObject, home: Unit | 'anywhere' | undefined): boolean {
    const { unit } = object.origin;
    const fate = unit ? this.fateOf(unit) : 'stays';
    if (fate === 'torn-down') {
      const isSpared = unit?.engine === 'argo-cd' && object.kind === 'CustomResourceDefinition';
      return !isSpared && !isKept(object, 'teardown');
    }
    const leaves = home === undefined || (home !== 'anywhere' && unit !== undefined && this.isRace(unit, home));
    return leaves && fate === 'stays' && (!unit || this.prunes(unit)) && !isKept(object, 'prune');
  }

  /** Plain files may all be applied as one, and an overlay that is gone may merely have been given another shape. */
  private isRace(from: Unit, to: Unit): boolean {
    if (from.name === to.name) {
      return false;
    }
    const bothStay = this.after.has(from.name) && this.before.has(to.name);
    return from.owner !== undefined || (!isPlain(from) && !isPlain(to) && bothStay);
  }
}

function idOf(document: SourceDocument): string {
  return `${document.origin.unit?.cluster}\n${ModelObject.apart(document).key}`;
}
