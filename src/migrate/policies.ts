import { isBefore, Phase } from './phases';
import { Fields } from '../model/manifest';
import { Managed } from '../model/views/managed';
import { hasOldPolicy } from '../model/views/management';
import { ACTIONS, ALL_ACTIONS, allows } from '../model/views/policies';

/** The policies that the twin ends with. Namespaced kinds have no `deletionPolicy`, so `Orphan` becomes a list without Delete. */
export function finalActionsOf(resource: Managed): readonly string[] {
  const actions = resource.actions ?? [ALL_ACTIONS];
  return resource.deletionPolicy === 'Orphan'
    ? ACTIONS.filter((action) => action !== 'Delete' && resource.allows(action))
    : actions;
}

/**
 * The twin's policies in a phase. It writes nothing until the legacy object is gone, so the two never both do. Observe
 * alone is the only set that reports a missing resource, so that comes first. LateInitialize then copies the settings
 * that the manifest leaves open, before an Update could put them back to their defaults.
 */
export function actionsIn(phase: Phase, resource: Managed): readonly string[] {
  const final = finalActionsOf(resource);
  if (!resource.deletion.hasExternalResource || !isBefore(phase, 'take-control')) {
    return final;
  }
  const fillsIn = phase === 'remove-legacy-resources' && allows(final, 'LateInitialize');
  return fillsIn ? ['Observe', 'LateInitialize'] : ['Observe'];
}

/** The fields that make a legacy resource keep its external resource when it is deleted. */
export function orphaningFieldsOf({ object, actions = [], deletion }: Managed): Fields {
  if (!deletion.hasExternalResource) {
    return {};
  }
  // A list that names Delete wins over deletionPolicy.
  const withoutDelete = hasOldPolicy(object)
    ? { managementPolicy: 'Observe' }
    : { managementPolicies: actions.filter((action) => action !== 'Delete') };
  return { deletionPolicy: 'Orphan', ...(actions.includes('Delete') && withoutDelete) };
}
