/** All that decides what the page shows. It is kept in the address, so that Back works and a view can be sent on. */
export interface View {
  /** The id of the selected object. */
  readonly object?: string;
  readonly query?: string;
  /** The key of the one unit, namespace or composite to show. */
  readonly scope?: string;
  /** The id of an object whose stack the panel lists. */
  readonly stack?: string;
  /** Whether a plan shows the objects that it leaves alone too. */
  readonly all?: boolean;
  /** The groups, or kinds of group, that the user opened or folded. */
  readonly open: readonly string[];
  readonly folded: readonly string[];
  readonly zoom: number;
  /** How far the drawing is scrolled, in pixels. */
  readonly top?: number;
}

/** Below the first, the smallest label could no longer be read. */
export const ZOOMS: readonly number[] = [0.85, 1, 1.25, 1.5, 2];

export function parseView(hash: string): View {
  const parameters = new URLSearchParams(hash.replace(/^#/, ''));
  const text = (name: string): string | undefined => parameters.get(name) || undefined;
  return {
    object: text('object'),
    query: text('q'),
    scope: text('in'),
    stack: text('stack'),
    all: parameters.has('all'),
    open: parameters.getAll('open'),
    folded: parameters.getAll('fold'),
    zoom: ZOOMS.find((zoom) => zoom === Number(text('zoom'))) ?? 1,
    top: Number(text('top')) || undefined,
  };
}

export function addressOf({ object, query, scope, stack, all, open, folded, zoom, top }: View): string {
  const entries = [
    ['object', object],
    ['q', query],
    ['in', scope],
    ['stack', stack],
    ['all', all && '1'],
    ...open.map((key) => ['open', key]),
    ...folded.map((key) => ['fold', key]),
    ['zoom', zoom !== 1 && String(zoom)],
    ['top', top && String(top)],
  ];
  return `#${new URLSearchParams(entries.filter((entry): entry is string[] => Boolean(entry[1])))}`;
}

/** The view that a link leads to. It keeps the settings, and starts at the top with no stack listed. */
export function moved(view: View, change: Partial<View>): View {
  return { ...view, stack: undefined, top: undefined, ...change };
}

/** One level up: from a stack or an object to the search, from there to the group, and then to everything. */
export function widened(view: View): View {
  const narrowest = (['stack', 'object', 'query', 'scope'] as const).find((part) => view[part]);
  return narrowest ? moved(view, { [narrowest]: undefined }) : view;
}
