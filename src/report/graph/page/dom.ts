import { printable } from '../../escape';

// Nothing here parses markup, so a name or a message can only ever become text.

export type Child = Node | string | false | undefined;

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export function html(tag: string, className: string, ...children: Child[]): HTMLElement {
  const element = document.createElement(tag);
  element.className = className;
  return fill(element, children);
}

/** Replaces what is in the element. */
export function fill(element: HTMLElement, children: Iterable<Child>): HTMLElement {
  element.replaceChildren();
  for (const child of children) {
    if (child) {
      element.append(typeof child === 'string' ? printable(child) : child);
    }
  }
  return element;
}

export function withAttributes<T extends Element>(element: T, attributes: Readonly<Record<string, string>>): T {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, printable(value));
  }
  return element;
}

export function svg(tag: string, attributes: Readonly<Record<string, string>>): SVGElement {
  return withAttributes(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes);
}

export function button(className: string, onClick: () => void, ...children: Child[]): HTMLElement {
  const element = html('button', className, ...children);
  element.addEventListener('click', onClick);
  return element;
}

/** Gives an element a key, by which the focus finds it again after the page has been drawn anew. */
export function keyed(key: string, element: HTMLElement): HTMLElement {
  element.dataset.key = key;
  return element;
}

export function findKeyed(key: string | undefined): HTMLElement | undefined {
  return [...document.querySelectorAll<HTMLElement>('[data-key]')].find(({ dataset }) => dataset.key === key);
}
