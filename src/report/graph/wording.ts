import type { Graph, GraphCycle, GraphEdge, GraphNode } from './graph';
import type { GraphIndex } from './graph-index';
import type { Fate } from '../../model/deletion/deletion';
import { counted } from '../escape';

export const FATES: readonly Fate[] = ['destroyed', 'kept', 'stuck', 'unknown'];
export const NOT_IN_INPUT = 'not in the input';

const MOST_CYCLE_MEMBERS = 12;

/** What there is to know about deleting the object, a few words each. */
export function traitsOf(node: GraphNode): string[] {
  return [
    ...(node.declared ? [] : [NOT_IN_INPUT]),
    ...(node.fate ? [node.fate] : []),
    ...(node.protected ? ['protected'] : []),
    ...(node.leftInCluster ? ['left in the cluster'] : []),
  ];
}

/** The traits in one phrase. If the object is protected or left in the cluster, its fate only applies "if deleted". */
export function describeTraits(node: GraphNode): string {
  const heldBack = node.protected ?? node.leftInCluster;
  return traitsOf(node)
    .map((trait) => (heldBack && trait === node.fate ? `${trait} if deleted` : trait))
    .join(', ');
}

/** `orders/receipts`. */
export function qualifiedName({ namespace, name }: GraphNode): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** The label in two parts: the kind, with its group if it has that, and the rest. */
export function partsOfLabel({ label, kind, group }: GraphNode): [kind: string, name: string] {
  const first = label.startsWith(`${kind} `) ? kind : `${kind}.${group}`;
  return [first, label.slice(first.length + 1)];
}

/** `config, usage`. */
export function kindsOf(edges: readonly GraphEdge[]): string {
  return [...new Set(edges.map(({ kind }) => kind))].join(', ');
}

/** `A -> B -> A`, shortened if it is long. */
export function cyclePath({ nodes, path }: GraphCycle, index: GraphIndex): string {
  const labels = path.slice(0, MOST_CYCLE_MEMBERS).map((id) => index.node(id).label);
  const skipped = path.length > labels.length ? [`${path.length - labels.length} more`] : [];
  const others = nodes.length > path.length ? `, tied to ${counted(nodes.length - path.length, 'more object')}` : '';
  return [...labels, ...skipped, labels[0]].join(' -> ') + others;
}

export function cycleConsequence({ strength }: GraphCycle): string {
  return strength === 'strands'
    ? 'each has to outlive the one before it, so no order suits them all'
    : 'the cycle includes a reference, so it matters only if the cloud enforces that reference';
}

/** `12 objects in 4 steps`. */
export function sizeOf({ steps }: Graph): string {
  const count = steps.reduce((sum, { length }) => sum + length, 0);
  return `${counted(count, 'object')} in ${counted(steps.length, 'step')}`;
}

/** How many resources meet each fate, leaving out the fates that none meets. */
export function fateCounts(nodes: readonly GraphNode[]): [Fate, number][] {
  return FATES.map((fate): [Fate, number] => [fate, nodes.filter((node) => node.fate === fate).length]).filter(
    ([, count]) => count,
  );
}

/** How many findings have each severity, worst first. */
export function severityCounts({ findings }: Graph): [string, number][] {
  const severities = [...new Set(findings.map(({ severity }) => severity))];
  return severities.map((severity) => [severity, findings.filter((finding) => finding.severity === severity).length]);
}
