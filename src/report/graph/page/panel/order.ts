import type { PageNode } from '../../html/page-graph';
import type { Context, PageIndex } from '../context';
import { html } from '../dom';

const ORDER =
  'An object has to be deleted before the objects that it needs. So step 1 has the objects that nothing needs, ' +
  'and each step must be gone before the next begins. Objects in one step can be deleted together.';
const ENGINES = 'Your delivery engine follows this order only if annotations or Usages tell it to.';

/** What the steps mean. */
export function orderExplained(): HTMLElement {
  return html(
    'section',
    'order',
    html('h3', '', 'The deletion order'),
    html('p', '', ORDER),
    html('p', 'quiet', ENGINES),
  );
}

/** Which step an object is in, and why. */
export function placeInOrder(node: PageNode, { index }: Context): HTMLElement {
  const title = `Deleted in step ${index.stepAt(node.depth)} of ${index.graph.steps.length}`;
  return html('section', 'order', html('h3', '', title), html('p', '', reasonForStep(node, index)));
}

function reasonForStep({ id, depth, role }: PageNode, index: PageIndex): string {
  if (index.graph.cycles.some(({ nodes }) => nodes.includes(id))) {
    return 'It is in a cycle, so it cannot come after all that need it.';
  }
  const users = [...index.neighbours(id, 'neededBy').keys()];
  const [latest] = users
    .filter((user) => index.has(user))
    .map((user) => index.node(user))
    .sort((left, right) => right.depth - left.depth || Number(right.declared) - Number(left.declared));
  if (users.length) {
    return `It comes after all that need it.${latest ? ` The last of them is ${latest.label}.` : ''}`;
  }
  if (depth === 0) {
    return 'Nothing has to be deleted before it.';
  }
  return role === 'usage'
    ? 'A Usage is deleted together with its user.'
    : 'It comes late because other objects may rely on it without naming it.';
}
