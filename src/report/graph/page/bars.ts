import { Context, link, within } from './context';
import { Child, html, keyed } from './dom';
import { folding, GROUP_KINDS, GROUP_TITLES } from './groups';
import { countedMark, markCounts } from './marks';
import type { Subject } from './subject';
import { counted } from '../../escape';
import { severityCounts } from '../wording';

/** The counts at the top, each of which searches for what it counts. */
export function filters(context: Context): Child[] {
  const { index } = context;
  const filter = (key: string, tone: string, text: string): HTMLElement =>
    keyed(`filter ${key}`, link(context, { ...within(), query: `is:${key}` }, `chip ${tone}`, text));
  const counts = markCounts(index.graph.nodes, index).filter(
    ([{ key }]) => key !== (index.graph.plan ? 'undeclared' : 'protects'),
  );
  return [
    !index.graph.plan && counts.length > 0 && html('span', 'quiet', 'If deleted:'),
    ...counts.map(([mark, count]) => filter(mark.key, mark.tone, countedMark(mark, count))),
    ...severityCounts(index.graph).map(([severity, count]) => filter(severity, severity, counted(count, severity))),
  ];
}

/** The way from everything to what is drawn, with a link for each level above it. */
export function trail({ scope, selected, caption }: Subject, context: Context): Child[] {
  const { query, all } = context.view;
  const { plan, usersOf, nodes } = context.index.graph;
  const isOfChanges = plan && !all && nodes.some(({ changes }) => changes?.some(({ bookkeeping }) => !bookkeeping));
  const levels = [
    { text: isOfChanges ? 'Changes' : usersOf ? 'All users' : 'All objects', change: within() },
    ...(scope ? [{ text: `${scope.noun} ${scope.name}`, change: within(scope.key) }] : []),
    ...(query ? [{ text: `Search for ${query}`, change: { object: undefined } }] : []),
    ...(selected ? [{ text: selected.label, change: {} }] : []),
  ];
  return [
    ...levels.map(({ text, change }, level) =>
      level < levels.length - 1 ? link(context, change, 'level', text) : html('strong', '', text),
    ),
    html('span', 'quiet', caption),
  ];
}

/** The switches for what is drawn. */
export function switches({ selected, matches, groups, folded }: Subject, context: Context): Child[] {
  const { view, index } = context;
  const folds = GROUP_KINDS.map((kind) => {
    const alike = groups.filter((group) => group.kind === kind);
    const isFolded = alike.some((group) => folded.has(group));
    const text = `${isFolded ? 'Open' : 'Fold'} ${GROUP_TITLES[kind].toLowerCase()}`;
    return alike.length > 0 && keyed(`switch ${kind}`, link(context, folding(view, kind, !isFolded), 'toggle', text));
  });
  const hasChoice = Boolean(index.graph.plan?.items.length) && !selected && !matches;
  const unchanged = link(context, { all: !view.all }, 'toggle', view.all ? 'Only changes' : 'Show unchanged');
  return [hasChoice && keyed('switch all', unchanged), ...folds];
}
