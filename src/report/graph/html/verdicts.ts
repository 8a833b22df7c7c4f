import { PageUsage, PageVerdict } from './page-graph';
import { pushTo } from '../../../model/collections/multimap';
import { textOf } from '../../../model/manifest';
import { Model } from '../../../model/model';
import { ModelObject } from '../../../model/model-object';
import { environmentsOf } from '../../../model/sources/environments';
import { mayNeverMeet } from '../../../model/sources/folders';
import { UsageLink } from '../../../model/views/usages';
import { Effect, outcomeOf, OUTCOMES } from '../../../plan/what-if/verdict';
import { WhatIf } from '../../../plan/what-if/what-if';
import { idOfObject } from '../ids';

/** Whether the page may show the reason of this Usage. */
export type ReasonFilter = (usage: ModelObject, reason: string) => boolean;

/** The verdict on an object in one cluster or folder. */
type Copy = Omit<PageVerdict, 'copies'>;

/**
 * The verdict on each object, by id. One box stands for an object in all clusters and folders, so each copy is judged
 * among its own neighbours, and the gravest answer counts.
 */
export function verdictsOn(clusters: readonly Model[], showsReason: ReasonFilter): Map<string, PageVerdict> {
  const verdicts = new Map<string, Copy[]>();
  const places = new Map<string, string[]>();
  for (const cluster of clusters) {
    const repeated = new Set(Array.from(cluster.index.repeats.keys(), ({ key }) => key));
    const isCertain = ({ object, of: { target } }: UsageLink): boolean =>
      !target || !repeated.has(target.key) || !mayNeverMeet(object, target);
    for (const { after: model, copies } of environmentsOf({ before: new Model([], cluster.options), after: cluster })) {
      const whatIf = new WhatIf(model, isCertain);
      for (const object of model.objects.filter(({ origin }) => copies?.has(origin) ?? true)) {
        const { deleted, removed, tornDown, cloudProtection } = whatIf.verdictOn(object);
        pushTo(verdicts, idOfObject(object), {
          deleted: withIds(deleted),
          removed: removed && withIds(removed),
          tornDown: withIds(tornDown),
          cloudProtection,
          usages: model
            .usagesOf(object)
            .filter(isCertain)
            .map((usage) => describeUsage(usage, showsReason)),
        });
        // A unit that several clusters share is judged in each of them, but declares the object once.
        const { unit, file, line } = object.delivered.origin;
        pushTo(places, idOfObject(object), JSON.stringify([unit?.name, file, line]));
      }
    }
  }
  return new Map(
    Array.from(verdicts, ([id, copies]) => [id, { ...gravestOf(copies), copies: new Set(places.get(id)).size }]),
  );
}

function gravestOf(copies: readonly Copy[]): Copy {
  const gravestBy = (occasion: 'deleted' | 'removed' | 'tornDown'): Copy => {
    const rankOf = ({ [occasion]: effect }: Copy): number => (effect ? OUTCOMES.indexOf(outcomeOf(effect)) : Infinity);
    return copies.reduce((gravest, copy) => (rankOf(copy) < rankOf(gravest) ? copy : gravest));
  };
  const gravest = gravestBy('deleted');
  return {
    ...gravest,
    deleted: withObjectsOf(
      copies.map(({ deleted }) => deleted),
      gravest.deleted,
    ),
    removed: gravestBy('removed').removed,
    tornDown: gravestBy('tornDown').tornDown,
  };
}

/** The effect, with the objects that it affects in any of the clusters and folders. */
function withObjectsOf(all: readonly Effect<string>[], effect: Effect<string>): Effect<string> {
  const objects = all.flatMap((each) => (each.type === effect.type && each.objects) || []);
  return objects.length ? { ...effect, objects: [...new Set(objects)].sort() } : effect;
}

function withIds({ objects, takenBy, afterwards, ...rest }: Effect<ModelObject>): Effect<string> {
  return {
    ...rest,
    objects: objects?.map(idOfObject).sort(),
    takenBy: takenBy && idOfObject(takenBy),
    afterwards: afterwards && withIds(afterwards),
  };
}

function describeUsage({ object, by }: UsageLink, showsReason: ReasonFilter): PageUsage {
  const reason = textOf(object.spec.reason);
  return {
    id: idOfObject(object),
    reason: reason && (showsReason(object, reason) ? reason : '(hidden)'),
    user: by?.target && idOfObject(by.target),
  };
}
