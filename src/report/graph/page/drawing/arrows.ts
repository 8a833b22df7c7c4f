import type { Box } from './scene';
import type { Graph } from '../../graph';

/** Stands for all the edges from the objects of one box to those of another. */
export interface Arrow {
  readonly from: Box;
  readonly to: Box;
  strands: boolean;
  /** Whether a longer path says the same. Such an arrow is drawn only for the box that the user points at. */
  implied: boolean;
}

/** @param boxes in the order of their bands. */
export function arrowsBetween(boxes: readonly Box[], { edges, selections }: Graph): Arrow[] {
  const boxOf = new Map(boxes.flatMap((box) => box.nodes.map(({ id }) => [id, box] as const)));
  const leaving = new Map(boxes.map((box) => [box, new Map<Box, Arrow>()]));
  const add = (from: Box | undefined, to: Box | undefined, strands: boolean): void => {
    if (from && to && from !== to) {
      const arrow = leaving.get(from)?.get(to) ?? { from, to, strands, implied: false };
      arrow.strands ||= strands;
      leaving.get(from)?.set(to, arrow);
    }
  };
  for (const { from, to, strength } of edges) {
    add(boxOf.get(from), boxOf.get(to), strength === 'strands');
  }
  for (const { selectors, targets } of selections) {
    const targetBoxes = new Set(targets.map((id) => boxOf.get(id)));
    for (const from of new Set(selectors.map((selector) => boxOf.get(selector.from)))) {
      targetBoxes.forEach((to) => add(from, to, false));
    }
  }
  markImplied(leaving);
  return [...leaving.values()].flatMap((arrows) => [...arrows.values()]);
}

function markImplied(leaving: ReadonlyMap<Box, ReadonlyMap<Box, Arrow>>): void {
  const reachable = new Map<Box, ReadonlySet<Box>>();
  for (const [box, arrows] of [...leaving].reverse()) {
    const reached = new Set<Box>();
    const downward = [...arrows.values()].filter(({ to }) => to.band > box.band);
    for (const arrow of downward.sort((left, right) => left.to.band - right.to.band)) {
      arrow.implied = reached.has(arrow.to);
      if (!arrow.implied) {
        reached.add(arrow.to);
        reachable.get(arrow.to)?.forEach((beyond) => reached.add(beyond));
      }
    }
    reachable.set(box, reached);
  }
}
