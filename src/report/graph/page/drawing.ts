import { PageElement, svg } from './dom';
import { BOX_HEIGHT, BOX_WIDTH, COLUMN_GAP, Layout, layOut, leftOf } from './layout';
import { Arrow, Box, Scene } from './scene';
import { Area } from './viewport';
import type { GraphNode } from '../graph';
import type { GraphIndex } from '../graph-index';
import { NOT_IN_INPUT, traitsOf } from '../wording';

const HEADING_HEIGHT = 40;
/** How many characters fit on the small lines of a box, and on the large one. */
const SMALL_LENGTH = 27;
const NAME_LENGTH = 21;
const SEVERITIES = ['error', 'warning'];

/** The class that colours an object. */
export function toneOf({ declared, fate }: GraphNode): string {
  return declared ? (fate ?? 'plain') : 'undeclared';
}

/** The worst of the errors and warnings that involve these objects. */
export function worstSeverity(nodes: readonly GraphNode[], index: GraphIndex): string | undefined {
  return SEVERITIES.find((severity) => nodes.some(({ id }) => index.findingsOf(id)[0]?.severity === severity));
}

/** A scene as SVG. */
export class Drawing {
  public readonly element: PageElement;
  public readonly area: Area;
  private readonly layout: Layout;
  private readonly boxes: ReadonlyMap<Box, PageElement>;
  private readonly arrows: ReadonlyMap<Arrow, PageElement>;

  constructor(
    public readonly scene: Scene,
    private readonly index: GraphIndex,
    onPick: (box: Box) => void,
  ) {
    this.layout = layOut(scene);
    const { width, height } = this.layout;
    this.area = {
      left: -COLUMN_GAP / 2,
      top: -HEADING_HEIGHT,
      width: width + COLUMN_GAP,
      height: height + HEADING_HEIGHT + 16,
    };
    this.boxes = new Map(scene.boxes.map((box) => [box, this.drawBox(box, () => onPick(box))]));
    this.arrows = new Map(scene.arrows.map((arrow) => [arrow, this.drawArrow(arrow)]));
    const columns = scene.columns.map((depths, column) => this.drawColumn(depths, column));
    this.element = svg('g', {}, ...columns, ...this.arrows.values(), ...this.boxes.values());
  }

  public middleOf(box: Box): [x: number, y: number] {
    return [leftOf(box.column) + BOX_WIDTH / 2, this.layout.middleOf(box)];
  }

  /** Fades the boxes that hold none of `related`, if it is given, and shows every arrow of the selected box. */
  public highlight(related?: ReadonlySet<string>, selected?: Box): void {
    const lit = new Set(this.scene.boxes.filter(({ nodes }) => !related || nodes.some(({ id }) => related.has(id))));
    for (const [box, element] of this.boxes) {
      element.classList.toggle('faded', !lit.has(box));
      element.classList.toggle('selected', box === selected);
    }
    for (const [{ from, to }, element] of this.arrows) {
      element.classList.toggle('faded', !lit.has(from) || !lit.has(to));
      element.classList.toggle('selected', from === selected || to === selected);
    }
  }

  private drawColumn(depths: readonly number[], column: number): PageElement {
    const steps = depths.flatMap((depth) => this.index.stepAt(depth) ?? []);
    const heading =
      steps.length > 1
        ? `Steps ${steps[0]} to ${steps.at(-1)}`
        : (steps.map((step) => `Step ${step}`)[0] ?? NOT_IN_INPUT);
    return svg(
      'g',
      { class: 'column', transform: `translate(${leftOf(column)} ${-HEADING_HEIGHT})` },
      svg('rect', { x: -12, width: BOX_WIDTH + 24, height: this.area.height, rx: 10 }),
      svg('text', { x: BOX_WIDTH / 2, y: 23 }, heading),
    );
  }

  private drawArrow(arrow: Arrow): PageElement {
    const classes = [
      'arrow',
      !arrow.strands && 'retries',
      arrow.implied && 'implied',
      arrow.to.column <= arrow.from.column && 'cycle',
    ];
    return svg('path', { class: classes.filter(Boolean).join(' '), d: this.layout.pathOf(arrow) });
  }

  private drawBox(box: Box, onPick: () => void): PageElement {
    const { nodes } = box;
    const shared = (valueOf: (node: GraphNode) => string | undefined): string | undefined =>
      nodes.every((node) => valueOf(node) === valueOf(nodes[0])) ? valueOf(nodes[0]) : undefined;
    const stacked = nodes.length > 1;
    const kind = shared((node) => node.kind) ?? shared((node) => node.group) ?? 'Several kinds';
    const tone = shared(toneOf) ?? 'plain';
    const state = tone === 'undeclared' ? NOT_IN_INPUT : (shared((node) => node.fate) ?? '');
    const name = stacked ? `${nodes.length} objects` : nodes[0].name;
    const description = stacked ? `${kind}: ${name}` : [nodes[0].label, ...traitsOf(nodes[0])].join(', ');
    const severity = worstSeverity(nodes, this.index);
    const outline = (offset: number): PageElement =>
      svg('rect', { class: 'outline', x: offset, y: offset, width: BOX_WIDTH, height: BOX_HEIGHT, rx: 7 });
    const element = svg(
      'g',
      {
        class: `box ${tone}`,
        transform: `translate(${leftOf(box.column)} ${this.layout.middleOf(box) - BOX_HEIGHT / 2})`,
        tabindex: 0,
        role: 'button',
      },
      svg('title', {}, description),
      stacked && outline(6),
      stacked && outline(3),
      outline(0),
      svg('text', { class: 'small', x: 10, y: 16 }, shorten(kind, SMALL_LENGTH)),
      svg('text', { class: 'name', x: 10, y: 31 }, shorten(name, NAME_LENGTH)),
      svg(
        'text',
        { class: 'small', x: 10, y: 46 },
        shorten(shared((node) => node.namespace) ?? '', SMALL_LENGTH - state.length - 2),
      ),
      svg('text', { class: 'state', x: BOX_WIDTH - 8, y: 46 }, state),
      nodes.every((node) => node.protected) &&
        svg('use', { href: '#lock', x: BOX_WIDTH - (severity ? 34 : 12), y: -7 }),
      severity && svg('use', { href: `#${severity}`, x: BOX_WIDTH - 12, y: -7 }),
    );
    element.addEventListener('click', onPick);
    element.addEventListener('keydown', ({ key }) => {
      if (key === 'Enter' || key === ' ') {
        onPick();
      }
    });
    return element;
  }
}

/** Cuts the middle, since names tend to differ at their ends. */
function shorten(text: string, length: number): string {
  const characters = [...text];
  const half = Math.floor((length - 1) / 2);
  return characters.length > length
    ? `${characters.slice(0, half).join('')}…${characters.slice(-half).join('')}`
    : text;
}
