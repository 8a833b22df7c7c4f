import { compareTexts, Pair } from '../../model/collections/pair';
import { Edge, EdgeKind } from '../../model/edges';
import { withLongIntegers } from '../../model/long-integers';
import { textOf } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { sameValue } from '../../model/parameters/same-value';
import { Managed } from '../../model/views/managed';
import { haveSameOwner } from '../composed/ownership';

export { compareTexts };
export type { Pair };

/**
 * Edges that exist only while their target is declared. Once the target is removed, only BEFORE shows what needed it.
 */
const IMPLIED_EDGES: readonly EdgeKind[] = ['provider', 'definition', 'composition', 'runtime-config'];

/** Which object of BEFORE is which object of AFTER. Every list is in key order, whatever the order of the input. */
export class Pairing {
  /** Only in BEFORE. */
  public readonly dropped: ModelObject[] = [];
  /** Only in AFTER. */
  public readonly added: ModelObject[] = [];
  /** In both, with different manifests. */
  public readonly edited: Pair[] = [];
  public readonly editedResources: Pair<Managed>[] = [];

  private readonly forward = new Map<ModelObject, ModelObject>();
  private readonly backward = new Map<ModelObject, ModelObject>();

  constructor(
    public readonly before: Model,
    public readonly after: Model,
  ) {
    // An object with only `generateName` is a hook, which is made anew at every sync.
    for (const object of before.objects) {
      if (!object.name) {
        continue;
      }
      const next = counterpartIn(after, object);
      if (!next || !haveSameOwner(object, next)) {
        this.dropped.push(object);
        continue;
      }
      this.forward.set(object, next);
      this.backward.set(next, object);
      if (!sameValue(withLongIntegers(object.manifest, BigInt), withLongIntegers(next.manifest, BigInt))) {
        this.edited.push({ before: object, after: next });
      }
    }
    this.added = after.objects.filter((object) => object.name && !this.backward.has(object)).sort(byKey);
    this.dropped.sort(byKey);
    for (const pair of this.edited.sort((left, right) => byKey(left.before, right.before))) {
      const [was, is] = [before.managed(pair.before), after.managed(pair.after)];
      if (was && is) {
        this.editedResources.push({ before: was, after: is });
      }
    }
  }

  /** What an object of BEFORE is in AFTER. */
  public next(object: ModelObject): ModelObject | undefined {
    return this.forward.get(object);
  }

  /** What an object of AFTER was in BEFORE. */
  public previous(object: ModelObject): ModelObject | undefined {
    return this.backward.get(object);
  }

  /** Whether AFTER declares this object, which may be of either revision. */
  public isInAfter(object: ModelObject): boolean {
    return this.forward.has(object) || (object.declared && this.after.index.get(object.key) === object);
  }

  /** The object as it is once AFTER is applied. */
  public latest(object: ModelObject): ModelObject {
    return this.forward.get(object) ?? object;
  }

  /** An object of either revision as a managed resource. */
  public managed(object: ModelObject): Managed | undefined {
    return this.before.managed(object) ?? this.after.managed(object);
  }

  /**
   * What needs this object once AFTER is applied and before anything is pruned: objects that stay count with their new
   * manifests, those that leave with their old ones. Each is given as BEFORE has it, unless it is new.
   */
  public dependents(object: ModelObject, kind: EdgeKind, accepts: (edge: Edge) => boolean = () => true): ModelObject[] {
    const found = new Set<ModelObject>();
    const old = this.before.index.get(object.key);
    for (const edge of old ? this.before.neededBy(old) : []) {
      if (edge.kind === kind && accepts(edge) && this.persists(edge)) {
        found.add(edge.from);
      }
    }
    const current = this.forward.get(object) ?? this.after.index.get(object.key);
    for (const edge of current ? this.after.neededBy(current) : []) {
      if (edge.kind === kind && accepts(edge)) {
        found.add(this.backward.get(edge.from) ?? this.before.index.get(edge.from.key) ?? edge.from);
      }
    }
    return [...found].sort(byKey);
  }

  private persists({ from, to, kind }: Edge): boolean {
    const next = this.forward.get(from);
    if (!next || IMPLIED_EDGES.includes(kind)) {
      return true;
    }
    // When a config of an unknown provider is removed, the node that replaces it in AFTER has a guessed API group,
    // which may differ.
    return (
      kind === 'config' &&
      this.after.needs(next).some((edge) => edge.kind === kind && !edge.to.declared && String(edge.to) === String(to))
    );
  }
}

/** Finds the object in the other revision. Its key may differ there if only one of them has the CRD of its kind. */
function counterpartIn(model: Model, object: ModelObject): ModelObject | undefined {
  const exact = model.index.get(object.key);
  if (exact?.declared) {
    return exact;
  }
  const { group, kind, name, metadata } = object;
  return model.index.find({ group, kind, name, namespace: textOf(metadata.namespace) });
}

export function byKey(left: ModelObject, right: ModelObject): number {
  return compareTexts(left.key, right.key);
}
