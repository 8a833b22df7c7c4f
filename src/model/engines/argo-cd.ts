import { ModelObject } from '../model-object';
import { Engine } from './engine';
import { helm } from './helm';

export const SYNC_WAVE = 'argocd.argoproj.io/sync-wave';
export const SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';
export const BACKGROUND_PRUNE = 'PrunePropagationPolicy=background';
export const RESOURCES_FINALIZER = 'resources-finalizer.argocd.argoproj.io';
export const BACKGROUND_FINALIZER = `${RESOURCES_FINALIZER}/background`;

/** The annotation that makes the object a hook, which an engine runs apart from the rest and deletes before each run. */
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

/** The wave as written. Argo CD takes a missing or unreadable one for 0. */
export function writtenWaveOf(object: ModelObject): number | undefined {
  const text = object.annotation(SYNC_WAVE);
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
      // PruneLast moves all that bear it into one final wave.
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
