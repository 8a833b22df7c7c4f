import { Graph, GraphNode, GraphSelection } from './graph';
import { GraphIndex } from './graph-index';
import { describeTraits, kindsOf, partsOfLabel } from './wording';
import { counted, printable } from '../escape';

export const TONES = {
  destroyed: { fill: '#fdecea', stroke: '#c9372c' },
  kept: { fill: '#e6f6ec', stroke: '#1f845a' },
  stuck: { fill: '#fff3d6', stroke: '#b36b00' },
  unknown: { fill: '#f1ecfd', stroke: '#6e5dc6' },
  plain: { fill: '#f4f5f7', stroke: '#626f86' },
  undeclared: { fill: '#ffffff', stroke: '#8993a4' },
} as const;

export interface DiagramBox {
  /** A name of our own making, so that no user's text is ever syntax. */
  readonly name: string;
  readonly lines: readonly string[];
  readonly tone: keyof typeof TONES;
  /** Whether `--users-of` named it. */
  readonly asked: boolean;
}

export interface DiagramArrow {
  readonly from: string;
  readonly to: string;
  readonly label: string;
  readonly strands: boolean;
}

export interface Diagram {
  readonly boxes: readonly DiagramBox[];
  readonly arrows: readonly DiagramArrow[];
}

/** What Mermaid and DOT draw: a box for each object, and one arrow for each pair. A selection is a box of its own. */
export function diagramOf(graph: Graph): Diagram {
  const index = new GraphIndex(graph);
  const names = new Map(graph.nodes.map(({ id }, position) => [id, `n${position + 1}`]));
  const name = (id: string): string => names.get(id) as string;
  const asked = new Set(graph.usersOf);
  const junctions = graph.selections.map((selection, position) => junctionOf(selection, `s${position + 1}`, name));
  const objects = {
    boxes: graph.nodes.map((node): DiagramBox => ({
      name: name(node.id),
      lines: linesOf(node, index),
      tone: node.declared ? (node.fate ?? 'plain') : 'undeclared',
      asked: asked.has(node.id),
    })),
    arrows: graph.nodes.flatMap((node) => {
      const needs = [...index.neighbours(node.id, 'needs', () => false)];
      // An arrow from everything to its Namespace would bury the rest. One that runs through a neighbour says the same.
      const leadsToNamespace = needs.some(
        ([id]) => index.node(id).namespace === node.namespace && index.node(id).depth > node.depth,
      );
      return needs
        .filter(([, edges]) => !leadsToNamespace || kindsOf(edges) !== 'namespace')
        .map(([id, edges]) => ({
          from: name(node.id),
          to: name(id),
          label: kindsOf(edges),
          strands: edges.some(({ strength }) => strength === 'strands'),
        }));
    }),
  };
  const parts = [objects, ...junctions];
  return { boxes: parts.flatMap(({ boxes }) => boxes), arrows: parts.flatMap(({ arrows }) => arrows) };
}

function junctionOf({ selectors, targets }: GraphSelection, name: string, nameOf: (id: string) => string): Diagram {
  const arrow = (from: string, to: string): DiagramArrow => ({ from, to, label: 'reference', strands: false });
  const sources = new Set(selectors.map(({ from }) => from));
  return {
    boxes: [{ name, lines: ['each selects', counted(targets.length, 'object')], tone: 'undeclared', asked: false }],
    arrows: [...Array.from(sources, (id) => arrow(nameOf(id), name)), ...targets.map((id) => arrow(name, nameOf(id)))],
  };
}

function linesOf(node: GraphNode, index: GraphIndex): string[] {
  const toEdit = index.findingsOf(node.id).filter(({ objects }) => objects[0].id === node.id);
  const findings = new Set(toEdit.map(({ severity, rule }) => `${severity}: ${rule}`));
  return [...partsOfLabel(node), describeTraits(node), ...findings].filter(Boolean).map(printable);
}
