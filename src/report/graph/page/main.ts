import { button, byId, page, PageElement } from './dom';
import { Explorer } from './explorer';
import { counted, printable } from '../../escape';
import type { Graph } from '../graph';
import { GraphIndex } from '../graph-index';
import { fateCounts, NOT_IN_INPUT, severityCounts, sizeOf } from '../wording';

// The entry of the script in the HTML page. It runs in a browser, so it may import only modules that need nothing of
// Node.

const graph = JSON.parse(byId('graph').textContent) as Graph;
const index = new GraphIndex(graph);

function filter(state: string, text: string): PageElement {
  return button(`chip ${state}`, () => explorer.search(`is:${state}`), text);
}

const fates = fateCounts(graph.nodes);
const undeclared = graph.nodes.filter(({ declared }) => !declared).length;
if (graph.usersOf) {
  byId('title').textContent = printable(`Users of ${graph.usersOf.map((id) => index.node(id).label).join(', ')}`);
}
byId('size').textContent = sizeOf(graph);
byId('filters').replaceChildren(
  fates.length ? 'On delete:' : '',
  ...fates.map(([fate, count]) => filter(fate, `${count} ${fate}`)),
  ...(undeclared ? [filter('undeclared', `${undeclared} ${NOT_IN_INPUT}`)] : []),
  ...severityCounts(graph).map(([severity, count]) => filter(severity, counted(count, severity))),
);

const explorer = new Explorer(index);
const searchField = byId('search');
searchField.addEventListener('input', () => explorer.select(undefined));
byId('zoom-in').addEventListener('click', () => explorer.viewport.zoom(1.25));
byId('zoom-out').addEventListener('click', () => explorer.viewport.zoom(0.8));
byId('fit').addEventListener('click', () => explorer.fit());
page.addEventListener('resize', () => explorer.fit());
page.addEventListener('keydown', (event) => {
  if (event.key === 'Escape') {
    explorer.back();
  }
  if (event.key !== '/' || event.target === searchField) {
    return;
  }
  event.preventDefault();
  searchField.focus();
});
