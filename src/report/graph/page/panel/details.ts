import { changeCard } from './changes';
import { placeInOrder } from './order';
import { caveatsSection, cyclesSection, findingsSection, heading, objectRow, place, section } from './parts';
import { verdictSection } from './verdict';
import type { Direction } from '../../graph-index';
import type { PageNode } from '../../html/page-graph';
import { kindsOf, qualifiedName } from '../../wording';
import { Context, link, within } from '../context';
import { Child, html } from '../dom';

const UNDECLARED = 'The manifests name it but do not declare it, so they do not show what deleting it does.';

/** All about the selected object. */
export function details(node: PageNode, context: Context): Child[] {
  const { index, groups } = context;
  const { id, kind, group, declared, verdict, changes = [] } = node;
  const groupLinks = groups
    .around(node)
    .map(({ key, noun, name }) => link(context, within(key), 'chip plain', `${noun} ${name}`));
  return [
    html('p', 'quiet', [kind, group].filter(Boolean).join(' · ')),
    heading(qualifiedName(node)),
    place(node),
    html('p', 'chips', ...groupLinks),
    changes.length > 0 && html('section', '', html('h3', '', 'In this plan'), ...changes.map(changeCard)),
    !declared && html('p', 'card undeclared', UNDECLARED),
    index.graph.plan && findingsSection(index.findingsOf(id), context),
    verdict && verdictSection(node, verdict, context),
    !index.graph.plan && findingsSection(index.findingsOf(id), context),
    declared && placeInOrder(node, context),
    cyclesSection(
      index.graph.cycles.filter(({ nodes }) => nodes.includes(id)),
      context,
    ),
    ...neighbours(node, 'needs', 'Needs', context),
    ...neighbours(node, 'neededBy', 'Needed by', context),
    caveatsSection(context),
  ];
}

function neighbours({ id }: PageNode, direction: Direction, title: string, context: Context): Child[] {
  const { index } = context;
  const direct = index.neighbours(id, direction);
  if (!direct.size) {
    return [html('section', '', html('h3', '', title), html('p', 'quiet', 'Nothing in the input.'))];
  }
  const indirect = [...index.reach([id], direction)].filter(([other]) => !direct.has(other));
  const leavesPage = [...direct.keys()].some((other) => !index.has(other));
  return [
    section(title, [...direct], ([other, edges]) => objectRow(other, context, kindsOf(edges)), 8),
    leavesPage && html('p', 'quiet', 'This page was narrowed with --users-of, so the grey objects are not drawn.'),
    section(
      `${title}, indirectly${index.graph.usersOf && direction === 'needs' ? ', among the users' : ''}`,
      indirect,
      ([other, via]) => objectRow(other, context, `through ${index.node(via).name}`),
      5,
    ),
  ];
}
