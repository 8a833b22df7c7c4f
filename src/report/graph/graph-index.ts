import type { Graph, GraphEdge, GraphFinding, GraphNode } from './graph';
import { groupBy } from '../../model/collections/multimap';

export type Direction = 'needs' | 'neededBy';

/** Look-ups over a graph, for the printers and for the page. */
export class GraphIndex {
  private readonly byId: ReadonlyMap<string, GraphNode>;
  private readonly edges: Readonly<Record<Direction, ReadonlyMap<string, GraphEdge[]>>>;
  private readonly findings: ReadonlyMap<string, { finding: GraphFinding }[]>;
  private readonly steps: ReadonlyMap<number, number>;

  constructor(public readonly graph: Graph) {
    this.byId = new Map(graph.nodes.map((node) => [node.id, node]));
    this.edges = { needs: groupBy(graph.edges, ({ from }) => from), neededBy: groupBy(graph.edges, ({ to }) => to) };
    const mentions = graph.findings.flatMap((finding) =>
      [...new Set(finding.objects.map(({ id }) => id))].map((id) => ({ id, finding })),
    );
    this.findings = groupBy(mentions, ({ id }) => id);
    this.steps = new Map(graph.steps.map(([first], index) => [this.node(first).depth, index + 1]));
  }

  public has(id: string): boolean {
    return this.byId.has(id);
  }

  public node(id: string): GraphNode {
    return this.byId.get(id) as GraphNode;
  }

  /** The number of the step at this depth. Undefined if only undeclared objects are there. */
  public stepAt(depth: number): number | undefined {
    return this.steps.get(depth);
  }

  /** The findings that involve this object, worst first. */
  public findingsOf(id: string): GraphFinding[] {
    return this.findings.get(id)?.map(({ finding }) => finding) ?? [];
  }

  /** The objects one edge away, each with the edges that lead there. */
  public neighbours(id: string, direction: Direction): Map<string, GraphEdge[]> {
    return groupBy(this.edges[direction].get(id) ?? [], (edge) => (direction === 'needs' ? edge.to : edge.from));
  }

  /** Every other object within `hops` edges, nearest first, each with the object that it was reached from. */
  public reach(start: string, direction: Direction, hops = Infinity): Map<string, string> {
    const reachedFrom = new Map<string, string>();
    let frontier = [start];
    for (let hop = 0; hop < hops && frontier.length; hop++) {
      const next: string[] = [];
      for (const id of frontier) {
        for (const neighbour of this.neighbours(id, direction).keys()) {
          if (neighbour === start || reachedFrom.has(neighbour)) {
            continue;
          }
          reachedFrom.set(neighbour, id);
          next.push(neighbour);
        }
      }
      frontier = next;
    }
    return reachedFrom;
  }
}
