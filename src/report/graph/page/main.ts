import { byId, fill } from './dom';
import { Explorer } from './explorer';
import { GraphIndex } from '../graph-index';
import type { PageGraph } from '../html/page-graph';
import { sizeOf } from '../wording';

// The entry of the script in the HTML page. It runs in a browser, so it may import only modules that need nothing of
// Node.

const graph = JSON.parse(byId('graph').textContent ?? '') as PageGraph;
const index = new GraphIndex(graph);

const usersOf = graph.usersOf && `Users of ${graph.usersOf.map((id) => index.node(id).label).join(', ')}`;
document.title = fill(byId('title'), [usersOf ?? graph.plan?.title ?? document.title]).textContent ?? '';
fill(byId('size'), [!graph.plan && sizeOf(graph)]);

const explorer = new Explorer(index);
const field = byId('search') as HTMLInputElement;
const firstResult = (): HTMLAnchorElement | null => document.querySelector('#panel .results a');

field.addEventListener('input', () => explorer.search(field.value));
field.addEventListener('keydown', (event) => {
  const result = firstResult();
  if (result && (event.key === 'Enter' || event.key === 'ArrowDown')) {
    event.preventDefault();
    result.focus();
    if (event.key === 'Enter') {
      explorer.follow(result);
    }
  }
});
byId('zoom-in').addEventListener('click', () => explorer.zoomBy(1));
byId('zoom-out').addEventListener('click', () => explorer.zoomBy(-1));

addEventListener('click', (event) => {
  const link = (event.target as Element).closest('a');
  // With a modifier, the browser opens the link elsewhere.
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    explorer.follow(link);
  }
});

const SHORTCUTS: Readonly<Record<string, () => void>> = {
  'Escape': () => explorer.widen(),
  '/': () => field.focus(),
  '+': () => explorer.zoomBy(1),
  '=': () => explorer.zoomBy(1),
  '-': () => explorer.zoomBy(-1),
};
addEventListener('keydown', (event) => {
  const isTyping = event.target === field && event.key !== 'Escape';
  if (SHORTCUTS[event.key] && !isTyping && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    SHORTCUTS[event.key]();
  }
});
