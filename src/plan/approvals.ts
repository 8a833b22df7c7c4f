import { Identity, ModelObject } from '../model/model-object';
import { groupBy } from '../model/multimap';

/** Permission to destroy one object, or what one entry of a Composition or composite stands for. */
export interface Approval {
  /** `KIND[.GROUP]/[NAMESPACE/]NAME[#ENTRY]`. */
  readonly object: string;
  readonly reason?: string;
  /** Where it was given, for messages: `at cdk8s-crossplane.yaml:4`. */
  readonly source: string;
}

/** Something that can be approved. */
export interface ApprovalTarget {
  readonly object: ModelObject;
  readonly entry?: string;
}

const OBJECT_NAME =
  /^(?<kind>[^/.\s]+)(?:\.(?<group>[^/\s]+))?\/(?:(?<namespace>[^/\s#]+)\/)?(?<name>[^/\s#]+)(?:#(?<entry>.+))?$/;

export function isObjectName(text: string): boolean {
  return OBJECT_NAME.test(text);
}

/** Gives each approval to the one destroyed object that it names. One that fits several approves none. */
export class Approvals {
  /** The approvals that approve nothing, each with the objects that it fits. */
  public readonly unused: { readonly approval: Approval; readonly fits: readonly ModelObject[] }[] = [];
  private readonly granted = new Map<string, Approval>();
  private readonly byName: Map<string, ModelObject[]>;

  constructor(approvals: readonly Approval[], targets: readonly ApprovalTarget[]) {
    const distinct = new Map(targets.map(({ object }) => [object.key, object]));
    const entries = new Set(targets.map(({ object, entry }) => keyOfTarget(object, entry)));
    this.byName = groupBy(distinct.values(), ({ kind, name }) => `${kind.toLowerCase()}/${name}`);
    for (const approval of approvals) {
      const entry = OBJECT_NAME.exec(approval.object)?.groups?.entry;
      const fits = this.objectsNamed(approval.object).filter(
        (object) => !entry || entries.has(keyOfTarget(object, entry)),
      );
      if (fits.length !== 1) {
        this.unused.push({ approval, fits });
      } else if (!this.granted.get(keyOfTarget(fits[0], entry))?.reason) {
        this.granted.set(keyOfTarget(fits[0], entry), approval);
      }
    }
  }

  /** The approval of the whole object, or else of this one of its entries. */
  public of(object: ModelObject, entry?: string): Approval | undefined {
    return this.granted.get(keyOfTarget(object, entry)) ?? this.granted.get(keyOfTarget(object));
  }

  /** The text that approves this object and no other. It has the group only where that is needed. */
  public nameFor(object: ModelObject): string {
    const short = spell(object, false);
    return this.objectsNamed(short).length === 1 ? short : spell(object, true);
  }

  private objectsNamed(text: string): readonly ModelObject[] {
    const { kind = '', group, namespace, name } = OBJECT_NAME.exec(text)?.groups ?? {};
    const fits = (this.byName.get(`${kind.toLowerCase()}/${name}`) ?? []).filter(
      (object) => (group ?? object.group) === object.group && (namespace ?? object.namespace) === object.namespace,
    );
    // The full form of an object without a namespace has to be enough for it.
    const exact = fits.filter((object) => group !== undefined && object.namespace === namespace);
    return exact.length ? exact : fits;
  }
}

function keyOfTarget({ key }: ModelObject, entry = ''): string {
  return `${key}#${entry}`;
}

function spell({ kind, group, namespace, name }: Identity, withGroup: boolean): string {
  return `${kind}${withGroup && group ? `.${group}` : ''}/${namespace ? `${namespace}/` : ''}${name}`;
}
