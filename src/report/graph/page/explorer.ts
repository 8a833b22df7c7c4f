import { filters, switches, trail } from './bars';
import { Context, PageIndex } from './context';
import { byId, fill, findKeyed } from './dom';
import { Drawing } from './drawing/drawing';
import { composeScene } from './drawing/scene';
import { Groups } from './groups';
import { panelOf } from './panel/panel';
import { subjectOf } from './subject';
import { addressOf, moved, parseView, View, widened, ZOOMS } from './view';

/** What an entry of the browser's history remembers beside its address. */
interface Visit {
  /** The key of the element that had the focus when the user left. */
  readonly focus?: string;
}

/** Keeps the page in step with its address. */
export class Explorer {
  private readonly groups: Groups;
  private readonly frame = byId('canvas');
  private readonly field = byId('search') as HTMLInputElement;
  private drawing?: Drawing;

  constructor(private readonly index: PageIndex) {
    this.groups = new Groups(index);
    this.show();
    addEventListener('popstate', () => this.showAndFocus((history.state as Visit | null)?.focus));
    new ResizeObserver(() => this.drawing?.fitTo(this.frame.clientWidth)).observe(this.frame);
    this.frame.addEventListener('scrollend', () => this.rememberPlace());
  }

  private get view(): View {
    return parseView(location.hash);
  }

  /** Follows one of the page's own links. */
  public follow(link: HTMLAnchorElement): void {
    const { key } = link.dataset;
    const next = parseView(link.hash);
    const top = next.stack ? Math.round(this.frame.scrollTop) : next.top;
    this.rememberPlace(key);
    this.go({ ...next, top });
    // A row leads to a new panel, which is then read from its heading. Other controls are still there afterwards.
    this.showAndFocus(/^(row|item) /.test(key ?? '') ? undefined : key);
  }

  /** All the letters of one search are one entry of the history. */
  public search(query: string): void {
    const { view } = this;
    const next = moved(view, { query, object: undefined });
    if (view.query && !view.object && !view.stack) {
      history.replaceState(null, '', addressOf(next));
    } else {
      this.go(next);
    }
    this.show();
  }

  public widen(): void {
    const { view } = this;
    if (widened(view) !== view) {
      this.go(widened(view));
      this.showAndFocus(`box ${view.stack ?? view.object ?? view.scope}`);
    }
  }

  public zoomBy(steps: number): void {
    const { view } = this;
    const zoom = ZOOMS[ZOOMS.indexOf(view.zoom) + steps] ?? view.zoom;
    const top = Math.round((this.frame.scrollTop * zoom) / view.zoom);
    history.replaceState(history.state, '', addressOf({ ...view, zoom, top }));
    this.showAndFocus((document.activeElement as HTMLElement).dataset.key);
  }

  private go(view: View): void {
    if (addressOf(view) !== addressOf(this.view)) {
      history.pushState(null, '', addressOf(view));
    }
  }

  private rememberPlace(focus = (history.state as Visit | null)?.focus): void {
    const visit: Visit = { focus };
    history.replaceState(visit, '', addressOf({ ...this.view, top: Math.round(this.frame.scrollTop) }));
  }

  private showAndFocus(key: string | undefined): void {
    const wasSearching = document.activeElement === this.field;
    this.show();
    if (wasSearching && !this.view.object) {
      return;
    }
    const target = findKeyed(key) ?? byId('panel').querySelector('h2');
    target?.focus({ preventScroll: target.matches('.box, h2') });
  }

  private show(): void {
    const context: Context = { index: this.index, groups: this.groups, view: this.view };
    const { query = '', zoom, top } = context.view;
    const subject = subjectOf(context);
    const scene = composeScene(context, subject);
    if (this.field.value !== query) {
      this.field.value = query;
    }
    fill(byId('filters'), filters(context));
    fill(byId('trail'), trail(subject, context));
    fill(byId('switches'), switches(subject, context));
    fill(byId('zoom'), [`${Math.round(zoom * 100)}%`]);
    fill(byId('panel'), panelOf(subject, scene, context)).scrollTop = 0;

    this.drawing = new Drawing(scene, context, subject);
    fill(this.frame, [this.drawing.element]);
    this.drawing.fitTo(this.frame.clientWidth);
    this.frame.scrollTop = top ?? 0;
    if (top === undefined) {
      this.drawing.selectedBox?.scrollIntoView({ block: 'nearest' });
    }
  }
}
