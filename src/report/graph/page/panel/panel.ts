import { details } from './details';
import { groupRow, overview } from './overview';
import { findingsSection, heading, objectRow, objectRows, section } from './parts';
import { counted } from '../../../escape';
import type { PageNode } from '../../html/page-graph';
import { Context } from '../context';
import { Child, html } from '../dom';
import type { Scene } from '../drawing/scene';
import type { Matches } from '../search';
import type { Subject } from '../subject';

const FIRST_ROWS = 50;
const SEARCH_HELP = 'Search by name, kind or namespace. To search by path, write file:TEXT.';

/** What the side panel shows for a view. */
export function panelOf(subject: Subject, scene: Scene, context: Context): Child[] {
  const stack = scene.boxes.find(({ nodes }) => nodes[0].id === context.view.stack);
  if (stack) {
    return [heading(`A stack of ${counted(stack.nodes.length, 'object')}`), rowsOf(stack.nodes, context)];
  }
  if (subject.selected) {
    return details(subject.selected, context);
  }
  return subject.matches ? results(subject.matches, subject, context) : overview(subject, context);
}

function results({ best, partial, findings }: Matches, { scope }: Subject, context: Context): Child[] {
  const query = context.view.query?.trim().toLowerCase();
  const groups = context.groups.all.filter(({ name }) => name.toLowerCase() === query);
  const where = scope ? ` in ${scope.noun} ${scope.name}` : '';
  return [
    heading(`${counted(best.length, 'matching object')}${where}`),
    !best.length && html('p', 'quiet', SEARCH_HELP),
    section('Show it with what it needs', groups, (group) => groupRow(group, context, true), 3),
    findingsSection(findings, context),
    html('section', 'results', rowsOf(best, context)),
    section('Partial matches', partial, ({ id }) => objectRow(id, context), 5),
  ];
}

function rowsOf(nodes: readonly PageNode[], context: Context): HTMLElement {
  const ids = nodes.map(({ id }) => id);
  return objectRows(ids, context, FIRST_ROWS);
}
