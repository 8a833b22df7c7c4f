import { createColors } from 'picocolors';
import { Graph, GraphNode } from './graph';
import { GraphIndex } from './graph-index';
import { usersOf } from './users';
import {
  cycleConsequence,
  cyclePath,
  describeTraits,
  fateCounts,
  kindsOf,
  NOT_IN_INPUT,
  severityCounts,
  sizeOf,
} from './wording';
import { listed } from '../../rules/wording';
import { counted, printable } from '../escape';

type Colors = ReturnType<typeof createColors>;
type Row = readonly [node: GraphNode, remark: string];

const FATE_PAINT = { destroyed: 'red', kept: 'green', stuck: 'yellow', unknown: 'cyan' } as const;
const SEVERITY_PAINT = { error: 'red', warning: 'yellow', note: 'cyan' } as const;
/** One long name must not push every remark off the screen. */
const WIDEST_COLUMN = 64;

/** The teardown order for a person or, with `usersOf`, the list of users. */
export function renderGraphText(graph: Graph, color: boolean): string {
  const colors = createColors(color);
  const index = new GraphIndex(graph);
  const blocks = [
    ...(graph.usersOf?.flatMap((id) => userBlocks(index, id, colors)) ?? orderBlocks(index, colors)),
    section(
      'Cycles',
      graph.cycles.flatMap((cycle) => [printable(cyclePath(cycle, index)), `  ${cycleConsequence(cycle)}`]),
      colors,
    ),
    section(
      'Findings',
      graph.findings.map(
        ({ severity, rule, message }) =>
          `${colors[SEVERITY_PAINT[severity]](`${severity}[${rule}]`)}: ${printable(message)}`,
      ),
      colors,
    ),
    section('Caveats', graph.caveats.map(printable), colors),
    graph.usersOf ? '' : colors.bold(summaryOf(graph)),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function orderBlocks(index: GraphIndex, colors: Colors): string[] {
  const { nodes, steps, cycles } = index.graph;
  const inCycle = new Set(cycles.flatMap((cycle) => cycle.nodes));
  const width = columnWidth(nodes);
  const stepRow = (id: string): Row => [
    index.node(id),
    [describeTraits(index.node(id)), inCycle.has(id) && 'in a cycle'].filter(Boolean).join(', '),
  ];
  const undeclared = nodes
    .filter(({ declared }) => !declared)
    .map((node): Row => [node, linksOfUndeclared(index, node)]);
  return [
    'Teardown order. Each step must be gone before the next begins.',
    ...steps.map((step, position) => section(`Step ${position + 1}`, table(step.map(stepRow), width, colors), colors)),
    section(`Named, but ${NOT_IN_INPUT}`, table(undeclared, width, colors), colors),
  ];
}

function linksOfUndeclared(index: GraphIndex, { id }: GraphNode): string {
  const labels = (ids: Iterable<string>): string =>
    listed(
      [...ids].map((other) => index.node(other).label),
      1,
    );
  const users = labels(index.neighbours(id, 'neededBy').keys());
  const writers = labels(
    [...index.neighbours(id, 'needs')].filter(([, [{ kind }]]) => kind === 'writer').map(([writer]) => writer),
  );
  return [writers && `written by ${writers}`, users && `needed by ${users}`].filter(Boolean).join('; ');
}

function userBlocks(index: GraphIndex, target: string, colors: Colors): string[] {
  const { label, declared } = index.node(target);
  const title = printable(declared ? label : `${label} (${NOT_IN_INPUT})`);
  const users = usersOf(index, target);
  if (!users.length) {
    return [colors.bold(`Nothing in the input uses ${title}.`)];
  }

  const direct = index.neighbours(target, 'neededBy');
  const rows = users.map(([user, through]): Row => {
    const how = through === target ? kindsOf(direct.get(user) ?? []) : `through ${index.node(through).label}`;
    return [index.node(user), [how, describeTraits(index.node(user))].filter(Boolean).join('; ')];
  });
  const lines = table(rows, columnWidth(rows.map(([node]) => node)), colors);
  return [
    colors.bold(`${title} has ${counted(users.length, 'user')}.`),
    section('Direct', lines.slice(0, direct.size), colors),
    section('Indirect', lines.slice(direct.size), colors),
  ];
}

function columnWidth(nodes: readonly GraphNode[]): number {
  return Math.min(
    WIDEST_COLUMN,
    nodes.reduce((widest, { label }) => Math.max(widest, printable(label).length), 0),
  );
}

function table(rows: readonly Row[], width: number, colors: Colors): string[] {
  return rows.map(([{ label, fate }, remark]) =>
    remark
      ? `${printable(label).padEnd(width)}  ${colors[fate ? FATE_PAINT[fate] : 'dim'](printable(remark))}`
      : printable(label),
  );
}

function section(title: string, lines: readonly string[], colors: Colors): string {
  return lines.length ? [colors.bold(title), ...lines].join('\n  ') : '';
}

function summaryOf(graph: Graph): string {
  const fates = fateCounts(graph.nodes)
    .map(([fate, count]) => `${count} ${fate}`)
    .join(', ');
  const findings = severityCounts(graph)
    .map(([severity, count]) => counted(count, severity))
    .join(', ');
  return `${sizeOf(graph)}${fates && `. On delete: ${fates}`}. ${findings || 'No findings'}.`;
}
