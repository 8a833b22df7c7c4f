import { counted } from '../../../escape';
import type { GraphCycle, GraphFinding } from '../../graph';
import { cycleConsequence, cyclePath, partsOfLabel } from '../../wording';
import { Context, link } from '../context';
import { button, Child, fill, html, keyed } from '../dom';
import { markOf, worstSeverity } from '../marks';

/** How many rows a list adds each time it is asked for more. */
const PAGE_SIZE = 100;

/** The panel's heading, which gets the focus when the view changes. */
export function heading(text: string): HTMLElement {
  const element = html('h2', '', text);
  element.tabIndex = -1;
  return element;
}

export function section<T>(title: string, items: readonly T[], render: (item: T) => Child, first: number): Child {
  return (
    items.length > 0 &&
    html('section', '', html('h3', '', title, html('span', 'count', String(items.length))), paged(items, render, first))
  );
}

/** A hub may have thousands of neighbours, so rows are made only as they are asked for. */
export function paged<T>(items: readonly T[], render: (item: T) => Child, first: number): HTMLElement {
  const list = html('div', '');
  const show = (start: number, end: number): HTMLElement => {
    const rows = fill(html('div', ''), items.slice(start, end).map(render));
    list.append(rows);
    if (end < items.length) {
      const showMore = (): void => {
        const added = show(end, end + PAGE_SIZE);
        added.tabIndex = -1;
        (added.querySelector('a') ?? added).focus();
        more.remove();
      };
      const more = button('more', showMore, `Show ${Math.min(PAGE_SIZE, items.length - end)} more`);
      list.append(more);
    }
    return rows;
  };
  show(0, items.length === first + 1 ? first + 1 : first);
  return list;
}

/** `Bucket orders/receipts`, also for an object that is not on the page. */
export function labelOf(id: string, { index }: Context): string {
  return index.has(id) ? index.node(id).label : id.replace(/^([^./]*)[^/]*\//, '$1 ');
}

/** One object in a list. It is a link, unless the page lacks that object. */
export function objectRow(id: string, context: Context, remark?: string): HTMLElement {
  const { index } = context;
  if (!index.has(id)) {
    return html('div', 'row absent', html('span', 'label', labelOf(id, context)), html('span', 'remark', remark));
  }
  const node = index.node(id);
  const { tone, words } = markOf(node, index);
  const [kind, name] = partsOfLabel(node);
  const severity = worstSeverity([node], index);
  const row = link(
    context,
    { object: id },
    `row ${tone}`,
    html('span', 'label', html('span', 'quiet', `${kind} `), name),
    severity && html('span', `chip ${severity}`, severity),
    html('span', 'remark', remark ?? words),
  );
  return keyed(`row ${id}`, row);
}

export function objectRows(ids: readonly string[], context: Context, first: number): HTMLElement {
  return paged(ids, (id) => objectRow(id, context), first);
}

/** `dist/orders.k8s.yaml:12`. */
export function place({ file, line }: { readonly file?: string; readonly line?: number }): Child {
  return file !== undefined && html('p', 'place', [file, line].filter(Boolean).join(':'));
}

export function findingsSection(findings: readonly GraphFinding[], context: Context): Child {
  return section('Findings', findings, (finding) => findingCard(finding, context), 3);
}

function findingCard({ severity, rule, message, fix, objects }: GraphFinding, context: Context): HTMLElement {
  return html(
    'div',
    `card finding ${severity}`,
    html('p', '', html('span', `chip ${severity}`, severity), ' ', html('strong', '', rule)),
    // The first object has the line of the field to edit.
    place(objects[0] ?? {}),
    html('p', '', message),
    ...`Fix: ${fix}`.split('\n').map((line) => html('p', 'quiet', line)),
    objectRows([...new Set(objects.map(({ id }) => id))], context, 2),
  );
}

export function cyclesSection(cycles: readonly GraphCycle[], context: Context): Child {
  const card = (cycle: GraphCycle): HTMLElement =>
    html(
      'div',
      'card',
      html('p', '', cyclePath(cycle, context.index)),
      html('p', 'quiet', sentence(cycleConsequence(cycle))),
      objectRows(cycle.nodes, context, 3),
    );
  return section('Cycles', cycles, card, 3);
}

export function caveatsSection({ index }: Context): Child {
  const { caveats } = index.graph;
  const card = (caveat: string): HTMLElement => html('p', 'card warning', sentence(caveat));
  return section('Not on this page', caveats, card, caveats.length);
}

export function sentence(text: string): string {
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

/** `1 object needs`, `2 objects need`. */
export function countedWith(count: number, noun: string, one: string, many: string): string {
  return `${counted(count, noun)} ${count === 1 ? one : many}`;
}
