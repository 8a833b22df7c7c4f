import { objectRows, paged, place, section } from './parts';
import { groupBy } from '../../../../model/collections/multimap';
import type { NotJudged } from '../../../not-judged';
import { ACTION_WORDS } from '../../../plan-words';
import type { PageChange, PagePlan, PagePlanItem } from '../../html/page-graph';
import { Context, link } from '../context';
import { Child, html, keyed } from '../dom';
import { ACTION_MARKS } from '../marks';

/** The changes of a plan as its text lists them, gravest first. With `ids`, only those of these objects. */
export function changeSections({ items }: PagePlan, context: Context, ids?: ReadonlySet<string>): Child[] {
  const shown = items.filter((item) => !ids || item.ids.some((id) => ids.has(id)));
  return Array.from(
    groupBy(shown, ({ action }) => action),
    ([action, alike]) => {
      const { verb, meaning } = ACTION_WORDS[action];
      return section(`To ${verb}: ${meaning}`, alike, (item) => itemCard(item, context), 8);
    },
  );
}

/** The parts of the input that the plan passed over, with the cause and the fix. */
export function notJudgedSection({ notJudged }: PagePlan): Child {
  const causeCard = (parts: readonly NotJudged[]): HTMLElement =>
    html(
      'div',
      'card not-judged warning',
      paged(parts, place, 3),
      html('p', '', parts[0].message),
      html('p', 'quiet', `Fix: ${parts[0].fix}`),
    );
  return section('Not judged', notJudged, causeCard, 3);
}

/** What the plan does to the selected object. */
export function changeCard(change: PageChange): HTMLElement {
  const { verb, meaning } = ACTION_WORDS[change.action];
  const remark = change.bookkeeping && 'Only the bookkeeping annotations of cdk8s-crossplane change.';
  const title = html('p', 'answer', `To ${verb}: ${meaning}.`);
  return card(change, title, remark && html('p', 'quiet', remark));
}

function itemCard(item: PagePlanItem, context: Context): HTMLElement {
  const drawn = item.ids.filter((id) => context.index.has(id));
  if (drawn.length === 1) {
    return card(
      item,
      html('p', '', keyed(`item ${drawn[0]}`, link(context, { object: drawn[0] }, 'title', item.title))),
    );
  }
  return card(item, html('p', 'title', item.title), objectRows(drawn, context, 2));
}

function card({ action, remarks, fields }: PageChange, title: HTMLElement, rest?: Child): HTMLElement {
  return html(
    'div',
    `card change ${ACTION_MARKS[action].tone}`,
    title,
    ...remarks.map((remark) => html('p', remark === 'NOT APPROVED' ? 'alarm' : 'quiet', remark)),
    ...fields.map((field) => html('p', 'field', field)),
    rest,
  );
}
