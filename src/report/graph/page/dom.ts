import { printable } from '../../escape';

// The part of the DOM that the page uses. TypeScript's own DOM library would put browser globals into every file of
// the package. Nothing here parses markup, so a name or a message can only ever become text.

export interface PageEvent {
  readonly key: string;
  readonly target: PageElement;
  readonly button: number;
  readonly pointerId: number;
  readonly clientX: number;
  readonly clientY: number;
  readonly deltaY: number;
  readonly deltaMode: number;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
  preventDefault(): void;
}

interface Listened {
  addEventListener(type: string, listener: (event: PageEvent) => void): void;
}

export interface PageElement extends Listened {
  textContent: string;
  value: string;
  scrollTop: number;
  readonly classList: { toggle(name: string, present: boolean): void };
  append(...children: (PageElement | string)[]): void;
  replaceChildren(...children: (PageElement | string)[]): void;
  setAttribute(name: string, value: string): void;
  setPointerCapture(pointerId: number): void;
  getBoundingClientRect(): { left: number; top: number; width: number; height: number };
  focus(): void;
  remove(): void;
}

interface PageWindow extends Listened {
  readonly location: { hash: string };
  readonly document: {
    getElementById(id: string): PageElement;
    createElement(tag: string): PageElement;
    createElementNS(namespace: string, tag: string): PageElement;
  };
}

export const page = globalThis as unknown as PageWindow;

export type Child = PageElement | string | false | undefined;
type Attributes = Readonly<Record<string, string | number>>;

export function byId(id: string): PageElement {
  return page.document.getElementById(id);
}

export function html(tag: string, className: string, ...children: Child[]): PageElement {
  return fill(page.document.createElement(tag), { class: className }, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): PageElement {
  return fill(page.document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function button(className: string, onClick: () => void, ...children: Child[]): PageElement {
  const element = html('button', className, ...children);
  element.addEventListener('click', onClick);
  return element;
}

function fill(element: PageElement, attributes: Attributes, children: readonly Child[]): PageElement {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child) {
      element.append(typeof child === 'string' ? printable(child) : child);
    }
  }
  return element;
}
