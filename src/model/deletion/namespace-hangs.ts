import { groupBy } from '../collections/multimap';
import { components, cycleThrough, Graph } from '../collections/traversal';
import { Edge } from '../edges';
import { Model } from '../model';
import { ModelObject } from '../model-object';
import { UsageLink } from '../views/usages';

/** Objects that Kubernetes never finishes deleting when it is left to empty their Namespace. */
export interface NamespaceHang {
  readonly usage: UsageLink;
  /** The target of the Usage, at which Kubernetes stops deleting its kind. */
  readonly refused: ModelObject;
  /** An object that has to go first, and that Kubernetes never gets to. */
  readonly unreached: ModelObject;
  readonly members: readonly ModelObject[];
}

/** Kubernetes deletes the objects of each kind in alphabetical order, and stops at the first refusal. */
export function* namespaceHangs(model: Model): Iterable<NamespaceHang> {
  const graph = waitingGraph(model, model.usages.filter(waitsWithinNamespace));
  for (const members of components(graph).filter(({ length }) => length > 1)) {
    const inside = new Set(members);
    const isInside = ({ to }: Edge): boolean => inside.has(to);
    // A cycle of Usages alone hangs without any Namespace, and has a rule of its own.
    const [queued] = members
      .flatMap((object) => graph.needs(object).filter((edge) => edge.kind === 'namespace' && isInside(edge)))
      .sort((left, right) => (left.from.key < right.from.key ? -1 : 1));
    const refused = queued && cycleThrough(graph, queued, isInside)?.find(({ kind }) => kind === 'usage')?.from;
    const usage = refused && model.usagesOf(refused).find(waitsWithinNamespace);
    if (usage) {
      yield { usage, refused, unreached: queued.from, members };
    }
  }
}

function waitsWithinNamespace({ object, of, by, blocks, survivesPrune }: UsageLink): boolean {
  const isBeside = (end: ModelObject | undefined): boolean => end?.namespace === object.namespace;
  return blocks && survivesPrune && object.namespace !== undefined && isBeside(of.target) && isBeside(by?.target);
}

/**
 * What each object waits for while its Namespace is being deleted. A `usage` edge means that a target waits for its
 * user to be gone. A `namespace` edge means that an object waits for the nearest target of its kind whose name sorts
 * before its own.
 */
function waitingGraph(model: Model, usages: readonly UsageLink[]): Graph {
  const edges: Edge[] = [];
  for (const { of, by } of usages) {
    const user = by?.target as ModelObject;
    // A config stays until the resources that use it are gone.
    for (const awaited of [user, ...model.usersOf(user).map(({ object }) => object)]) {
      edges.push({ from: of.target as ModelObject, to: awaited, kind: 'usage', strength: 'strands' });
    }
  }
  const targets = new Set(edges.map(({ from }) => from));
  const objects = [...new Set([...targets, ...edges.map(({ to }) => to)])].sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const queue of groupBy(objects, ({ group, kind, namespace }) => `${group}/${kind}/${namespace}`).values()) {
    let ahead: ModelObject | undefined;
    for (const object of queue) {
      if (ahead) {
        edges.push({ from: object, to: ahead, kind: 'namespace', strength: 'strands' });
      }
      ahead = targets.has(object) ? object : ahead;
    }
  }
  const outgoing = groupBy(edges, ({ from }) => from);
  return { objects, needs: (object) => outgoing.get(object) ?? [] };
}
