import { isOpaque } from '../composed';
import { keepingSettingOf } from './delete-settings';
import { Management } from '../views/management';
import { hasPlaceholder } from '../manifest';
import type { Model } from '../model';
import { ModelObject } from '../model-object';
import { ALL_ACTIONS, allows, deletesExternalResource } from '../views/policies';
import { isKubernetesGroup, providerOf } from '../../catalog/groups';
import { loreOf } from '../../catalog/lore/kind-lore';

/**
 * What deleting an object does to its external resource. `stuck`: the object is paused or its policies are rejected,
 * so it never finishes deleting. `unknown`: a placeholder, a malformed list or a Composition hides the answer.
 */
export type Fate = 'destroyed' | 'kept' | 'stuck' | 'unknown';

/** What happens when an object is deleted. */
export interface Deletion {
  /** Undefined if the object simply goes, with no external resource to destroy or to keep. */
  readonly fate?: Fate;
  /** Whether anything outside the cluster stands behind the object. */
  readonly hasExternalResource: boolean;
  /** Whether the external resource is deleted: at once, or as soon as the object is no longer stuck. In doubt it is. */
  readonly destroys: boolean;
  /** The parameter, such as `skipDestroy`, that makes the provider leave the external resource though its policies delete. */
  readonly sparedBy?: string;
  /** Whether finishing takes a connection, and so credentials. A provider never connects in order to orphan. */
  readonly connects: boolean;
  /** Whether finishing takes the object's config and a new ProviderConfigUsage. */
  readonly needsConfig: boolean;
}

const PLAIN: Deletion = {
  fate: undefined,
  hasExternalResource: false,
  destroys: false,
  connects: false,
  needsConfig: false,
};
/** The resources that a composite is made of each have an answer of their own. */
const COMPOSITE: Deletion = { ...PLAIN, fate: 'unknown', hasExternalResource: true, destroys: true };
/** Nobody sees a composed object leave a file, so one that may hold data counts like an external resource. */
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

/** The fate of an object in a model, where that of a composite follows from what it composes: the gravest counts. */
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
