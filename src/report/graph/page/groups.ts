import type { PageIndex } from './context';
import type { View } from './view';
import type { PageNode } from '../html/page-graph';

/** Outermost first. */
export const GROUP_KINDS = ['unit', 'namespace', 'composite'] as const;
export type GroupKind = (typeof GROUP_KINDS)[number];

export const GROUP_TITLES: Readonly<Record<GroupKind, string>> = {
  unit: 'Units',
  namespace: 'Namespaces',
  composite: 'Composites',
};

/** Objects that can be folded into one box. */
export interface Group {
  readonly key: string;
  readonly kind: GroupKind;
  readonly name: string;
  /** `Namespace`, or the kind of the composite resource. */
  readonly noun: string;
  readonly members: PageNode[];
}

/** A drawing of no more objects than this starts with all groups open. */
const MOST_UNFOLDED = 100;
/** More groups than this are no easier to read than their objects, which can be stacked. */
const MOST_FOLDED = 200;

const byName = new Intl.Collator('en', { numeric: true });

/** Orders `team-2` before `team-10`. */
export function compareNames(left: { readonly name: string }, right: { readonly name: string }): number {
  return byName.compare(left.name, right.name);
}

/** The units, namespaces and composites of a graph. */
export class Groups {
  private readonly byKey = new Map<string, Group>();
  private readonly byNode = new Map<PageNode, Group[]>();

  constructor(private readonly index: PageIndex) {
    const { nodes } = index.graph;
    const hasUnits = new Set(nodes.flatMap(({ unit }) => unit ?? [])).size > 1;
    const composites = new Set(nodes.map(({ composite }) => composite));
    for (const node of nodes) {
      const unit = hasUnits ? this.unitOf(node) : undefined;
      const namespace = node.role === 'namespace' ? node.name : node.namespace;
      const above = this.selfAndCompositesOf(node).filter(({ id }) => composites.has(id));
      const groups = [
        ...(unit ? [this.groupFor('unit', unit, unit, 'Unit')] : []),
        ...(namespace ? [this.groupFor('namespace', namespace, namespace, 'Namespace')] : []),
        ...above.map(({ id, name, kind }) => this.groupFor('composite', id, name, kind)),
      ];
      groups.forEach(({ members }) => members.push(node));
      this.byNode.set(node, groups);
    }
  }

  public get all(): Group[] {
    return [...this.byKey.values()].sort(compareNames);
  }

  public find(key: string | undefined): Group | undefined {
    return this.byKey.get(key ?? '');
  }

  /** The groups that an object is in, outermost first. */
  public around(node: PageNode): readonly Group[] {
    return this.byNode.get(node) ?? [];
  }

  /** The groups that these objects are in, inside `scope` if there is one. */
  public among(nodes: readonly PageNode[], scope?: Group): Group[] {
    const inside = (groups: readonly Group[]): readonly Group[] => groups.slice(scope ? groups.indexOf(scope) + 1 : 0);
    return [...new Set(nodes.flatMap((node) => inside(this.around(node))))].sort(compareNames);
  }

  private groupFor(kind: GroupKind, id: string, name: string, noun: string): Group {
    const key = `${kind}:${id}`;
    const group = this.byKey.get(key) ?? { key, kind, name, noun, members: [] };
    this.byKey.set(key, group);
    return group;
  }

  /** An object that is not in the input folds with the objects that name it, if they are all of one unit. */
  private unitOf(node: PageNode): string | undefined {
    if (node.declared) {
      return node.unit;
    }
    const neighbours = (['needs', 'neededBy'] as const).flatMap((way) => [
      ...this.index.neighbours(node.id, way).keys(),
    ]);
    const declared = neighbours.filter((id) => this.index.has(id) && this.index.node(id).role !== 'namespace');
    const units = new Set(declared.flatMap((id) => this.index.node(id).unit ?? []));
    return units.size === 1 ? [...units][0] : undefined;
  }

  private selfAndCompositesOf(node: PageNode): PageNode[] {
    const chain = [node];
    for (let id = node.composite; id && this.index.has(id); id = this.index.node(id).composite) {
      chain.unshift(this.index.node(id));
    }
    return chain;
  }
}

/** Which of these groups are folded. The user's choice for a group wins, then that for its kind, and then the size decides. */
export function foldedAmong(groups: readonly Group[], objectCount: number, { open, folded }: View): Set<Group> {
  const choiceFor = (key: string): boolean | undefined =>
    open.includes(key) ? false : folded.includes(key) || undefined;
  return new Set(
    GROUP_KINDS.flatMap((kind) => {
      const alike = groups.filter((group) => group.kind === kind);
      const helps = objectCount > MOST_UNFOLDED && alike.length > 1 && alike.length <= MOST_FOLDED;
      return alike.filter(({ key }) => choiceFor(key) ?? choiceFor(kind) ?? helps);
    }),
  );
}

/** The change of view that folds or opens a group, or all groups of a kind. */
export function folding({ open, folded }: View, key: string, folds: boolean): Partial<View> {
  const isOverruled = (other: string): boolean => other === key || (!key.includes(':') && other.startsWith(`${key}:`));
  const others = (keys: readonly string[]): string[] => keys.filter((other) => !isOverruled(other));
  return { open: [...others(open), ...(folds ? [] : [key])], folded: [...others(folded), ...(folds ? [key] : [])] };
}
