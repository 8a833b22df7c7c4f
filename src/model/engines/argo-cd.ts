import { ModelObject } from '../model-object';
import { Engine } from './engine';
import { helm } from './helm';

export const SYNC_WAVE = 'argocd.argoproj.io/sync-wave';
const HOOK_WEIGHT = 'helm.sh/hook-weight';
export const SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';
export const BACKGROUND_PRUNE = 'PrunePropagationPolicy=background';
export const RESOURCES_FINALIZER = 'resources-finalizer.argocd.argoproj.io';
export const BACKGROUND_FINALIZER = `${RESOURCES_FINALIZER}/background`;

/**
 * The annotation that makes the object a hook, which an engine runs apart from the rest and deletes before each run.
 */
export function hookOf(object: ModelObject): string | undefined {
  return ['argocd.argoproj.io/hook', 'helm.sh/hook'].find(
    (key) => !['Skip', 'crd-install'].includes(object.annotation(key) ?? 'Skip'),
  );
}

export function syncOptionsOf(object: ModelObject): string[] {
  return (
    object
      .annotation(SYNC_OPTIONS)
      ?.split(',')
      .map((option) => option.trim()) ?? []
  );
}

/**
 * The wave that the annotations give. Without a valid sync wave, Argo CD uses Helm's hook weight, even if the object is
 * not a hook. If this is undefined, the wave is 0.
 */
export function writtenWaveOf(object: ModelObject): number | undefined {
  return syncWaveOf(object) ?? wholeNumberIn(object.annotation(HOOK_WEIGHT));
}

/** The number in the annotation `sync-wave` alone. */
export function syncWaveOf(object: ModelObject): number | undefined {
  return wholeNumberIn(object.annotation(SYNC_WAVE));
}

/** The annotation that the object's wave comes from. */
export function waveAnnotationOf(object: ModelObject): string {
  return syncWaveOf(object) === writtenWaveOf(object) ? SYNC_WAVE : HOOK_WEIGHT;
}

function wholeNumberIn(text: string | undefined): number | undefined {
  return text !== undefined && /^[+-]?\d+$/.test(text) ? Number(text) : undefined;
}

export const argoCd: Engine = {
  name: 'argo-cd',
  keeps: (object, occasion) =>
    occasion === 'prune'
      ? syncOptionsOf(object).includes('Prune=false')
      : syncOptionsOf(object).includes('Delete=false') || helm.keeps(object, occasion),
  orders(first, then, occasion) {
    if (occasion === 'prune') {
      // Argo CD prunes all objects with PruneLast in one final wave.
      if (syncOptionsOf(first).includes('PruneLast=true')) {
        return false;
      }
      if (syncOptionsOf(then).includes('PruneLast=true')) {
        return true;
      }
    }
    return (writtenWaveOf(first) ?? 0) > (writtenWaveOf(then) ?? 0);
  },
};
