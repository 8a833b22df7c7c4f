import { Edge } from '../edges';
import { Model } from '../model';
import { ModelObject } from '../model-object';

export type EdgeFilter = (edge: Edge) => boolean;
export type Graph = Pick<Model, 'objects' | 'needs'>;

/**
 * Everything that can be reached from `starts`, themselves included, along edges (`needs`) or against them
 * (`neededBy`).
 */
export function reach(
  model: Model,
  starts: Iterable<ModelObject>,
  direction: 'needs' | 'neededBy',
  follow: EdgeFilter = () => true,
): Set<ModelObject> {
  const reached = new Set(starts);
  for (const object of reached) {
    for (const edge of model[direction](object)) {
      if (follow(edge)) {
        reached.add(direction === 'needs' ? edge.to : edge.from);
      }
    }
  }
  return reached;
}

/**
 * The strongly connected components, each after all those that it needs. This is an order in which to create the
 * objects, and its reverse is an order in which to delete them. A component of more than one object is a cycle. This is
 * Tarjan's algorithm without recursion, so a deep graph cannot overflow the stack.
 */
export function components(model: Graph, follow: EdgeFilter = () => true): ModelObject[][] {
  interface Visit {
    readonly object: ModelObject;
    readonly order: number;
    low: number;
    nextEdge: number;
    open: boolean;
  }
  const visits = new Map<ModelObject, Visit>();
  const unassigned: Visit[] = [];
  const path: Visit[] = [];
  const result: ModelObject[][] = [];
  const enter = (object: ModelObject): void => {
    const visit = { object, order: visits.size, low: visits.size, nextEdge: 0, open: true };
    visits.set(object, visit);
    unassigned.push(visit);
    path.push(visit);
  };

  for (const root of model.objects) {
    if (!visits.has(root)) {
      enter(root);
    }
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const edge = model.needs(visit.object)[visit.nextEdge++];
      if (edge) {
        if (!follow(edge)) {
          continue;
        }
        const target = visits.get(edge.to);
        if (!target) {
          enter(edge.to);
        } else if (target.open) {
          visit.low = Math.min(visit.low, target.order);
        }
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent) {
        parent.low = Math.min(parent.low, visit.low);
      }
      if (visit.low === visit.order) {
        const members = unassigned.splice(unassigned.lastIndexOf(visit));
        for (const member of members) {
          member.open = false;
        }
        result.push(members.map(({ object }) => object));
      }
    }
  }
  return result;
}

/** The shortest cycle that begins with this edge, or undefined if it is on none. */
export function cycleThrough(model: Graph, first: Edge, follow: EdgeFilter): Edge[] | undefined {
  const arrivedBy = new Map([[first.to, first]]);
  for (const object of arrivedBy.keys()) {
    if (object === first.from) {
      const cycle = [arrivedBy.get(object) as Edge];
      while (cycle[cycle.length - 1] !== first) {
        cycle.push(arrivedBy.get(cycle[cycle.length - 1].from) as Edge);
      }
      return cycle.reverse();
    }
    for (const edge of model.needs(object)) {
      if (!arrivedBy.has(edge.to) && follow(edge)) {
        arrivedBy.set(edge.to, edge);
      }
    }
  }
  return undefined;
}
