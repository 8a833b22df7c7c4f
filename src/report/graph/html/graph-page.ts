import { PageChange, PageGraph, PageNode, PageVerdict } from './page-graph';
import { verdictsOn } from './verdicts';
import { Model } from '../../../model/model';
import { ModelObject } from '../../../model/model-object';
import { Graph } from '../graph';
import { idOfObject, idsOf } from '../ids';

export interface GraphPageInput {
  /** What to show: `whole`, or a part of it. */
  readonly graph: Graph;
  readonly whole: Graph;
  /** The model that `whole` was built from. */
  readonly model: Model;
  readonly clusters: readonly Model[];
}

/** The page of `graph`. It keeps the edges that leave a narrowed graph, so that it can say what an object needs. */
export function graphPage({ graph, whole, model, clusters }: GraphPageInput): PageGraph {
  const shown = new Set(graph.nodes.map(({ id }) => id));
  return {
    ...graph,
    nodes: pageNodesOf(
      graph,
      model,
      verdictsOn(clusters, () => true),
    ),
    edges: whole.edges.filter(({ from, to }) => shown.has(from) || shown.has(to)),
    selections: whole.selections.filter(({ selectors }) => selectors.some(({ from }) => shown.has(from))),
  };
}

/** The nodes, with what only the page shows of them. */
export function pageNodesOf(
  graph: Graph,
  model: Model,
  verdicts: ReadonlyMap<string, PageVerdict>,
  changesOf?: (object: ModelObject) => PageChange[] | undefined,
): PageNode[] {
  const objects = new Map(Array.from(idsOf(model), ([object, id]) => [id, object]));
  return graph.nodes.map((node) => {
    const object = objects.get(node.id);
    return {
      ...node,
      unit: object?.delivered.origin.unit?.name,
      composite: object?.composed && idOfObject(object.composed.composite),
      verdict: object && verdicts.get(idOfObject(object)),
      changes: object && changesOf?.(object),
    };
  });
}
