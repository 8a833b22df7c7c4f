import { groupBy } from './collections/multimap';
import { components, EdgeFilter } from './collections/traversal';
import { Edge } from './edges';
import { Model } from './model';
import { ModelObject } from './model-object';
import { Selection } from './selections';

/** Made-up nodes, and a few edges through them, that link the same objects as the many edges of some selections. */
export interface Junctions {
  readonly nodes: ReadonlySet<ModelObject>;
  readonly edges: readonly Edge[];
}

/** No object is on both sides of a junction, so each path through one is an edge that really exists. */
export function junctionsOf(selections: readonly Selection[]): Junctions {
  const nodes = new Set<ModelObject>();
  const edges: Edge[] = [];
  const link = (from: ModelObject, to: ModelObject): void =>
    void edges.push({ from, to, kind: 'reference', strength: 'retries' });
  const join = (sources: readonly ModelObject[], targets: readonly ModelObject[]): void => {
    if (sources.length && targets.length) {
      const junction = ModelObject.apart({ manifest: { apiVersion: 'v1', kind: 'Junction' }, origin: {} });
      nodes.add(junction);
      sources.forEach((from) => link(from, junction));
      targets.forEach((to) => link(junction, to));
    }
  };
  for (const { selectors, targets } of selections) {
    const sources = new Set(selectors.map(({ from }) => from));
    const mutual = targets.filter((target) => sources.delete(target));
    const isMutual = new Set(mutual);
    join([...sources], targets);
    join(
      mutual,
      targets.filter((target) => !isMutual.has(target)),
    );
    // Objects that select each other are in one cycle, and a ring says as much.
    if (mutual.length > 1) {
      mutual.forEach((from, position) => link(from, mutual[(position + 1) % mutual.length]));
    }
  }
  return { nodes, edges };
}

/** `components` of a model, without spelling out its selections. `follow` has to treat all references alike. */
export function componentsOf(model: Model, follow: EdgeFilter): ModelObject[][] {
  const { nodes, edges } = junctionsOf(model.selections);
  const added = groupBy(edges, ({ from }) => from);
  const joined = new Map(Array.from(added, ([from, more]) => [from, model.edgesFrom(from).concat(more)]));
  return components(
    { objects: model.objects, needs: (object) => joined.get(object) ?? model.edgesFrom(object) },
    follow,
  )
    .map((members) => members.filter((member) => !nodes.has(member)))
    .filter(({ length }) => length);
}
