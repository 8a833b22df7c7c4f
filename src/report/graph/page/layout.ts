import { EdgeLabel, GraphLabel, graphlib, layout, NodeLabel } from '@dagrejs/dagre';
import { Arrow, Box, isLaidOut, Scene } from './scene';

export const BOX_WIDTH = 164;
export const BOX_HEIGHT = 54;
export const COLUMN_GAP = 44;

export interface Layout {
  readonly width: number;
  readonly height: number;
  /** The vertical middle of a box. */
  middleOf(box: Box): number;
  /** The arrow as SVG path data. */
  pathOf(arrow: Arrow): string;
}

const ANCHOR = 'anchor';

export function leftOf(column: number): number {
  return column * (BOX_WIDTH + COLUMN_GAP);
}

/** The columns are the teardown's steps. dagre orders the boxes within them, and finds the arrows a way between. */
export function layOut({ columns, boxes, arrows }: Scene): Layout {
  const names = new Map(boxes.map((box, position) => [box, `box${position}`]));
  const name = (box: Box): string => names.get(box) as string;
  const graph = new graphlib.Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: 'LR', nodesep: 14, edgesep: 6, ranksep: COLUMN_GAP });
  graph.setNode(ANCHOR, { width: 0, height: 0 });
  for (const box of boxes) {
    graph.setNode(name(box), { width: BOX_WIDTH, height: BOX_HEIGHT });
  }
  // dagre makes every edge as short as `minlen` allows, so tying each loose end to one anchor fixes all the columns.
  const laidOut = arrows.filter(isLaidOut);
  const targets = new Set(laidOut.map(({ to }) => to));
  for (const { from, to } of laidOut) {
    graph.setEdge(name(from), name(to), { minlen: to.column - from.column });
  }
  for (const box of boxes) {
    if (!targets.has(box)) {
      graph.setEdge(ANCHOR, name(box), { minlen: box.column + 1 });
    }
  }
  layout(graph);

  const middleOf = (box: Box): number => graph.node(name(box)).y!;
  // An edge has a point in every gap and every column that it crosses.
  const lanesOf = ({ from, to }: Arrow): number[] =>
    graph
      .edge(name(from), name(to))
      .points!.slice(1, -1)
      .filter((_, position) => position % 2)
      .map(({ y }) => y);
  return {
    width: leftOf(columns.length) - COLUMN_GAP,
    height: graph.graph().height ?? 0,
    middleOf,
    pathOf: (arrow) =>
      arrow.to.column > arrow.from.column
        ? forwardPath(arrow, middleOf(arrow.from), isLaidOut(arrow) ? lanesOf(arrow) : [], middleOf(arrow.to))
        : returnPath(arrow, middleOf(arrow.from), middleOf(arrow.to)),
  };
}

/** @param lanes the height at which to cross each column on the way. */
function forwardPath({ from, to }: Arrow, startY: number, lanes: readonly number[], endY: number): string {
  let [x, y] = [leftOf(from.column) + BOX_WIDTH, startY];
  let path = `M${x},${y}`;
  const curveTo = (nextX: number, nextY: number): string =>
    `C${(x + nextX) / 2},${y} ${(x + nextX) / 2},${nextY} ${nextX},${nextY}`;
  lanes.forEach((lane, position) => {
    const left = leftOf(from.column + position + 1);
    path += `${curveTo(left, lane)}h${BOX_WIDTH}`;
    [x, y] = [left + BOX_WIDTH, lane];
  });
  return `${path}${curveTo(leftOf(to.column) - 7, endY)}h7`;
}

/** Within a column, downward arrows bow out on the right and upward ones on the left, so that both can be seen. */
function returnPath({ from, to }: Arrow, startY: number, endY: number): string {
  const onRight = from.column === to.column && startY < endY;
  const startX = leftOf(from.column) + (onRight ? BOX_WIDTH : 0);
  const entersRight = onRight || from.column !== to.column;
  const endX = leftOf(to.column) + (entersRight ? BOX_WIDTH : 0);
  const bow = (right: boolean): number => (right ? 0.8 : -0.8) * COLUMN_GAP;
  return (
    `M${startX},${startY + 10}C${startX + bow(onRight)},${startY + 10} ${endX + bow(entersRight)},${endY - 10} ` +
    `${endX},${endY - 10}`
  );
}
