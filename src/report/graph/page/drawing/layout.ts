import type { Arrow } from './arrows';
import type { Box, Scene } from './scene';
import { groupBy } from '../../../../model/collections/multimap';

/** The height of a box without its name, and of each line of the name. */
const FRAME_HEIGHT = 46;
const NAME_LINE_HEIGHT = 19;
const MOST_NAME_LINES = 3;
/** A guess for a wide font. If it is too low, a name ends in an ellipsis. */
const CHARACTER_WIDTH = 9.2;
const NARROWEST_BOX = 196;
const WIDEST_BOX = 280;
/** The space between two columns, in which arrows pass the boxes. */
const GUTTER = 24;
const LINE_GAP = 22;
const BAND_PADDING = 16;
const BAND_GAP = 6;
/** The room for the bands' headings, on the left. */
const HEADING_WIDTH = 84;
const LANES = [0, -6, 6];

export interface Place {
  readonly column: number;
  readonly left: number;
  readonly top: number;
  readonly height: number;
  readonly nameLines: number;
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly boxWidth: number;
  readonly bands: readonly { readonly top: number; readonly height: number }[];
  /** In reading order. */
  readonly places: ReadonlyMap<Box, Place>;
}

/** Puts the boxes on a grid of this width. A long step wraps like text, so the drawing never has to shrink. */
export function layOut({ boxes, arrows }: Scene, available: number): Layout {
  const byBand = [...groupBy(boxes, ({ band }) => band).values()];
  const room = Math.max(available - HEADING_WIDTH - GUTTER / 2, NARROWEST_BOX + GUTTER);
  const fullest = byBand.reduce((most, { length }) => Math.max(most, length), 1);
  const columns = Math.min(fullest, Math.floor(room / (NARROWEST_BOX + GUTTER)));
  const boxWidth = Math.min(WIDEST_BOX, Math.floor(room / columns) - GUTTER);
  const margin = HEADING_WIDTH + (room - columns * (boxWidth + GUTTER) + GUTTER) / 2;

  const places = new Map<Box, Place>();
  const incoming = groupBy(arrows, ({ to, implied }) => (implied ? undefined : to));
  // A box goes below those that need it, which keeps arrows short.
  const wishOf = (box: Box): number => {
    const above = (incoming.get(box) ?? []).flatMap(({ from }) => places.get(from)?.column ?? []);
    return above.length ? above.reduce((sum, column) => sum + column) / above.length : (columns - 1) / 2;
  };
  let top = 0;
  const bands = byBand.map((members) => {
    const cells =
      members.length > columns ? members.map((box, cell) => ({ box, cell })) : cellsInOneLine(members, columns, wishOf);
    let lineTop = top + BAND_PADDING;
    for (const line of groupBy(cells, ({ cell }) => Math.floor(cell / columns)).values()) {
      const nameLines = Math.max(...line.map(({ box }) => nameLinesOf(box, boxWidth)));
      const height = FRAME_HEIGHT + nameLines * NAME_LINE_HEIGHT;
      for (const { box, cell } of line) {
        const column = cell % columns;
        places.set(box, { column, left: margin + column * (boxWidth + GUTTER), top: lineTop, height, nameLines });
      }
      lineTop += height + LINE_GAP;
    }
    const band = { top, height: lineTop - LINE_GAP + BAND_PADDING - top };
    top += band.height + BAND_GAP;
    return band;
  });
  return { width: HEADING_WIDTH + room + GUTTER / 2, height: top, boxWidth, bands, places };
}

function nameLinesOf({ group, nodes }: Box, boxWidth: number): number {
  const { length } = group?.name ?? (nodes.length > 1 ? '' : nodes[0].name);
  const lines = (length * CHARACTER_WIDTH) / (boxWidth - 20);
  // A name that wraps leaves some room unused at the end of each line.
  return lines <= 1 ? 1 : Math.min(MOST_NAME_LINES, Math.ceil(lines * 1.1));
}

function cellsInOneLine(
  boxes: readonly Box[],
  columns: number,
  wishOf: (box: Box) => number,
): { box: Box; cell: number }[] {
  let free = 0;
  return boxes
    .map((box) => ({ box, wish: wishOf(box) }))
    .sort((left, right) => left.wish - right.wish)
    .map(({ box, wish }, position) => {
      const cell = Math.min(Math.max(free, Math.floor(wish)), columns - boxes.length + position);
      free = cell + 1;
      return { box, cell };
    });
}

/** The arrow as SVG path data. It leaves a box at the bottom, enters one at the top, and passes others in a gutter. */
export function pathOf({ from, to }: Arrow, { places, boxWidth }: Layout): string {
  const [start, end] = [places.get(from), places.get(to)] as [Place, Place];
  const [startX, startY] = [start.left + boxWidth / 2, start.top + start.height];
  const [endX, endY] = [end.left + boxWidth / 2, end.top];
  const drop = endY - startY;
  if (drop > 0 && drop < FRAME_HEIGHT) {
    // Arrows from the side get a head of their own, so that each can be followed.
    const lean = Math.sign(startX - endX) * (boxWidth / 5);
    const [x1, x2, y] = [startX - lean, endX + lean, startY + (drop - 6) / 2];
    return `M${x1},${startY}C${x1},${y} ${x2},${y} ${x2},${endY - 6}v6`;
  }
  const isOnLeft = start.column < end.column || (start.column === end.column && drop > 0);
  const lane = (isOnLeft ? end.left - GUTTER / 2 : end.left + boxWidth + GUTTER / 2) + LANES[to.band % LANES.length];
  const [exitX, entryX] = [start, end].map(({ left }) => (lane < left ? left + 28 : left + boxWidth - 28));
  const [below, above] = [startY + 8, endY - 13];
  const turn = Math.sign(above - below) * 6;
  const [out, back] = [Math.sign(lane - exitX) * 6, Math.sign(entryX - lane) * 6];
  return (
    `M${exitX},${startY}Q${exitX},${below} ${exitX + out},${below}H${lane - out}Q${lane},${below} ${lane},${below + turn}` +
    `V${above - turn}Q${lane},${above} ${lane + back},${above}H${entryX - back}Q${entryX},${above} ${entryX},${above + 6}V${endY}`
  );
}
