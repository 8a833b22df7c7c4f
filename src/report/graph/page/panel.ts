import { button, Child, html, PageElement } from './dom';
import { toneOf, worstSeverity } from './drawing';
import { groupBy } from '../../../model/collections/multimap';
import type { GraphCycle, GraphFinding, GraphNode } from '../graph';
import type { Direction, GraphIndex } from '../graph-index';
import { cycleConsequence, cyclePath, kindsOf, NOT_IN_INPUT, qualifiedName, traitsOf } from '../wording';

/** How many rows a list shows at first, and adds each time it is asked for more. */
const PAGE_SIZE = 100;

const EXPLANATIONS: Readonly<Record<string, string>> = {
  'destroyed': 'Deleting it deletes the external resource.',
  'kept': 'Deleting it leaves the external resource as it is.',
  'stuck': 'It is paused, or its policies are rejected, so it never finishes deleting.',
  'unknown': 'The manifests do not show what deleting it does.',
  'protected': 'A Usage refuses to delete it for as long as that Usage exists.',
  'left in the cluster': 'Its annotations tell the delivery engine not to delete it at a teardown.',
  [NOT_IN_INPUT]: 'It is named by the manifests, but not declared in them.',
};

/** Builds what the side panel shows. */
export class Panel {
  constructor(
    private readonly index: GraphIndex,
    private readonly onPick: (node: GraphNode) => void,
  ) {}

  /** The findings, the cycles, and the whole teardown order. */
  public overview(): PageElement {
    const { nodes, findings, cycles, caveats } = this.index.graph;
    return html(
      'div',
      '',
      section('Caveats', caveats, (caveat) => html('p', 'card', caveat)),
      section('Findings', findings, (finding) => this.finding(finding), 3),
      section('Cycles', cycles, (cycle) => this.cycle(cycle), 3),
      this.bySteps(nodes),
    );
  }

  public list(title: string, nodes: readonly GraphNode[], findings: readonly GraphFinding[] = []): PageElement {
    return html(
      'div',
      '',
      html('h2', '', title),
      section('Findings', findings, (finding) => this.finding(finding), 3),
      this.bySteps(nodes),
    );
  }

  public details(node: GraphNode): PageElement {
    const step = node.declared && `Step ${this.index.stepAt(node.depth)} of ${this.index.graph.steps.length}`;
    return html(
      'div',
      '',
      html('p', 'quiet', [node.kind, node.group].filter(Boolean).join(' · ')),
      html('h2', '', qualifiedName(node)),
      html('p', 'quiet', [step, node.file && `${node.file}:${node.line}`].filter(Boolean).join(' · ')),
      ...traitsOf(node).map((trait, position) =>
        html('p', 'trait', html('span', `chip ${position ? 'plain' : toneOf(node)}`, trait), ` ${EXPLANATIONS[trait]}`),
      ),
      section('Findings', this.index.findingsOf(node.id), (finding) => this.finding(finding), 3),
      section(
        'Cycles',
        this.index.graph.cycles.filter(({ nodes }) => nodes.includes(node.id)),
        (cycle) => this.cycle(cycle),
      ),
      ...this.neighbours(node, 'needs', 'Needs'),
      ...this.neighbours(node, 'neededBy', 'Needed by'),
    );
  }

  private neighbours({ id }: GraphNode, direction: Direction, title: string): Child[] {
    const direct = this.index.neighbours(id, direction);
    if (!direct.size) {
      return [html('h3', '', title), html('p', 'quiet', 'Nothing in the input.')];
    }
    const indirect = [...this.index.reach(id, direction)].slice(direct.size);
    return [
      section(title, [...direct], ([other, edges]) => this.row(this.index.node(other), kindsOf(edges)), 12),
      section(
        `${title}, indirectly`,
        indirect,
        ([other, via]) => this.row(this.index.node(other), `through ${this.index.node(via).name}`),
        12,
      ),
    ];
  }

  private bySteps(nodes: readonly GraphNode[]): PageElement {
    const steps = [...groupBy(nodes, ({ declared, depth }) => (declared ? this.index.stepAt(depth) : Infinity))].sort(
      ([left], [right]) => left - right,
    );
    const firstRows = steps.length > 1 ? 20 : PAGE_SIZE;
    const titleOf = (step: number): string => (step === Infinity ? NOT_IN_INPUT : `Step ${step}`);
    return paged(steps, ([step, members]) => section(titleOf(step), members, (node) => this.row(node), firstRows), 30);
  }

  private row(node: GraphNode, remark = node.fate ?? ''): PageElement {
    const severity = worstSeverity([node], this.index);
    return button(
      `row ${toneOf(node)}`,
      () => this.onPick(node),
      html('span', 'swatch'),
      html(
        'span',
        'label',
        html('span', 'quiet', node.label.slice(0, -qualifiedName(node).length)),
        qualifiedName(node),
      ),
      severity && html('span', `chip ${severity}`, severity),
      html('span', 'remark', remark),
    );
  }

  private finding({ severity, rule, message, fix, objects }: GraphFinding): PageElement {
    const shown = [...new Set(objects.map(({ id }) => id))].filter((id) => this.index.has(id));
    return html(
      'div',
      `card ${severity}`,
      html('p', '', html('span', `chip ${severity}`, severity), ' ', html('strong', '', rule)),
      html('p', '', message),
      ...`Fix: ${fix}`.split('\n').map((line) => html('p', 'quiet', line)),
      paged(shown, (id) => this.row(this.index.node(id)), 2),
    );
  }

  private cycle(cycle: GraphCycle): PageElement {
    return html(
      'div',
      'card',
      html('p', '', cyclePath(cycle, this.index)),
      html('p', 'quiet', cycleConsequence(cycle)),
      paged(cycle.nodes, (id) => this.row(this.index.node(id)), 3),
    );
  }
}

function section<T>(title: string, items: readonly T[], render: (item: T) => Child, first = PAGE_SIZE): Child {
  return (
    items.length > 0 &&
    html('section', '', html('h3', '', title, html('span', 'count', String(items.length))), paged(items, render, first))
  );
}

/** A hub may have thousands of neighbours, so rows are made only as they are asked for. */
function paged<T>(items: readonly T[], render: (item: T) => Child, first: number): PageElement {
  const list = html('div', '');
  const show = (start: number, end: number): void => {
    list.append(html('div', '', ...items.slice(start, end).map(render)));
    if (end >= items.length) {
      return;
    }
    const more = button(
      'more',
      () => {
        more.remove();
        show(end, end + PAGE_SIZE);
      },
      `${items.length - end} more…`,
    );
    list.append(more);
  };
  show(0, first);
  return list;
}
