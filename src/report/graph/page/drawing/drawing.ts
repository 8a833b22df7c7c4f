import type { Arrow } from './arrows';
import { drawBox } from './box';
import { moveAmongBoxes } from './keyboard';
import { Layout, layOut, pathOf } from './layout';
import { Box, Scene } from './scene';
import { NOT_IN_INPUT } from '../../wording';
import { Context } from '../context';
import { fill, html, svg } from '../dom';
import type { Subject } from '../subject';

/** A scene on the page: a band for each step, arrows over the bands, and boxes over the arrows. */
export class Drawing {
  public readonly element = html('div', 'drawing');
  private readonly boxes: ReadonlyMap<Box, HTMLElement>;
  private readonly arrows: ReadonlyMap<Arrow, SVGElement>;
  private readonly bands: readonly HTMLElement[];
  private readonly selected?: Box;
  private layout?: Layout;

  constructor(
    private readonly scene: Scene,
    private readonly context: Context,
    { selected, surroundings }: Subject,
  ) {
    const { stack } = context.view;
    this.selected = scene.boxes.find(({ nodes }) => (stack ? nodes[0].id === stack : nodes[0] === selected));
    this.boxes = new Map(scene.boxes.map((box) => [box, drawBox(box, context)]));
    this.arrows = new Map(scene.arrows.map((arrow) => [arrow, drawArrow(arrow)]));
    this.bands = scene.bands.map((depths) => html('div', 'band', this.headingOf(depths)));

    const outside = new Set(surroundings);
    for (const [box, element] of this.boxes) {
      element.classList.toggle('selected', box === this.selected);
      element.classList.toggle(
        'outside',
        box.nodes.every((node) => outside.has(node)),
      );
      // The drawing is one stop for the Tab key, and the arrow keys move within it.
      element.tabIndex = box === (this.selected ?? scene.boxes[0]) ? 0 : -1;
      element.addEventListener('pointerenter', () => this.highlight(box));
      element.addEventListener('focus', () => this.highlight(box));
      element.addEventListener('pointerleave', () => this.highlight(this.selected));
      element.addEventListener('blur', () => this.highlight(this.selected));
    }
    const lines = svg('svg', { 'aria-hidden': 'true' });
    this.arrows.forEach((path) => lines.append(path));
    fill(this.element, [...this.bands, lines, ...this.boxes.values()]);
    this.element.addEventListener('keydown', (event) => moveAmongBoxes(event, [...this.boxes.values()]));
    this.highlight(this.selected);
  }

  public get selectedBox(): HTMLElement | undefined {
    return this.selected && this.boxes.get(this.selected);
  }

  /** Lays the drawing out for a frame of this many pixels. The size of a box depends on the zoom alone. */
  public fitTo(frameWidth: number): void {
    const { zoom } = this.context.view;
    const layout = layOut(this.scene, Math.floor(frameWidth / zoom));
    if (layout.width === this.layout?.width) {
      return;
    }
    this.layout = layout;
    setPixels(this.element, { width: layout.width, height: layout.height });
    this.element.style.zoom = String(zoom);
    this.bands.forEach((band, position) => setPixels(band, layout.bands[position]));
    for (const [box, { left, top, height, nameLines }] of layout.places) {
      const element = this.boxes.get(box) as HTMLElement;
      setPixels(element, { left, top, width: layout.boxWidth, height });
      element.style.setProperty('--name-lines', String(nameLines));
    }
    this.arrows.forEach((path, arrow) => path.setAttribute('d', pathOf(arrow, layout)));
  }

  private highlight(box: Box | undefined): void {
    for (const [{ from, to }, path] of this.arrows) {
      const isLit = from === box || to === box;
      path.classList.toggle('lit', isLit);
      if (isLit) {
        // Arrows share gutters, and the last one is drawn on top.
        path.parentNode?.append(path);
      }
    }
  }

  private headingOf(depths: readonly number[]): string {
    const steps = depths.flatMap((depth) => this.context.index.stepAt(depth) ?? []);
    if (steps.length > 1) {
      return `Steps ${steps[0]} to ${steps.at(-1)}`;
    }
    return steps.length ? `Step ${steps[0]}` : NOT_IN_INPUT;
  }
}

function drawArrow({ strands, implied }: Arrow): SVGElement {
  return svg('path', { class: ['arrow', !strands && 'retries', implied && 'implied'].filter(Boolean).join(' ') });
}

function setPixels(element: HTMLElement, lengths: Readonly<Record<string, number>>): void {
  for (const [name, length] of Object.entries(lengths)) {
    element.style.setProperty(name, `${length}px`);
  }
}
