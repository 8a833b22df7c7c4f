import { Arrow, arrowsBetween } from './arrows';
import { groupBy } from '../../../../model/collections/multimap';
import type { PageNode } from '../../html/page-graph';
import type { Context } from '../context';
import { compareNames, Group } from '../groups';
import { markOf } from '../marks';
import type { Subject } from '../subject';

/** One object, a stack of similar ones, or a folded group. */
export interface Box {
  /** The position of its band, from the top. */
  readonly band: number;
  readonly nodes: readonly PageNode[];
  readonly group?: Group;
}

/** What is drawn: few enough boxes to read, however large or deep the graph. */
export interface Scene {
  /** The depths that each band holds. */
  readonly bands: readonly (readonly number[])[];
  /** In the order of their bands. */
  readonly boxes: readonly Box[];
  readonly arrows: readonly Arrow[];
}

/** A graph that is deeper than this is drawn as a few bands of many steps each. */
const MOST_BANDS = 60;
const MERGED_BANDS = 10;
/** A band with more objects than this is crowded, and its similar objects are stacked. */
const MOST_UNSTACKED = 16;
const SMALLEST_STACK = 4;
/** If stacking by kind leaves more boxes than this, kinds are mixed. */
const MOST_BOXES = 48;

export function composeScene(context: Context, subject: Subject): Scene {
  const { index, groups } = context;
  const byFold = groupBy(
    subject.nodes,
    (node) => groups.around(node).find((group) => subject.folded.has(group)) ?? null,
  );
  const loose = [...(byFold.get(null) ?? []), ...subject.surroundings];
  // A folded group is in the step of its first object, so that all that it needs is further down.
  const folds = [...byFold].flatMap(([group, nodes]) =>
    group ? [{ group, nodes, depth: nodes.reduce((first, { depth }) => Math.min(first, depth), Infinity) }] : [],
  );

  const depths = [...new Set([...loose, ...folds].map(({ depth }) => depth))].sort((left, right) => left - right);
  const depthsPerBand = depths.length > MOST_BANDS ? Math.ceil(depths.length / MERGED_BANDS) : 1;
  const bandOf = new Map(depths.map((depth, position) => [depth, Math.floor(position / depthsPerBand)]));
  const bands = [...groupBy(depths, (depth) => bandOf.get(depth)).values()];
  const looseByBand = groupBy(loose, ({ depth }) => bandOf.get(depth));
  const foldsByBand = groupBy(folds, ({ depth }) => bandOf.get(depth));

  const boxes = bands.flatMap((_, band): Box[] => [
    ...(foldsByBand.get(band) ?? [])
      .sort((left, right) => compareNames(left.group, right.group))
      .map(({ group, nodes }) => ({ band, group, nodes })),
    ...stacksOf(looseByBand.get(band) ?? [], context, subject.selected).map((nodes) => ({ band, nodes })),
  ]);
  return { bands, boxes, arrows: arrowsBetween(boxes, index.graph) };
}

/** Objects with different marks never share a stack, so that its colour is true of them all. */
function stacksOf(nodes: readonly PageNode[], { index }: Context, selected?: PageNode): PageNode[][] {
  const sorted = [...nodes].sort((left, right) => left.kind.localeCompare(right.kind) || compareNames(left, right));
  const stacksBy = (keyOf: (node: PageNode) => string): PageNode[][] =>
    [...groupBy(sorted, (node) => (node === selected ? node : keyOf(node))).values()].flatMap((alike) =>
      alike.length < SMALLEST_STACK ? alike.map((node) => [node]) : [alike],
    );
  if (nodes.length <= MOST_UNSTACKED) {
    return sorted.map((node) => [node]);
  }
  const byKind = stacksBy((node) => `${markOf(node, index).key} ${node.group} ${node.kind}`);
  return byKind.length <= MOST_BOXES ? byKind : stacksBy((node) => markOf(node, index).key);
}
