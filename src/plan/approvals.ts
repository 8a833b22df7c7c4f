import { Identity, ModelObject } from '../model/model-object';
import { groupBy } from '../model/multimap';

/** Leave to destroy one object. */
export interface Approval {
  /** `KIND[.GROUP]/[NAMESPACE/]NAME`. */
  readonly object: string;
  readonly reason?: string;
  /** Where it was given, for messages: `at cdk8s-crossplane.yaml:4`. */
  readonly source: string;
}

const OBJECT_NAME = /^(?<kind>[^/.\s]+)(?:\.(?<group>[^/\s]+))?\/(?:(?<namespace>[^/\s]+)\/)?(?<name>[^/\s]+)$/;

export function isObjectName(text: string): boolean {
  return OBJECT_NAME.test(text);
}

/** Gives each approval to the one destroyed object that it names. One that fits several approves none. */
export class Approvals {
  /** The approvals that approve nothing, each with the objects that it fits. */
  public readonly unused: { readonly approval: Approval; readonly fits: readonly ModelObject[] }[] = [];
  private readonly granted = new Map<string, Approval>();
  private readonly byName: Map<string, ModelObject[]>;

  constructor(approvals: readonly Approval[], destroyed: readonly ModelObject[]) {
    const distinct = new Map(destroyed.map((object) => [object.key, object]));
    this.byName = groupBy(distinct.values(), ({ kind, name }) => `${kind.toLowerCase()}/${name}`);
    for (const approval of approvals) {
      const fits = this.objectsNamed(approval.object);
      if (fits.length !== 1) {
        this.unused.push({ approval, fits });
      } else if (!this.granted.get(fits[0].key)?.reason) {
        this.granted.set(fits[0].key, approval);
      }
    }
  }

  public of(object: ModelObject): Approval | undefined {
    return this.granted.get(object.key);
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

function spell({ kind, group, namespace, name }: Identity, withGroup: boolean): string {
  return `${kind}${withGroup && group ? `.${group}` : ''}/${namespace ? `${namespace}/` : ''}${name}`;
}
