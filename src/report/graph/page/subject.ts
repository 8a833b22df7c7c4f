import { Context } from './context';
import { foldedAmong, Group } from './groups';
import { Matches, search } from './search';
import type { PageNode } from '../html/page-graph';

/** What a view is about, and so what is drawn. */
export interface Subject {
  readonly selected?: PageNode;
  readonly scope?: Group;
  readonly matches?: Matches;
  /** The objects that were asked for. */
  readonly nodes: readonly PageNode[];
  /** The objects that are drawn only because those are linked to them. */
  readonly surroundings: readonly PageNode[];
  /** The groups among `nodes`, and those of them that are folded. */
  readonly groups: readonly Group[];
  readonly folded: ReadonlySet<Group>;
  readonly caption: string;
}

/** How far the drawing of one object's surroundings reaches in each direction. */
const SURROUNDING_HOPS = 6;

export function subjectOf(context: Context): Subject {
  const { index, groups, view } = context;
  const scope = groups.find(view.scope);
  const inScope = scope?.members ?? index.graph.nodes;
  const unfolded = { scope, surroundings: [], groups: [], folded: new Set<Group>() };
  if (view.object && index.has(view.object)) {
    const selected = index.node(view.object);
    const near = linkedTo(context, [selected], SURROUNDING_HOPS, SURROUNDING_HOPS);
    const isCut = near.length < linkedTo(context, [selected], Infinity, Infinity).length;
    const caption = `with what needs it and what it needs${isCut ? `, up to ${SURROUNDING_HOPS} links away` : ''}`;
    return { ...unfolded, selected, nodes: [selected, ...near], caption };
  }
  if (view.query?.trim()) {
    const matches = search(index, view.query, inScope);
    return { ...unfolded, matches, nodes: matches.best, caption: '' };
  }

  const changed = inScope.filter(({ changes }) => changes?.some(({ bookkeeping }) => !bookkeeping));
  const showsChanges = changed.length > 0 && !view.all;
  const nodes = showsChanges ? changed : inScope;
  const inside = groups.among(nodes, scope);
  return {
    scope,
    nodes,
    surroundings: showsChanges ? neighboursOfChanges(context, nodes) : linkedTo(context, nodes, Infinity, 0),
    groups: inside,
    folded: foldedAmong(inside, nodes.length, view),
    caption: showsChanges ? 'with the objects next to them' : scope ? 'with what it needs' : '',
  };
}

/** Nearly everything needs a Namespace and a Provider, so drawing those would tell a reviewer nothing. */
function neighboursOfChanges(context: Context, nodes: readonly PageNode[]): PageNode[] {
  return linkedTo(context, nodes, 1, 1).filter(({ role }) => role !== 'namespace' && role !== 'provider');
}

function linkedTo({ index }: Context, nodes: readonly PageNode[], needs: number, users: number): PageNode[] {
  const ids = nodes.map(({ id }) => id);
  const linked = [...index.reach(ids, 'needs', needs).keys(), ...index.reach(ids, 'neededBy', users).keys()];
  return Array.from(new Set(linked), (id) => index.node(id));
}
