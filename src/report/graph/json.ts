import { Graph, GraphEdge } from './graph';
import { GraphIndex } from './graph-index';
import { compareTexts } from '../../model/collections/pair';

const NO_EDGES = '\n  "edges": []';

/**
 * The JSON, in pieces. It has an edge for each pair of objects, also within a selection, and so it can be longer than
 * one string may be.
 */
export function* renderGraphJson(graph: Graph): Iterable<string> {
  const frame = `${JSON.stringify({ ...graph, edges: [], selections: undefined }, undefined, 2)}\n`;
  const index = new GraphIndex(graph);
  const [head, tail] = frame.split(NO_EDGES);
  yield `${head}\n  "edges": [`;
  let isEmpty = true;
  let piece = '';
  for (const { id } of graph.nodes) {
    for (const edge of inOrder(index.neighbours(id, 'needs'))) {
      piece += `${isEmpty ? '' : ','}${textOf(edge)}`;
      isEmpty = false;
    }
    if (piece.length > 2 ** 16) {
      yield piece;
      piece = '';
    }
  }
  yield `${piece}${isEmpty ? '' : '\n  '}]${tail}`;
}

function inOrder(neighbours: ReadonlyMap<string, GraphEdge[]>): GraphEdge[] {
  const keyOf = (edge: GraphEdge): string => Object.values(edge).join('\0');
  return [...neighbours.keys()]
    .sort()
    .flatMap((to) => (neighbours.get(to) ?? []).sort((left, right) => compareTexts(keyOf(left), keyOf(right))));
}

function textOf(edge: GraphEdge): string {
  return `\n${JSON.stringify(edge, undefined, 2)}`.replaceAll('\n', '\n    ');
}
