import { Child, html } from './dom';
import type { Groups } from './groups';
import { addressOf, moved, View } from './view';
import type { GraphIndex } from '../graph-index';
import type { PageGraph } from '../html/page-graph';

export type PageIndex = GraphIndex<PageGraph>;

/** What every part of the page is drawn from. */
export interface Context {
  readonly index: PageIndex;
  readonly groups: Groups;
  readonly view: View;
}

/** A link to another view of the page. */
export function link({ view }: Context, change: Partial<View>, className: string, ...children: Child[]): HTMLElement {
  const element = html('a', className, ...children);
  element.setAttribute('href', addressOf(moved(view, change)));
  return element;
}

/** The change of view that shows one group, or with none, everything. */
export function within(scope?: string): Partial<View> {
  return { scope, object: undefined, query: undefined };
}
