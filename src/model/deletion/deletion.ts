import { isOpaque } from '../composed';
import { keepingSettingOf } from './delete-settings';
import { isKubernetesGroup, providerOf } from '../../catalog/groups';
import { loreOf } from '../../catalog/lore/kind-lore';
import { hasPlaceholder } from '../manifest';
import type { Model } from '../model';
import { ModelObject } from '../model-object';
import type { Managed } from '../views/managed';
import { Management } from '../views/management';
import { ALL_ACTIONS, allows, deletesExternalResource } from '../views/policies';

/**
 * What deleting an object does to its external resource. `stuck`: the object is paused or its policies are rejected,
 * so it never finishes deleting. `unknown`: a placeholder, a malformed list or a Composition hides the answer.
 */
export type Fate = 'destroyed' | 'kept' | 'stuck' | 'unknown';

/** What happens when an object is deleted. */
export interface Deletion {
  /** Undefined if the object simply goes, with no external resource to destroy or to keep. */
  readonly fate?: Fate;
  /** Whether the object has an external resource. */
  readonly hasExternalResource: boolean;
  /** Whether the external resource is deleted, now or once the object is no longer stuck. True if that is not known. */
  readonly destroys: boolean;
  /** The parameter, such as `skipDestroy`, that keeps the external resource even though the policies allow Delete. */
  readonly sparedBy?: string;
  /** Whether the provider needs credentials to finish the deletion. It needs none to orphan a resource. */
  readonly connects: boolean;
  /** Whether the provider has to read the object's config, and create a ProviderConfigUsage, to finish the deletion. */
  readonly needsConfig: boolean;
}

const PLAIN: Deletion = {
  fate: undefined,
  hasExternalResource: false,
  destroys: false,
  connects: false,
  needsConfig: false,
};
/** What deleting a composite does depends on the resources that it composes, which the object alone does not show. */
const COMPOSITE: Deletion = { ...PLAIN, fate: 'unknown', hasExternalResource: true, destroys: true };
/**
 * A composed object is in no file, so no diff shows its removal. One that may contain data is therefore treated like an
 * external resource.
 */
const STATEFUL: Deletion = { ...COMPOSITE, fate: 'destroyed' };

const STATEFUL_KINDS = /^(PersistentVolumeClaim|PersistentVolume|Namespace|CustomResourceDefinition|VolumeSnapshot)$/;
const STATELESS_GROUPS =
  /^(apiextensions|pkg)\.crossplane\.io$|(^|\.)(external-secrets\.io|bitnami\.com|cert-manager\.io|coreos\.com|istio\.io)$/;

/**
 * The one answer to "what happens when this is deleted?", for any object. It reads only the object itself: whether a
 * Usage or an engine lets the delete happen at all is another question. For a manifest that is in no model, pass
 * `objectOf(manifest)`.
 */
export function whenDeleted(object: ModelObject): Deletion {
  if (object.role !== 'managed') {
    return object.role === 'composite' ? COMPOSITE : object.composed && mayHoldData(object) ? STATEFUL : PLAIN;
  }
  const { actions, deletionPolicy, paused, policiesAccepted } = new Management(object);
  const { noExternalResource } = loreOf(object);
  const hasExternalResource = !noExternalResource;
  const stuck = paused || !policiesAccepted;
  const unreadable = !object.declared || !actions || (actions.includes(ALL_ACTIONS) && hasPlaceholder(deletionPolicy));
  const deletes = unreadable || deletesExternalResource(actions, deletionPolicy);
  const connects = stuck || deletes;
  const sparedBy =
    deletes && !unreadable && !stuck ? keepingSettingOf(object, allows(actions, 'Update'))?.field : undefined;
  const destroys = deletes && !sparedBy;

  let fate: Fate | undefined;
  if (stuck) {
    fate = 'stuck';
  } else if (hasExternalResource) {
    fate = unreadable ? 'unknown' : destroys ? 'destroyed' : 'kept';
  }
  return {
    fate,
    hasExternalResource,
    destroys: hasExternalResource && destroys,
    sparedBy,
    connects,
    needsConfig: connects || providerOf(object.group)?.needsConfigToOrphan === true,
  };
}

/** Whether the copy that a snapshot shows destroys. The cluster deletes under the policy that it has there. */
export function destroysInCluster(resource: Managed | undefined): boolean {
  return resource?.inCluster !== undefined && whenDeleted(resource.inCluster).destroys;
}

/**
 * What deleting an object of a model does. For a composite, it is the most serious outcome among its composed
 * resources.
 */
export function fateIn(model: Model, object: ModelObject): Fate | undefined {
  const rendering = model.renderingOf(object);
  if (!rendering) {
    return whenDeleted(object).fate;
  }
  const fates = [...rendering.objects.map((each) => fateIn(model, each)), isOpaque(rendering) && 'unknown'];
  return (['stuck', 'destroyed', 'unknown', 'kept'] as const).find((fate) => fates.includes(fate));
}

/** An object of an unknown kind may be a composite, or an operator's database. */
function mayHoldData({ role, group, kind }: ModelObject): boolean {
  if (isKubernetesGroup(group)) {
    return STATEFUL_KINDS.test(kind);
  }
  return role === 'definition' || (role === 'other' && !STATELESS_GROUPS.test(group));
}
