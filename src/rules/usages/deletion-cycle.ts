import { cycleThrough, EdgeFilter } from '../../model/collections/traversal';
import { Edge, EdgeKind } from '../../model/edges';
import { componentsOf } from '../../model/junctions';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { Rule, Violation } from '../rule';

const VERBS: Record<EdgeKind, string> = {
  'config': 'uses',
  'credentials': 'reads',
  'writer': 'is written by',
  'cluster': 'logs in to',
  'namespace': 'is in',
  'provider': 'is served by',
  'secret': 'reads',
  'reference': 'refers to',
  'usage': 'has a Usage on',
  'definition': 'is defined by',
  'composition': 'is built by',
  'composes': 'composes',
  'runtime-config': 'runs with',
};

export const deletionCycle: Rule = {
  id: 'deletion-cycle',
  severity: 'error',
  summary: "Objects that block each other's deletion in a cycle can never be deleted.",
  seesOutsiders: true,
  *check(model) {
    for (const { object, of, by, blocks } of model.usages) {
      if (!blocks || of.target !== by?.target) {
        continue;
      }
      const message = `${object} makes ${of.target} use itself, so it can never be deleted`;
      yield {
        objects: [object, of.target as ModelObject],
        outcome: 'stuck',
        message,
        fix: 'name another object in by, or write a reason instead to protect it',
      };
    }
    // Cycles need a Usage or a connection Secret. Mere references in a circle are common and harmless.
    if (!model.edges.some(closesCycle)) {
      return;
    }
    // An orphaned resource does not need credentials to be deleted, so it does not wait for the Secret that it wrote.
    const blocking: EdgeFilter = (edge) =>
      edge.strength === 'strands' && (edge.kind !== 'writer' || model.managed(edge.to)?.connectsToDelete !== false);
    const reported = new Set<ModelObject>();
    for (const cycle of cycles(model, blocking, closesCycle)) {
      for (const { from } of cycle) {
        reported.add(from);
      }
      yield violationOf(model, cycle, 'error');
    }
    // The cloud, too, refuses to delete much of what is referred to, but the manifests do not show which.
    for (const cycle of cycles(
      model,
      (edge) => blocking(edge) || edge.kind === 'reference',
      ({ kind }) => kind === 'usage',
    )) {
      if (!cycle.some(({ from }) => reported.has(from))) {
        yield violationOf(model, cycle, 'warning');
      }
    }
  },
};

function closesCycle({ kind }: Edge): boolean {
  return kind === 'usage' || kind === 'writer';
}

/** One cycle from each strongly connected component, the same whatever the order of the input. */
function* cycles(model: Model, follow: EdgeFilter, isStart: EdgeFilter): Iterable<Edge[]> {
  for (const component of componentsOf(model, follow).filter(({ length }) => length > 1)) {
    const members = new Set(component);
    const inside: EdgeFilter = (edge) => members.has(edge.to) && follow(edge);
    const [first] = component
      .flatMap((object) => model.needs(object).filter((edge) => inside(edge) && isStart(edge)))
      .sort((a, b) => (a.from.key + a.to.key < b.from.key + b.to.key ? -1 : 1));
    const cycle = first && cycleThrough(model, first, inside);
    if (cycle) {
      yield cycle;
    }
  }
}

function violationOf(model: Model, cycle: readonly Edge[], severity: 'error' | 'warning'): Violation {
  const usages = cycle
    .filter(({ kind }) => kind === 'usage')
    .flatMap(({ from, to }) =>
      model
        .usagesOf(to)
        .filter(({ by }) => by?.target === from)
        .map(({ object }) => object),
    );
  const path = cycle.map(({ kind, to }) => `${VERBS[kind]} ${to}`).join(', which ');
  const consequence =
    severity === 'error' ? 'they can never all be deleted' : 'if the cloud enforces the reference, none can be deleted';
  return {
    objects: [...usages.slice(0, 1), ...cycle.map(({ from }) => from), ...usages.slice(1)],
    severity,
    outcome: 'stuck',
    message: `${cycle[0].from} ${path}: each has to outlive the one before it, so ${consequence}`,
    fix: usages.length
      ? 'remove or reverse one of the Usages'
      : 'have the resource that writes the Secret use a config that does not read it',
  };
}
