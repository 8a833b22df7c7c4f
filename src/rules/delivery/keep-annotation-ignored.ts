import { distance } from 'fastest-levenshtein';
import { engineNameOf, enginesOf, isKept } from '../../model/engines';
import { argoCd, SYNC_OPTIONS, SYNC_WAVE, syncWaveOf, writtenWaveOf } from '../../model/engines/argo-cd';
import { Engine, OCCASIONS } from '../../model/engines/engine';
import { flux, FLUX_PREFIX } from '../../model/engines/flux';
import { helm, RESOURCE_POLICY } from '../../model/engines/helm';
import { DELETE_STRATEGY, kapp } from '../../model/engines/kapp';
import { isResource } from '../../model/is-resource';
import { hasPlaceholder } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Rule, Violation } from '../rule';

interface Keeper {
  readonly key: string;
  /** The engines that read it. */
  readonly engines: readonly Engine[];
  /** What to write instead, if this value is an attempt to keep the object that fails. */
  correct(value: string): string | undefined;
}

const KEEPERS: readonly Keeper[] = [
  { key: SYNC_OPTIONS, engines: [argoCd], correct: correctSyncOptions },
  {
    key: `${FLUX_PREFIX}prune`,
    engines: [flux],
    correct: (value) => (/^(disabled|enabled|true|)$/i.test(value) ? undefined : 'disabled'),
  },
  {
    key: RESOURCE_POLICY,
    engines: [helm, argoCd],
    correct: (value) => (/^(keep|delete|)$/.test(value) ? undefined : 'keep'),
  },
  { key: DELETE_STRATEGY, engines: [kapp], correct: (value) => (/^(orphan|)$/.test(value) ? undefined : 'orphan') },
];

const KEEPING_OPTIONS = ['Prune=false', 'Delete=false', 'Prune=confirm', 'Delete=confirm', 'PruneLast=true'];
const ASKS_TO_KEEP = /^(keep|disabled|orphan)$|(Prune|Delete)=false/i;

export const keepAnnotationIgnored: Rule = {
  id: 'keep-annotation-ignored',
  severity: 'error',
  summary: 'An annotation that should keep or order an object is misspelled, misplaced or meant for another engine.',
  *check(model) {
    const keepersByKey = new Map<string, Keeper | undefined>();
    for (const object of model.objects) {
      if (object.role === 'other') {
        continue;
      }
      for (const place of ['annotations', 'labels'] as const) {
        for (const key in object[place]) {
          const written = object[place][key];
          if (!keepersByKey.has(key)) {
            keepersByKey.set(key, keeperLike(key));
          }
          const keeper = keepersByKey.get(key);
          const fault =
            keeper && !hasPlaceholder(written) ? faultOf(object, place, key, String(written ?? ''), keeper) : undefined;
          if (fault) {
            yield { objects: [object], field: ['metadata', place, key], outcome: 'unprotected', ...fault };
          }
        }
      }
      const wave = object.annotation(SYNC_WAVE);
      if (wave && syncWaveOf(object) === undefined && !hasPlaceholder(wave)) {
        yield {
          objects: [object],
          field: ['metadata', 'annotations', SYNC_WAVE],
          severity: 'warning',
          outcome: 'ignored',
          message:
            `${object} has the sync wave ${JSON.stringify(wave)}, ` +
            `which Argo CD treats as ${writtenWaveOf(object) ?? 0}`,
          fix: 'write a whole number, in quotes',
        };
      }
    }
  },
};

function keeperLike(key: string): Keeper | undefined {
  const lowered = key.toLowerCase();
  if (/^argocd\.argoproj\.io\/(prune|delete)$/.test(lowered)) {
    return KEEPERS[0];
  }
  return KEEPERS.find((keeper) => distance(lowered, keeper.key) <= 2);
}

function faultOf(
  object: ModelObject,
  place: 'annotations' | 'labels',
  key: string,
  value: string,
  keeper: Keeper,
): Pick<Violation, 'message' | 'fix' | 'severity'> | undefined {
  const option = /\/(prune|delete)$/i.exec(keeper.key === SYNC_OPTIONS ? key : '');
  const corrected = option ? correctSyncOptions(`${option[1].toLowerCase()}=${value}`) : keeper.correct(value);
  if (corrected === undefined && !ASKS_TO_KEEP.test(value)) {
    return undefined;
  }

  const has = `${object} has the ${place === 'labels' ? 'label' : 'annotation'} ${key}: ${JSON.stringify(value)}`;
  const keptOn = OCCASIONS.filter((occasion) => isKept(object, occasion));
  if (key !== keeper.key || corrected !== undefined || (place === 'labels' && !keeper.engines.includes(flux))) {
    return {
      severity: keptOn.length === OCCASIONS.length ? 'warning' : 'error',
      message: `${has}, which looks like a protection but which its engine does not understand`,
      fix: `write the annotation ${keeper.key}: ${corrected ?? value}`,
    };
  }
  // Vendored CRDs and charts commonly carry Helm's annotation, whatever delivers them.
  const isVendored = object.origin.unit?.engine !== undefined && key === RESOURCE_POLICY && !isResource(object);
  if (keptOn.length || isVendored || enginesOf(object).some((engine) => keeper.engines.includes(engine))) {
    return undefined;
  }
  const engine = engineNameOf(object);
  return {
    severity: 'warning',
    message: `${has}, which ${engine} does not read, so it can still be deleted`,
    fix:
      engine === 'kubectl' ? 'kubectl keeps nothing: protect it with a Usage' : `use the keep annotation of ${engine}`,
  };
}

/** Argo CD compares each comma-separated option letter for letter. */
function correctSyncOptions(value: string): string | undefined {
  const written = value.split(',').map((option) => option.trim());
  const corrected = written
    .flatMap((option) => option.replace(/\s*[=:]\s*/g, '=').split(/[\s;]+/))
    .map((option) => option.replace(/^[-["']+|["'\]]+$/g, ''))
    .filter(Boolean)
    .map((option) => {
      const plain = option.toLowerCase().replace(/^(prune|delete)=(no|off|disabled?|never)$/, '$1=false');
      return KEEPING_OPTIONS.find((known) => distance(plain, known.toLowerCase()) <= 2) ?? option;
    });
  return corrected.some((option) => KEEPING_OPTIONS.includes(option) && !written.includes(option))
    ? corrected.join(',')
    : undefined;
}
