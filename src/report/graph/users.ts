import { stepsOf } from './build-graph';
import { Graph, GraphNode } from './graph';
import { GraphIndex } from './graph-index';
import { hasPlaceholder } from '../../model/manifest';
import { listed } from '../../rules/wording';

/** The direct and indirect users of an object, nearest first, each with the object through which it uses it. */
export function usersOf(index: GraphIndex, target: string): [user: string, through: string][] {
  // A Usage that protects a bucket does not count as a user of the bucket's config.
  const isMereHolder = (id: string): boolean =>
    index.node(id).role === 'usage' && !index.neighbours(id, 'neededBy').size;
  return [...index.reach([target], 'neededBy')].filter(([user, through]) => through === target || !isMereHolder(user));
}

/** The part of the graph that holds these objects and their users. */
export function narrowToUsers(graph: Graph, targets: readonly GraphNode[]): Graph {
  const index = new GraphIndex(graph);
  const kept = new Set(targets.flatMap(({ id }) => [id, ...usersOf(index, id).map(([user]) => user)]));
  const nodes = graph.nodes.filter(({ id }) => kept.has(id));
  const possible = graph.nodes.filter(
    (node) => !kept.has(node.id) && targets.some((target) => mayTurnOutToBe(node, target)),
  );
  return {
    usersOf: targets.map(({ id }) => id),
    nodes,
    edges: graph.edges.filter(({ from, to }) => kept.has(from) && kept.has(to)),
    selections: graph.selections
      .map(({ selectors, targets: selected }) => ({ selectors, targets: selected.filter((id) => kept.has(id)) }))
      .filter((selection) => selection.targets.length),
    steps: stepsOf(nodes),
    cycles: graph.cycles.filter((cycle) => cycle.nodes.every((id) => kept.has(id))),
    findings: graph.findings.filter(({ objects }) => !objects.length || objects.some(({ id }) => kept.has(id))),
    caveats: [
      ...graph.caveats,
      ...(possible.length
        ? [`${listed(possible.map(({ label }) => label))} may be the same object once applied: ask for its users too`]
        : []),
    ],
  };
}

/**
 * Whether a placeholder, or a namespace that is left to whatever applies the manifests, could make the two one object.
 */
function mayTurnOutToBe(node: GraphNode, target: GraphNode): boolean {
  const mayEqual = (left?: string, right?: string): boolean =>
    left === right || [left, right].some((text) => !text || hasPlaceholder(text));
  return (
    !(node.declared && target.declared) &&
    node.group === target.group &&
    node.kind === target.kind &&
    mayEqual(node.name, target.name) &&
    mayEqual(node.namespace, target.namespace)
  );
}
