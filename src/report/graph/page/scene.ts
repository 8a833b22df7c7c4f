import { groupBy } from '../../../model/collections/multimap';
import type { GraphEdge, GraphNode } from '../graph';

/** One object, or a stack of several. */
export interface Box {
  readonly column: number;
  readonly nodes: readonly GraphNode[];
}

export interface Arrow {
  readonly from: Box;
  readonly to: Box;
  strands: boolean;
  /** Whether a longer path says the same. Such an arrow is drawn only for the selected box. */
  implied: boolean;
}

/** What is drawn: few enough boxes to read, and to lay out at once, however large or deep the graph. */
export interface Scene {
  /** The depths that each column holds. */
  readonly columns: readonly (readonly number[])[];
  readonly boxes: readonly Box[];
  readonly arrows: readonly Arrow[];
}

/** A graph that is deeper than this is drawn as a few bands of steps, one stack each. */
const MOST_COLUMNS = 24;
const BANDS = 6;
/** The most boxes in a column, tried in turn until the layout is cheap enough. */
const COLUMN_HEIGHTS = [24, 12, 6, 3, 1];
/**
 * dagre adds a node wherever an arrow crosses a column. Its time grows faster than their number, and it recurses along
 * them.
 */
const MOST_CROSSINGS = 1000;

/** Ways to stack a crowded column, finest first. */
const STACKINGS: readonly ((node: GraphNode) => string)[] = [
  ({ id }) => id,
  ({ declared, group, kind, namespace, fate }) => `${declared} ${group} ${kind} ${namespace} ${fate}`,
  ({ declared, group, kind, fate }) => `${declared} ${group} ${kind} ${fate}`,
  ({ declared, group, role, fate }) => `${declared} ${group} ${role} ${fate}`,
  ({ declared, role, fate }) => `${declared} ${role} ${fate}`,
  () => '',
];

/** @param pinned an object that keeps a box of its own. */
export function composeScene(nodes: readonly GraphNode[], edges: readonly GraphEdge[], pinned?: GraphNode): Scene {
  const depths = [...new Set(nodes.map(({ depth }) => depth))].sort((left, right) => left - right);
  const depthsPerColumn = depths.length > MOST_COLUMNS ? Math.ceil(depths.length / BANDS) : 1;
  const columnOf = new Map(depths.map((depth, position) => [depth, Math.floor(position / depthsPerColumn)]));
  const columns = [...groupBy(depths, (depth) => columnOf.get(depth)).values()];
  const byColumn = [...groupBy(nodes, ({ depth }) => columnOf.get(depth))].sort(([left], [right]) => left - right);

  let scene: Scene = { columns, boxes: [], arrows: [] };
  // Tall columns make the text small, so they are used only if nothing then has to be stacked.
  const heights = COLUMN_HEIGHTS.slice(byColumn.every(([, { length }]) => length <= COLUMN_HEIGHTS[0]) ? 0 : 1);
  for (const height of depthsPerColumn > 1 ? [1] : heights) {
    const boxes = byColumn.flatMap(([column, members]) =>
      stack(members, height, pinned).map((stacked) => ({ column, nodes: stacked })),
    );
    scene = { columns, boxes, arrows: arrowsBetween(boxes, edges) };
    const crossings = scene.arrows.filter(isLaidOut).reduce((sum, { from, to }) => sum + to.column - from.column, 0);
    if (crossings <= MOST_CROSSINGS) {
      break;
    }
  }
  return scene;
}

/** Whether the layout makes room for the arrow. The others are implied, or turn back in a cycle. */
export function isLaidOut({ from, to, implied }: Arrow): boolean {
  return !implied && to.column > from.column;
}

function stack(nodes: readonly GraphNode[], height: number, pinned?: GraphNode): GraphNode[][] {
  const stacksBy = (keyOf: (node: GraphNode) => string): GraphNode[][] => [
    ...groupBy(nodes, (node) => (node === pinned ? node : keyOf(node))).values(),
  ];
  const fitting = STACKINGS.find((keyOf) => stacksBy(keyOf).length <= height);
  return stacksBy(fitting ?? STACKINGS[STACKINGS.length - 1]);
}

/** @param boxes in the order of their columns. */
function arrowsBetween(boxes: readonly Box[], edges: readonly GraphEdge[]): Arrow[] {
  const boxOf = new Map(boxes.flatMap((box) => box.nodes.map(({ id }) => [id, box] as const)));
  const leaving = new Map(boxes.map((box) => [box, new Map<Box, Arrow>()]));
  for (const edge of edges) {
    const [from, to] = [boxOf.get(edge.from), boxOf.get(edge.to)];
    if (!from || !to || from === to) {
      continue;
    }
    const arrow = leaving.get(from)?.get(to) ?? { from, to, strands: false, implied: false };
    arrow.strands ||= edge.strength === 'strands';
    leaving.get(from)?.set(to, arrow);
  }

  const reachable = new Map<Box, ReadonlySet<Box>>();
  for (const [box, arrows] of [...leaving].reverse()) {
    const reached = new Set<Box>();
    for (const arrow of [...arrows.values()]
      .filter(isLaidOut)
      .sort((left, right) => left.to.column - right.to.column)) {
      arrow.implied = reached.has(arrow.to);
      if (!arrow.implied) {
        for (const beyond of [arrow.to, ...(reachable.get(arrow.to) ?? [])]) {
          reached.add(beyond);
        }
      }
    }
    reachable.set(box, reached);
  }
  return [...leaving.values()].flatMap((arrows) => [...arrows.values()]);
}
