import type { Destruction } from './approval-targets';
import { groupBy } from '../model/collections/multimap';
import { Identity, ModelObject } from '../model/model-object';
import { environmentIn } from '../model/sources/folders';
import { Unit } from '../model/sources/unit';

interface Permission {
  readonly reason?: string;
  /** Where it was given, for messages: `at cdk8s-crossplane.yaml:4`. */
  readonly source: string;
}

/** Permission to destroy one object, or what one entry of a Composition or composite stands for. */
export interface ObjectApproval extends Permission {
  /** `KIND[.GROUP]/[NAMESPACE/]NAME[#ENTRY]`. */
  readonly object: string;
  /** The only unit that it counts in. */
  readonly unit?: string;
}

/** Permission for all the destructions of one unit, as long as there are exactly this many. */
export interface UnitApproval extends Permission {
  readonly unit: string;
  readonly destroys: number;
}

export type Approval = ObjectApproval | UnitApproval;

/** Something that can be approved. */
export interface ApprovalTarget {
  readonly object: ModelObject;
  readonly entry?: string;
}

const OBJECT_NAME =
  /^(?<kind>[^/.\s]+)(?:\.(?<group>[^/\s]+))?\/(?:(?<namespace>[^/\s#@]+)\/)?(?<name>[^/\s#@]+)(?:#(?<entry>.+))?$/;

export function isObjectName(text: string): boolean {
  return OBJECT_NAME.test(text);
}

export function entryIn({ object }: ObjectApproval): string | undefined {
  return OBJECT_NAME.exec(object)?.groups?.entry;
}

/**
 * Gives each approval to the one destroyed object, or to the unit, that it names. One that fits several objects
 * approves none, and the copies of an object in two units are two objects.
 */
export class Approvals {
  /** The approvals that approve nothing, each with the objects that it fits. */
  public readonly unused: { readonly approval: Approval; readonly fits: readonly ModelObject[] }[] = [];
  private readonly granted = new Map<string, Approval>();
  private readonly grantedUnits = new Map<string | undefined, Approval>();
  private readonly byName: Map<string, ModelObject[]>;
  private readonly byUnit = new Map<string | undefined, Set<string>>();
  private readonly entries: ReadonlySet<string>;

  /** @param units those of BEFORE */
  constructor(
    approvals: readonly Approval[],
    destructions: readonly Destruction[],
    private readonly units: readonly Unit[] = [],
  ) {
    const targets = destructions.flatMap(({ approvers }) => approvers);
    const distinct = new Map(targets.map(({ object }) => [keyOfTarget(object), object]));
    this.entries = new Set(targets.map(({ object, entry }) => keyOfTarget(object, entry)));
    this.byName = groupBy(distinct.values(), ({ kind, name }) => `${kind.toLowerCase()}/${name}`);
    for (const { id, approvers } of destructions) {
      for (const unit of approvers.map(({ object }) => unitOf(object))) {
        this.byUnit.set(unit, (this.byUnit.get(unit) ?? new Set<string>()).add(id));
      }
    }
    for (const approval of approvals) {
      if ('object' in approval) {
        this.grantObject(approval);
      } else if (approval.destroys !== this.countIn(approval.unit)) {
        this.unused.push({ approval, fits: [] });
      } else if (!this.grantedUnits.get(approval.unit)?.reason) {
        this.grantedUnits.set(approval.unit, approval);
      }
    }
  }

  /** The approval of this one of the object's entries, or else of the whole object, or else of its unit. */
  public of(object: ModelObject, entry?: string): Approval | undefined {
    return (
      this.granted.get(keyOfTarget(object, entry)) ??
      this.granted.get(keyOfTarget(object)) ??
      this.grantedUnits.get(unitOf(object))
    );
  }

  /** How many destructions an approval of this whole unit would let through. */
  public countIn(unit: string): number {
    return this.byUnit.get(unit)?.size ?? 0;
  }

  public hasUnit(unit: string): boolean {
    return this.units.some(({ name }) => name === unit);
  }

  /** What `--approve` takes for this object and no other. It has the group and the unit only where they can matter. */
  public nameFor(object: ModelObject): string {
    const { unit } = object.origin;
    // The pipeline of one environment may share its configuration with that of another.
    const isOneOfSeveral = unit && (this.units.length > 1 || unit.owner || environmentIn(unit.name));
    const short = spell(object, false);
    const name = this.objectsNamed(short, unit?.name).length === 1 ? short : spell(object, true);
    return isOneOfSeveral ? `${name}@${unit.name}` : name;
  }

  private grantObject(approval: ObjectApproval): void {
    const entry = entryIn(approval);
    const fits = this.objectsNamed(approval.object, approval.unit).filter(
      (object) => !entry || this.entries.has(keyOfTarget(object, entry)),
    );
    if (fits.length !== 1) {
      this.unused.push({ approval, fits });
    } else if (!this.granted.get(keyOfTarget(fits[0], entry))?.reason) {
      this.granted.set(keyOfTarget(fits[0], entry), approval);
    }
  }

  private objectsNamed(text: string, unit: string | undefined): readonly ModelObject[] {
    const { kind = '', group, namespace, name } = OBJECT_NAME.exec(text)?.groups ?? {};
    const fits = (this.byName.get(`${kind.toLowerCase()}/${name}`) ?? []).filter(
      (object) =>
        (group ?? object.group) === object.group &&
        (namespace ?? object.namespace) === object.namespace &&
        (unit ?? unitOf(object)) === unitOf(object),
    );
    // The full form of an object without a namespace has to be enough for it.
    const exact = fits.filter((object) => group !== undefined && object.namespace === namespace);
    return exact.length ? exact : fits;
  }
}

function unitOf({ origin }: ModelObject): string | undefined {
  return origin.unit?.name;
}

function keyOfTarget(object: ModelObject, entry = ''): string {
  return `${unitOf(object)}\n${object.key}#${entry}`;
}

function spell({ kind, group, namespace, name }: Identity, withGroup: boolean): string {
  return `${kind}${withGroup && group ? `.${group}` : ''}/${namespace ? `${namespace}/` : ''}${name}`;
}
