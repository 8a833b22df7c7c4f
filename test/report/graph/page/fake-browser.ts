import { runInNewContext } from 'node:vm';

class FakeElement {
  public readonly classes = new Set<string>();
  public readonly attributes: Record<string, string> = {};
  public readonly classList = {
    toggle: (name: string, present: boolean) => (present ? this.classes.add(name) : this.classes.delete(name)),
  };
  public children: (FakeElement | string)[] = [];
  public value = '';
  private readonly listeners: Record<string, (event: object) => void> = {};

  public get textContent(): string {
    return this.children.map((child) => (typeof child === 'string' ? child : child.textContent)).join('');
  }

  public set textContent(text: string) {
    this.children = [text];
  }

  public append = (...children: (FakeElement | string)[]) => this.children.push(...children);
  public replaceChildren = (...children: (FakeElement | string)[]) => (this.children = children);
  public addEventListener = (type: string, listener: (event: object) => void) => (this.listeners[type] = listener);
  public getBoundingClientRect = () => ({ left: 0, top: 0, width: 1000, height: 800 });
  public setPointerCapture = () => {};
  public remove = () => this.classes.clear();
  public fire = (type: string, event = {}) => this.listeners[type]({ preventDefault() {}, ...event });

  public setAttribute(name: string, value: string) {
    this.attributes[name] = value;
    if (name === 'class') {
      value.split(' ').forEach((each) => this.classes.add(each));
    }
  }

  /** The descendants that have all these classes. */
  public all(...classes: string[]): FakeElement[] {
    return this.children.flatMap((child) =>
      typeof child === 'string'
        ? []
        : [...(classes.every((name) => child.classes.has(name)) ? [child] : []), ...child.all(...classes)],
    );
  }
}

/** Runs the page's own script against just enough of a DOM, and gives a way to find its elements by id. */
export function openPage(page: string) {
  const elements = new Map([...page.matchAll(/<\w+ [^<>]*?\bid="([\w-]+)"/g)].map(([, id]) => [id, new FakeElement()]));
  const [[, data], [, script]] = page.matchAll(/<script[^>]*>(.*?)<\/script/gs);
  elements.get('graph')!.textContent = data;
  const window = new FakeElement();
  let hash = '';
  runInNewContext(script, {
    structuredClone,
    URLSearchParams,
    addEventListener: window.addEventListener,
    document: {
      getElementById: (id: string) => elements.get(id),
      createElement: () => new FakeElement(),
      createElementNS: () => new FakeElement(),
    },
    location: {
      get hash() {
        return hash;
      },
      set hash(value) {
        const before = hash;
        hash = value && `#${value}`;
        if (hash !== before) {
          window.fire('hashchange');
        }
      },
    },
  });
  return (id: string) => elements.get(id)!;
}
