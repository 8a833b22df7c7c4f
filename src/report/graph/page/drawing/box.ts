import type { Box } from './scene';
import { counted } from '../../../escape';
import type { PageNode } from '../../html/page-graph';
import { Context, link, within } from '../context';
import { Child, html, keyed, withAttributes } from '../dom';
import { Group } from '../groups';
import { countedMark, markCounts, markOf, worstSeverity } from '../marks';

/** A link that selects the object, lists the stack or shows the group. */
export function drawBox(box: Box, context: Context): HTMLElement {
  const { nodes, group } = box;
  const element = group ? drawGroup(group, nodes, context) : drawObjects(nodes, context);
  const severity = worstSeverity(nodes, context.index);
  if (severity) {
    element.append(withAttributes(html('span', `badge ${severity}`, '!'), { 'role': 'img', 'aria-label': severity }));
  }
  return keyed(`box ${group?.key ?? nodes[0].id}`, element);
}

function drawObjects(nodes: readonly PageNode[], context: Context): HTMLElement {
  const [first] = nodes;
  const { tone, words } = markOf(first, context.index);
  const shared = (field: 'kind' | 'namespace'): string | undefined =>
    nodes.every((node) => node[field] === first[field]) ? first[field] : undefined;
  const kind = shared('kind') ?? 'Several kinds';
  const footer = [html('span', '', shared('namespace')), html('span', 'mark', words)];
  if (nodes.length > 1) {
    const { top } = context.view;
    const lines = linesOf([kind], counted(nodes.length, 'object'), footer);
    return link(context, { stack: first.id, top }, `box stack ${tone}`, ...lines);
  }
  const element = link(context, { object: first.id }, `box ${tone}`, ...linesOf([kind], first.name, footer));
  return withAttributes(element, { title: first.label });
}

function drawGroup({ key, noun, name }: Group, nodes: readonly PageNode[], context: Context): HTMLElement {
  const counts = markCounts(nodes, context.index);
  const [gravest] = counts;
  const footer = [
    html('span', '', counted(nodes.length, 'object')),
    gravest && html('span', `mark ${gravest[0].tone}`, countedMark(...gravest)),
  ];
  const tone = context.index.graph.plan && gravest ? gravest[0].tone : 'plain';
  const element = link(
    context,
    within(key),
    `box group ${tone}`,
    ...linesOf([noun, stepsOf(nodes, context)], name, footer),
  );
  return withAttributes(element, {
    title: [`${noun} ${name}`, ...counts.map((each) => countedMark(...each))].join(', '),
  });
}

/** The browser cuts what does not fit, so that no font can make a name spill. */
function linesOf(header: readonly string[], name: string, footer: readonly Child[]): HTMLElement[] {
  return [
    html('span', 'line', ...header.map((text) => html('span', '', text))),
    html('span', 'name', name),
    html('span', 'line', ...footer),
  ];
}

/** A folded group is drawn in the step of its first object, and so says how far the others reach. */
function stepsOf(nodes: readonly PageNode[], { index }: Context): string {
  const steps = nodes.flatMap(({ declared, depth }) => (declared && index.stepAt(depth)) || []).sort((a, b) => a - b);
  return steps[0] === steps.at(-1) ? '' : ` steps ${steps[0]}–${steps.at(-1)}`;
}
