import { reach } from '../../model/collections/traversal';
import {
  argoCd,
  hookOf,
  SYNC_OPTIONS,
  SYNC_WAVE,
  syncOptionsOf,
  syncWaveOf,
  writtenWaveOf,
} from '../../model/engines/argo-cd';
import { isResource } from '../../model/is-resource';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { Output } from '../../synth/synthesis';
import { annotateUnlessWritten } from '../annotate';
import { Band, bandOf } from '../bands';
import { keptByUser, protections, supportOf, withAllTheyNeed } from '../retention';
import { stagesOf } from '../stages';

/**
 * Never change these numbers. An object that is being pruned keeps the wave that it was last synced with, and Argo CD
 * compares that wave with the ones that newer releases write.
 */
const WAVES: Readonly<Record<Band, number>> = {
  guardrails: -150,
  foundation: -140,
  credentials: -130,
  providers: -120,
  configs: -110,
  resources: -100,
  workloads: 0,
};

export function annotateForArgoCd(model: Model, output: Output): void {
  const support = supportOf(model);
  // These have to outlive the objects that are pruned last. No wave comes after that one, so they are never pruned.
  const outlivesLastWave = (object: ModelObject): boolean =>
    ['provider', 'definition'].includes(object.role) || bandOf(object) === 'guardrails';
  const neverPruned = new Set([
    ...reach(model, [...support].filter(outlivesLastWave), 'needs'),
    ...withAllTheyNeed(model, keptByUser(model, argoCd, 'prune')),
  ]);
  const neverDeleted = withAllTheyNeed(model, [...keptByUser(model, argoCd, 'teardown'), ...protections(model)]);
  // If a replaced config were pruned in its own wave, it would wait for resources that only move to the new config in a
  // later wave. A protecting Usage is pruned last so that it still blocks the deletion when it is removed from Git
  // together with its resource.
  const prunedLast = new Set([...support, ...protections(model).filter(({ role }) => role === 'usage')]);

  // The weight of a hook orders it within its own phase, and so must not move the resources that need it.
  const written = (object: ModelObject): number | undefined =>
    hookOf(object) ? syncWaveOf(object) : writtenWaveOf(object);

  for (const [object, wave] of stagesOf(model, { bands: WAVES, written })) {
    if (hookOf(object)) {
      continue;
    }
    if (wave !== 0) {
      annotateUnlessWritten(output, [object], SYNC_WAVE, String(wave));
    }
    addSyncOptions(output, object, [
      ...(neverPruned.has(object) ? ['Prune=false'] : prunedLast.has(object) ? ['PruneLast=true'] : []),
      ...(neverDeleted.has(object) ? ['Delete=false'] : []),
      ...(isResource(object) || object.role === 'config' ? ['SkipDryRunOnMissingResource=true'] : []),
    ]);
  }
}

function addSyncOptions(output: Output, object: ModelObject, wanted: readonly string[]): void {
  const written = syncOptionsOf(object).filter(Boolean);
  const nameOf = (option: string): string => option.split('=')[0];
  const added = wanted.filter((option) => !written.some((own) => nameOf(own) === nameOf(option)));
  if (added.length) {
    output.annotate(object, SYNC_OPTIONS, [...written, ...added].join(','));
  }
}
