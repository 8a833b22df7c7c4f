import { engineNameOf } from '../model/engines';
import { syncOptionsOf, writtenWaveOf } from '../model/engines/argo-cd';
import { ModelObject } from '../model/model-object';

/** Whether its unit or its annotations show that Argo CD delivers this object. */
export function isUnderArgo(object: ModelObject): boolean {
  const named = engineNameOf(object);
  return named
    ? named === 'argo-cd'
    : Object.keys(object.annotations).some((key) => key.startsWith('argocd.argoproj.io/'));
}

/** With both options, Argo CD applies an edit by deleting the object and creating it again. */
export function isReplacedOnSync(object: ModelObject): boolean {
  return ['Force=true', 'Replace=true'].every((option) => syncOptionsOf(object).includes(option));
}

export function waveOf(object: ModelObject): number {
  return writtenWaveOf(object) ?? 0;
}

/**
 * Gives the wave in which Argo CD prunes an object. Argo CD reverses the order of the pruned objects by swapping their
 * waves, the lowest with the highest. The waves of other objects play no part.
 */
export function pruneWaves(pruned: Iterable<ModelObject>): (object: ModelObject) => number {
  const waves = [...new Set(Array.from(pruned, waveOf))].sort((left, right) => left - right);
  const mirrored = new Map(waves.map((wave, position) => [wave, waves[waves.length - 1 - position]]));
  return (object) =>
    syncOptionsOf(object).includes('PruneLast=true') ? Infinity : (mirrored.get(waveOf(object)) ?? Infinity);
}
