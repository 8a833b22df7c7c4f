import { providerOf } from '../../catalog/groups';
import { groupBy } from '../collections/multimap';
import { components } from '../collections/traversal';
import { Edge } from '../edges';
import { Model } from '../model';
import { ModelObject } from '../model-object';
import { UsageLink } from '../views/usages';

/** Two objects that a Usage would put in order: the user, and the target that must outlive it. */
export interface UsagePair {
  readonly by: ModelObject;
  readonly of: ModelObject;
}

/**
 * The dependencies of this config and its resources that nothing in Crossplane enforces. The config needs its Secrets,
 * and a resource inside a cluster or database server needs that cluster or server. Only declared objects are included.
 */
export function unenforcedNeedsOf(model: Model, config: ModelObject): UsagePair[] {
  const secrets = targetsOf(model, config, 'credentials');
  const pairs = secrets.filter(({ declared }) => declared).map((secret) => ({ by: config, of: secret }));
  if (!providerOf(config.group)?.hostedIn) {
    return pairs;
  }
  const hosts = secrets
    .flatMap((secret) => targetsOf(model, secret, 'writer'))
    .filter(({ spec }) => spec.writeConnectionSecretToRef)
    .flatMap((writer) => [writer, ...targetsOf(model, writer, 'cluster')])
    .filter(({ declared }) => declared);
  return pairs.concat(model.usersOf(config).flatMap(({ object }) => hosts.map((host) => ({ by: object, of: host }))));
}

/**
 * The wanted pairs that need a new Usage. A pair is left out if one of `existing` covers it, or if it would close a
 * cycle in which nothing can be deleted first.
 */
export function missingUsages<Pair extends UsagePair>(
  model: Model,
  wanted: readonly Pair[],
  existing: readonly UsageLink[],
  covers: (usage: UsageLink) => boolean,
): Pair[] {
  const pairOf = ({ by, of }: UsageLink): UsagePair[] =>
    by?.target && of.target ? [{ by: by.target, of: of.target }] : [];
  const keyOf = ({ by, of }: UsagePair): string => `${by.key} ${of.key}`;
  const covered = new Set(existing.filter(covers).flatMap(pairOf).map(keyOf));
  const fresh = wanted.filter((pair) => !covered.has(keyOf(pair)) && covered.add(keyOf(pair)));

  const usageEdges = [...existing.flatMap(pairOf), ...fresh].map(({ by, of }): Edge => ({
    from: by,
    to: of,
    kind: 'usage',
    strength: 'strands',
  }));
  // A resource blocks the deletion of its config, just as a Usage would.
  const configEdges = fresh.length ? model.edges.filter(({ kind }) => kind === 'config') : [];
  const outgoing = groupBy([...usageEdges, ...configEdges], ({ from }) => from);
  const needs = (object: ModelObject): readonly Edge[] => outgoing.get(object) ?? [];
  const cycleOf = new Map<ModelObject, ModelObject[]>();
  for (const members of components({ objects: fresh.map(({ by }) => by), needs })) {
    members.forEach((member) => cycleOf.set(member, members));
  }
  return fresh.filter(({ by, of }) => cycleOf.get(by) !== cycleOf.get(of));
}

function targetsOf(model: Model, object: ModelObject, kind: Edge['kind']): ModelObject[] {
  return model.needs(object).flatMap((edge) => (edge.kind === kind ? edge.to : []));
}
