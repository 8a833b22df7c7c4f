import { groupBy } from '../../model/collections/multimap';
import { components, cycleThrough, EdgeFilter, reach } from '../../model/collections/traversal';
import { isOpaque } from '../../model/composed';
import { Edge } from '../../model/edges';
import { junctionsOf } from '../../model/junctions';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';

export interface Cycle {
  readonly members: readonly ModelObject[];
  readonly path: readonly ModelObject[];
  readonly strength: Edge['strength'];
}

export interface TeardownOrder {
  /** An object is deeper than all that need it, except within a cycle. */
  readonly depths: ReadonlyMap<ModelObject, number>;
  readonly cycles: readonly Cycle[];
}

type Links = Pick<Model, 'objects' | 'needs'>;

/**
 * Admission policies, and Crossplane's own settings and packages, serve the whole teardown though no manifest names
 * them.
 */
const MACHINERY_GROUPS: readonly string[] = [
  'admissionregistration.k8s.io',
  'apiextensions.crossplane.io',
  'pkg.crossplane.io',
];

const strands: EdgeFilter = ({ strength }) => strength === 'strands';

/** Puts each object as early as it can go, in linear time. Sorted objects and edges give one result for one graph. */
export function teardownOrder(model: Model, objects: readonly ModelObject[], edges: readonly Edge[]): TeardownOrder {
  const junctions = junctionsOf(model.selections);
  const isReal = (object: ModelObject): boolean => !junctions.nodes.has(object);
  const outgoing = groupBy([...edges, ...junctions.edges, ...unseenEdges(model)], ({ from }) => from);
  const links: Links = { objects, needs: (object) => outgoing.get(object) ?? [] };
  const depths = new Map(objects.map((object) => [object, 0]));
  const cycles: Cycle[] = [];
  const depthOf = (object: ModelObject): number => depths.get(object) ?? 0;
  const deepest = (members: readonly ModelObject[]): number =>
    members.reduce((most, member) => Math.max(most, depthOf(member)), 0);
  const deepen = (object: ModelObject, depth: number): void =>
    void depths.set(object, Math.max(depthOf(object), depth));

  for (const members of components(links).reverse()) {
    const inside = new Set(members);
    const start = deepest(members);
    // Within a cycle, references are ignored. The edges that would leave an object stuck then decide the order, as far
    // as they can.
    const knots = components(
      { ...links, objects: members.filter(isReal) },
      (edge) => inside.has(edge.to) && strands(edge),
    ).reverse();
    for (const knot of knots) {
      const tied = new Set(knot);
      const depth = Math.max(start, deepest(knot));
      for (const member of knot) {
        depths.set(member, depth);
      }
      for (const edge of knot.flatMap(links.needs)) {
        if (!inside.has(edge.to) || !isReal(edge.to) || (strands(edge) && !tied.has(edge.to))) {
          deepen(edge.to, depth + 1);
        }
      }
      if (knot.length > 1) {
        cycles.push(cycleAmong(links, knot, 'strands'));
      }
    }
    // A junction takes no step of its own.
    for (const { from, to } of members.filter((member) => !isReal(member)).flatMap(links.needs)) {
      if (!inside.has(to)) {
        deepen(to, depthOf(from));
      }
    }
    if (knots.length > 1) {
      const { path } = cycleAmong(links, members, 'retries', knots);
      cycles.push({ members: members.filter(isReal), path: path.filter(isReal), strength: 'retries' });
    }
  }

  // An ordering Usage has to last as long as its user, so it goes with that user and not at once.
  for (const { object, by, blocks } of model.usages) {
    if (!blocks || !by?.target) {
      continue;
    }
    deepen(
      object,
      links.needs(object).reduce((latest, { to }) => Math.min(latest, depthOf(to) - 1), depthOf(by.target)),
    );
  }

  const isMachinery = (object: ModelObject): boolean =>
    object.role === 'other' && MACHINERY_GROUPS.includes(object.group) && !outgoing.has(object);
  const last = deepest(objects.filter((object) => !isMachinery(object))) + 1;
  for (const object of objects.filter(isMachinery)) {
    deepen(object, last);
  }
  return { depths, cycles };
}

/**
 * Composed resources that could not be rendered may use any config or Provider. So configs and Providers wait for every
 * such composite, unless they need one themselves. That exception also prevents a cycle.
 */
function unseenEdges(model: Model): Edge[] {
  const composites = model.withRole('composite').filter((composite) => {
    const rendering = model.renderingOf(composite);
    return !rendering || isOpaque(rendering);
  });
  const dependents = reach(model, composites, 'neededBy');
  return (['config', 'provider'] as const).flatMap((kind) =>
    model
      .withRole(kind)
      .filter((to) => !dependents.has(to))
      .flatMap((to) => composites.map((from): Edge => ({ from, to, kind, strength: 'strands' }))),
  );
}

/** @param knots parts whose own cycles are named already, so that the path must leave one. */
function cycleAmong(
  links: Links,
  members: readonly ModelObject[],
  strength: Edge['strength'],
  knots: readonly ModelObject[][] = [],
): Cycle {
  const inside = new Set(members);
  const knotOf = new Map(knots.flatMap((knot) => knot.map((member) => [member, knot] as const)));
  const follow: EdgeFilter = (edge) => inside.has(edge.to) && (strength === 'retries' || strands(edge));
  const first = [...members]
    .sort((left, right) => (left.key < right.key ? -1 : 1))
    .flatMap(links.needs)
    .find((edge) => follow(edge) && !(knotOf.has(edge.from) && knotOf.get(edge.from) === knotOf.get(edge.to))) as Edge;
  return { members, strength, path: (cycleThrough(links, first, follow) ?? []).map(({ from }) => from) };
}
