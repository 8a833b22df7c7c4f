import { button, byId, page, PageElement } from './dom';
import { Drawing } from './drawing';
import { Panel } from './panel';
import { Box, composeScene } from './scene';
import { search, searchFindings } from './search';
import { Viewport } from './viewport';
import { counted, printable } from '../../escape';
import type { GraphNode } from '../graph';
import type { GraphIndex } from '../graph-index';

/** How far the drawing of one object's surroundings reaches in each direction. */
const SURROUNDING_HOPS = 5;

/** Keeps the drawing and the panel in step with what is selected or searched for. The address holds the selection. */
export class Explorer {
  public readonly viewport = new Viewport(byId('canvas'), byId('content'));
  private readonly panel: Panel;
  private readonly whole: Drawing;
  private shown?: Drawing;

  constructor(private readonly index: GraphIndex) {
    this.panel = new Panel(index, (node) => this.select(node));
    this.whole = this.draw(index.graph.nodes);
    page.addEventListener('hashchange', () => this.showAddress());
    this.showAddress();
  }

  public fit(): void {
    this.viewport.fit((this.shown ?? this.whole).area);
  }

  public select(node?: GraphNode): void {
    const before = page.location.hash;
    page.location.hash = node ? String(new URLSearchParams({ object: node.id })) : '';
    if (page.location.hash === before) {
      this.showAddress();
    }
  }

  public search(query: string): void {
    byId('search').value = query;
    this.select(undefined);
  }

  /** Steps back from a selection to the search, and from the search to everything. */
  public back(): void {
    if (page.location.hash) {
      this.select(undefined);
    } else {
      this.search('');
    }
  }

  private showAddress(): void {
    const id = new URLSearchParams(page.location.hash.slice(1)).get('object') ?? '';
    if (this.index.has(id)) {
      return this.showObject(this.index.node(id));
    }
    const query = byId('search').value.trim();
    this.showDrawing(
      this.whole,
      this.hasStacks()
        ? 'Similar objects are stacked. Open a stack, or search, and pick an object to see the graph around it.'
        : '',
    );
    if (!query) {
      this.whole.highlight();
      return this.showPanel(this.panel.overview(), false);
    }
    const matches = search(this.index, query);
    this.whole.highlight(new Set(matches.map((node) => node.id)));
    this.showPanel(
      this.panel.list(counted(matches.length, 'matching object'), matches, searchFindings(this.index, query)),
      true,
    );
  }

  private showObject(node: GraphNode): void {
    const within = (hops: number): Set<string> =>
      new Set([
        node.id,
        ...this.index.reach(node.id, 'needs', hops).keys(),
        ...this.index.reach(node.id, 'neededBy', hops).keys(),
      ]);
    const related = within(Infinity);
    const near = within(SURROUNDING_HOPS);
    const drawing = this.hasStacks()
      ? this.draw(
          this.index.graph.nodes.filter(({ id }) => near.has(id)),
          node,
        )
      : this.whole;
    const limit = near.size < related.size ? `, up to ${SURROUNDING_HOPS} links away` : '';
    this.showDrawing(drawing, drawing === this.whole ? '' : `Around ${node.label}${limit}`);
    const box = drawing.scene.boxes.find(({ nodes }) => nodes[0] === node) as Box;
    drawing.highlight(related, box);
    this.viewport.reveal(...drawing.middleOf(box));
    this.showPanel(this.panel.details(node), true);
  }

  private pick(box: Box): void {
    if (box.nodes.length === 1) {
      return this.select(box.nodes[0]);
    }
    this.shown?.highlight(undefined, box);
    this.showPanel(this.panel.list(`A stack of ${counted(box.nodes.length, 'object')}`, box.nodes), true);
  }

  private hasStacks(): boolean {
    return this.whole.scene.boxes.length < this.index.graph.nodes.length;
  }

  private draw(nodes: readonly GraphNode[], pinned?: GraphNode): Drawing {
    return new Drawing(composeScene(nodes, this.index.graph.edges, pinned), this.index, (box) => this.pick(box));
  }

  private showDrawing(drawing: Drawing, caption: string): void {
    byId('caption').textContent = printable(caption);
    if (drawing === this.shown) {
      return;
    }
    this.shown = drawing;
    byId('content').replaceChildren(drawing.element);
    this.fit();
  }

  private showPanel(content: PageElement, withBack: boolean): void {
    byId('panel').replaceChildren(withBack ? button('back', () => this.back(), '← Back') : '', content);
    byId('panel').scrollTop = 0;
  }
}
