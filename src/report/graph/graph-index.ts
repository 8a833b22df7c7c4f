import type { Graph, GraphEdge, GraphFinding, GraphSelection } from './graph';
import { groupBy, pushTo } from '../../model/collections/multimap';

export type Direction = 'needs' | 'neededBy';

/** Look-ups over a graph, for the printers and for the page. */
export class GraphIndex<G extends Graph = Graph> {
  private readonly byId: ReadonlyMap<string, G['nodes'][number]>;
  private readonly edges: Readonly<Record<Direction, ReadonlyMap<string, GraphEdge[]>>>;
  /** For each object, its own part of each selection that it is in. */
  private readonly selections: Readonly<Record<Direction, Map<string, GraphSelection[]>>> = {
    needs: new Map(),
    neededBy: new Map(),
  };
  private readonly findings: ReadonlyMap<string, { finding: GraphFinding }[]>;
  private readonly steps: ReadonlyMap<number, number>;

  constructor(public readonly graph: G) {
    this.byId = new Map(graph.nodes.map((node) => [node.id, node]));
    this.edges = { needs: groupBy(graph.edges, ({ from }) => from), neededBy: groupBy(graph.edges, ({ to }) => to) };
    for (const { selectors, targets } of graph.selections) {
      selectors.forEach((selector) => pushTo(this.selections.needs, selector.from, { selectors: [selector], targets }));
      targets.forEach((target) => pushTo(this.selections.neededBy, target, { selectors, targets: [target] }));
    }
    const mentions = graph.findings.flatMap((finding) =>
      [...new Set(finding.objects.map(({ id }) => id))].map((id) => ({ id, finding })),
    );
    this.findings = groupBy(mentions, ({ id }) => id);
    this.steps = new Map(graph.steps.map(([first], index) => [this.node(first).depth, index + 1]));
  }

  public has(id: string): boolean {
    return this.byId.has(id);
  }

  public node(id: string): G['nodes'][number] {
    return this.byId.get(id) as G['nodes'][number];
  }

  /** The number of the step at this depth. Undefined if only undeclared objects are there. */
  public stepAt(depth: number): number | undefined {
    return this.steps.get(depth);
  }

  /** The findings that involve this object, worst first. */
  public findingsOf(id: string): GraphFinding[] {
    return this.findings.get(id)?.map(({ finding }) => finding) ?? [];
  }

  /**
   * The objects one edge away, each with the edges that lead there.
   *
   * @param follows which of the selections to spell out.
   */
  public neighbours(
    id: string,
    direction: Direction,
    follows: (selection: GraphSelection) => boolean = () => true,
  ): Map<string, GraphEdge[]> {
    const selected = (this.selections[direction].get(id) ?? []).filter(follows).flatMap(edgesOf);
    const edges = (this.edges[direction].get(id) ?? []).concat(selected);
    return groupBy(edges, (edge) => (direction === 'needs' ? edge.to : edge.from));
  }

  /** Every other node within `hops` edges of `starts`, nearest first, each with the node that it was reached from. */
  public reach(starts: readonly string[], direction: Direction, hops = Infinity): Map<string, string> {
    const reachedFrom = new Map<string, string>();
    const visited = new Set(starts);
    // A selection leads to the same objects from wherever it is entered, so it is followed once.
    const followed = new Set<unknown>();
    const isNew = ({ selectors, targets }: GraphSelection): boolean => {
      const farSide = direction === 'needs' ? targets : selectors;
      return !followed.has(farSide) && Boolean(followed.add(farSide));
    };
    let frontier = starts;
    for (let hop = 0; hop < hops && frontier.length; hop++) {
      const next: string[] = [];
      for (const id of frontier) {
        for (const neighbour of this.neighbours(id, direction, isNew).keys()) {
          if (visited.has(neighbour) || !this.has(neighbour)) {
            continue;
          }
          visited.add(neighbour);
          reachedFrom.set(neighbour, id);
          next.push(neighbour);
        }
      }
      frontier = next;
    }
    return reachedFrom;
  }
}

function edgesOf({ selectors, targets }: GraphSelection): GraphEdge[] {
  return selectors.flatMap(({ from, field }) =>
    targets
      .filter((to) => to !== from)
      .map((to): GraphEdge => ({ from, to, kind: 'reference', strength: 'retries', field })),
  );
}
