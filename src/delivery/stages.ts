import { Band, bandOf } from './bands';
import { components, EdgeFilter } from '../model/collections/traversal';
import { isResource } from '../model/is-resource';
import { fieldsOf, textOf } from '../model/manifest';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';

export type Stages = ReadonlyMap<ModelObject, number>;

export interface Numbering {
  /** The first stage of each band. */
  readonly bands: Readonly<Record<Band, number>>;
  /** Selects the edges that decide the order. By default, all of them do. */
  readonly follow?: EdgeFilter;
  /** A stage that the user chose. */
  readonly written?: (object: ModelObject) => number | undefined;
}

/**
 * Gives each object a stage that is higher than those of all the objects it needs. Objects are created in ascending
 * order and deleted in descending order. A stage depends only on the object's band and on what it needs, so adding an
 * object does not renumber unrelated ones.
 */
export function stagesOf(model: Model, { bands, follow = () => true, written }: Numbering): Stages {
  const stages = new Map<ModelObject, number>();
  const early = neededWorkloads(model);
  const firstStageAfter = new Map<ModelObject, number>();
  for (const members of components(model, follow)) {
    // The members of a cycle have no entry yet, so they do not push each other up.
    let earliest = -Infinity;
    for (const edge of members.flatMap((member) => model.needs(member)).filter(follow)) {
      earliest = Math.max(earliest, firstStageAfter.get(edge.to) ?? -Infinity);
    }
    for (const object of members) {
      if (!object.declared) {
        firstStageAfter.set(object, earliest);
        continue;
      }
      const computed = Math.max(earliest, bands[early.has(object) ? 'credentials' : bandOf(object)]);
      const stage = written?.(object) ?? computed;
      stages.set(object, stage);
      // If the user chose a resource's stage, the resources that need it move with it. The other bands never move, and
      // a rule reports a chosen stage that contradicts them.
      firstStageAfter.set(object, (isResource(object) ? stage : computed) + 1);
    }
  }
  // A Usage is ready only once both its ends exist, and once deleted it waits for its user.
  for (const { object, of, by } of model.usages) {
    const ends = [...of.candidates, ...(by?.candidates ?? [])].flatMap((end) => stages.get(end) ?? []);
    if (written?.(object) !== undefined) {
      continue;
    }
    const floor = by?.target?.declared ? -Infinity : (stages.get(object) as number);
    stages.set(
      object,
      ends.reduce((highest, stage) => Math.max(highest, stage), floor),
    );
  }
  return stages;
}

/**
 * Objects of no special kind that something needs, such as the ExternalSecret behind a config, and its SecretStore.
 * They are applied as early as Secrets.
 */
function neededWorkloads(model: Model): Set<ModelObject> {
  const needed = new Set(
    model
      .withRole('other')
      .filter(
        (object) =>
          bandOf(object) === 'workloads' &&
          model.neededBy(object).some(({ from, kind }) => kind !== 'writer' || model.neededBy(from).length > 0),
      ),
  );
  for (const { group, namespace, spec } of needed) {
    const { kind, name } = fieldsOf(spec.secretStoreRef);
    const identity = { group, kind: textOf(kind) ?? 'SecretStore', name: textOf(name) ?? '' };
    const store = model.index.find({ ...identity, namespace }) ?? model.index.find(identity);
    if (store) {
      needed.add(store);
    }
  }
  return needed;
}
