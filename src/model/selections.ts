import { pushTo } from './collections/multimap';
import type { Edge } from './edges';
import { FieldPath } from './manifest';
import { ModelObject } from './model-object';

/** A selector in one resource. */
export interface Selector {
  readonly from: ModelObject;
  readonly field: FieldPath;
}

/**
 * Many selectors that all match the same many objects. It stands for a `reference` edge from each selector to each
 * target, which would be millions of edges for a few thousand objects.
 */
export interface Selection {
  readonly selectors: readonly Selector[];
  readonly targets: readonly ModelObject[];
}

/** With more selectors than this, and more targets, they make a selection and not single edges. */
export const MOST_SINGLE_EDGES = 8;

/** The edges that these selectors and targets stand for. Nothing needs itself. */
export function edgesOf({ selectors, targets }: Selection): Edge[] {
  return selectors.flatMap(({ from, field }) =>
    targets
      .filter((to) => to !== from)
      .map((to): Edge => ({ from, to, kind: 'reference', strength: 'retries', field })),
  );
}

/** Gives the edges at one end of each object, and spells out those of selections only for an object that is asked about. */
export class EdgesWithSelections {
  private readonly parts = new Map<ModelObject, Selection[]>();
  private readonly spelledOut = new Map<ModelObject, readonly Edge[]>();

  constructor(
    private readonly single: ReadonlyMap<ModelObject, readonly Edge[]>,
    selections: readonly Selection[],
    end: 'from' | 'to',
  ) {
    for (const { selectors, targets } of selections) {
      if (end === 'from') {
        selectors.forEach((selector) => pushTo(this.parts, selector.from, { selectors: [selector], targets }));
      } else {
        targets.forEach((target) => pushTo(this.parts, target, { selectors, targets: [target] }));
      }
    }
  }

  public singleAt(object: ModelObject): readonly Edge[] {
    return this.single.get(object) ?? [];
  }

  public allAt(object: ModelObject): readonly Edge[] {
    const parts = this.parts.size ? this.parts.get(object) : undefined;
    if (!parts) {
      return this.singleAt(object);
    }
    let edges = this.spelledOut.get(object);
    if (!edges) {
      edges = this.singleAt(object).concat(parts.flatMap(edgesOf));
      this.spelledOut.set(object, edges);
    }
    return edges;
  }
}
