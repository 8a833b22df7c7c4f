import { PageElement, PageEvent } from './dom';

const MARGIN = 24;
const SMALLEST_SCALE = 0.05;
const LARGEST_SCALE = 3;
const LARGEST_FIT = 1.15;
const SMALLEST_LEGIBLE_SCALE = 0.4;
/** A press that moves less than this many pixels is a click. */
const DRAG_THRESHOLD = 4;
const KEY_STEP = 60;

export interface Area {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** Pans and zooms the drawing, by mouse, touch and keyboard. */
export class Viewport {
  private x = 0;
  private y = 0;
  private scale = 1;
  private readonly pointers = new Map<number, { x: number; y: number; dragging: boolean }>();

  constructor(
    private readonly frame: PageElement,
    private readonly content: PageElement,
  ) {
    frame.addEventListener('wheel', (event) => this.onWheel(event));
    frame.addEventListener('keydown', (event) => this.onKey(event));
    frame.addEventListener('pointermove', (event) => this.onMove(event));
    frame.addEventListener('pointerdown', ({ button, pointerId, clientX, clientY }) => {
      if (button === 0) {
        this.pointers.set(pointerId, { x: clientX, y: clientY, dragging: false });
      }
    });
    for (const type of ['pointerup', 'pointercancel', 'pointerleave']) {
      frame.addEventListener(type, ({ pointerId }) => this.pointers.delete(pointerId));
    }
  }

  public fit({ left, top, width, height }: Area): void {
    const frame = this.frame.getBoundingClientRect();
    this.scale = Math.max(
      SMALLEST_SCALE,
      Math.min(LARGEST_FIT, (frame.width - 2 * MARGIN) / width, (frame.height - 2 * MARGIN) / height),
    );
    this.moveTo(frame.width / 2 - (left + width / 2) * this.scale, frame.height / 2 - (top + height / 2) * this.scale);
  }

  /** Brings a point of the drawing to the middle, unless it is in sight and legible already. */
  public reveal(x: number, y: number): void {
    const { width, height } = this.frame.getBoundingClientRect();
    const [shownX, shownY] = [this.x + x * this.scale, this.y + y * this.scale];
    const legible = this.scale >= SMALLEST_LEGIBLE_SCALE;
    if (legible && shownX > 0 && shownX < width && shownY > 0 && shownY < height) {
      return;
    }
    if (!legible) {
      this.scale = 2 * SMALLEST_LEGIBLE_SCALE;
    }
    this.moveTo(width / 2 - x * this.scale, height / 2 - y * this.scale);
  }

  /** Zooms about a point of the window, or else about the middle. */
  public zoom(factor: number, about?: { x: number; y: number }): void {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const [x, y] = about ? [about.x - left, about.y - top] : [width / 2, height / 2];
    const applied = Math.min(LARGEST_SCALE, Math.max(SMALLEST_SCALE, this.scale * factor)) / this.scale;
    this.scale *= applied;
    this.moveTo(x - (x - this.x) * applied, y - (y - this.y) * applied);
  }

  private onWheel(event: PageEvent): void {
    event.preventDefault();
    // Some browsers count in lines, and a pinch on a touchpad arrives as small turns with Ctrl held.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    this.zoom(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 500), { x: event.clientX, y: event.clientY });
  }

  private onKey({ key, ctrlKey, metaKey }: PageEvent): void {
    if (ctrlKey || metaKey) {
      return;
    }
    if (key === '+' || key === '=') {
      this.zoom(1.25);
    }
    if (key === '-') {
      this.zoom(0.8);
    }
    const along = (back: string, forth: string): number => KEY_STEP * (Number(key === back) - Number(key === forth));
    this.moveTo(this.x + along('ArrowLeft', 'ArrowRight'), this.y + along('ArrowUp', 'ArrowDown'));
  }

  private onMove({ pointerId, clientX: x, clientY: y }: PageEvent): void {
    const last = this.pointers.get(pointerId);
    if (!last || (!last.dragging && Math.hypot(x - last.x, y - last.y) < DRAG_THRESHOLD)) {
      return;
    }
    // Capturing also keeps the release from clicking the box under the pointer.
    this.frame.setPointerCapture(pointerId);
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    if (other) {
      this.zoom(Math.hypot(x - other.x, y - other.y) / (Math.hypot(last.x - other.x, last.y - other.y) || 1), other);
    } else {
      this.moveTo(this.x + x - last.x, this.y + y - last.y);
    }
    this.pointers.set(pointerId, { x, y, dragging: true });
  }

  private moveTo(x: number, y: number): void {
    [this.x, this.y] = [x, y];
    this.content.setAttribute('transform', `translate(${x} ${y}) scale(${this.scale})`);
  }
}
