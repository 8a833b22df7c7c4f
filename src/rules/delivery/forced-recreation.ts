import { whenDeleted } from '../../model/deletion/deletion';
import { enginesOf } from '../../model/engines';
import { argoCd, hookOf, SYNC_OPTIONS, syncOptionsOf } from '../../model/engines/argo-cd';
import { flux, FLUX_PREFIX } from '../../model/engines/flux';
import { helm } from '../../model/engines/helm';
import { kapp } from '../../model/engines/kapp';
import { isResource } from '../../model/is-resource';
import { FieldPath } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Rule } from '../rule';

const FLUX_FORCE = `${FLUX_PREFIX}force`;
const UPDATE_STRATEGY = 'kapp.k14s.io/update-strategy';
const VERSIONED = 'kapp.k14s.io/versioned';

interface Setting {
  readonly text: string;
  readonly field: FieldPath;
  /** How it comes to delete the object. Undefined if it overwrites the object instead. */
  readonly deletes?: string;
}

export const forcedRecreation: Rule = {
  id: 'forced-recreation',
  severity: 'error',
  summary: 'Telling an engine to force or replace a managed resource deletes it, or erases what the provider recorded.',
  *check(model) {
    for (const object of model.objects.filter(isResource)) {
      const setting = settingOf(object);
      if (!setting || !whenDeleted(object).hasExternalResource) {
        continue;
      }
      const destroys = setting.deletes !== undefined && whenDeleted(object).destroys;
      const harm = destroys
        ? 'which destroys the external resource'
        : 'which drops the finalizer and any external name that the provider wrote, ' +
          'and can lose track of the external resource';
      yield {
        objects: [object],
        field: setting.field,
        outcome: destroys ? 'destroyed' : 'leaked',
        message:
          `${object} has ${setting.text}, ` +
          `so ${setting.deletes ?? 'Argo CD overwrites the whole object on every sync'}, ${harm}`,
        fix: `remove ${setting.text}; to replace a resource, add one under a new name`,
      };
    }
  },
};

function settingOf(object: ModelObject): Setting | undefined {
  const engines = enginesOf(object);
  const at = (key: string, place = 'annotations'): FieldPath => ['metadata', place, key];
  const hook = hookOf(object);
  if (hook && (engines.includes(argoCd) || (engines.includes(helm) && hook.startsWith('helm')))) {
    return { text: `the annotation ${hook}`, field: at(hook), deletes: 'it is a hook and is deleted before each run' };
  }
  const place = ['annotations' as const, 'labels' as const].find(
    (each) => String(object[each][FLUX_FORCE]).toLowerCase() === 'enabled',
  );
  if (place && engines.includes(flux)) {
    return {
      text: `${FLUX_FORCE}: enabled`,
      field: at(FLUX_FORCE, place),
      deletes: 'Flux deletes and recreates it whenever a change is rejected',
    };
  }
  const strategy = object.annotation(UPDATE_STRATEGY) ?? '';
  if (engines.includes(kapp) && ['always-replace', 'fallback-on-replace'].includes(strategy)) {
    return {
      text: `${UPDATE_STRATEGY}: ${strategy}`,
      field: at(UPDATE_STRATEGY),
      deletes: 'kapp can delete and recreate it to update it',
    };
  }
  if (engines.includes(kapp) && VERSIONED in object.annotations) {
    return {
      text: `the annotation ${VERSIONED}`,
      field: at(VERSIONED),
      deletes: 'kapp makes a new object for each change and deletes the old ones',
    };
  }
  const options = engines.includes(argoCd)
    ? syncOptionsOf(object).filter((option) => ['Force=true', 'Replace=true'].includes(option))
    : [];
  if (!options.length) {
    return undefined;
  }
  const deletes = options.includes('Force=true') ? 'Argo CD can delete and recreate it on a sync' : undefined;
  return { text: options.join(' and '), field: at(SYNC_OPTIONS), deletes };
}
