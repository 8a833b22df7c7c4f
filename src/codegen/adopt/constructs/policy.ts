import { Context, expectFit, isTextList } from './context';
import { ACCEPTED_POLICIES_ANNOTATION, MUST_CREATE_LABEL, PAUSED_ANNOTATION } from '../../../model/keys';
import { ModelObject } from '../../../model/model-object';
import { sameValue } from '../../../model/parameters/same-value';
import { ACTIONS, ALL_ACTIONS, allows, isAcceptedSet, isReleasedAction } from '../../../model/views/policies';
import { call, Code, enumMember, imported, list, optionalRecord } from '../code';

const WITHOUT_DELETE = ACTIONS.filter((action) => action !== 'Delete');
const PATH = ['spec', 'managementPolicies'];

/** The prop `managementPolicy`, and the labels and annotations that it writes. */
export interface PolicyUse {
  readonly code?: Code;
  readonly labels?: readonly string[];
  readonly annotations?: readonly string[];
}

/** Whether the library would list the actions in another order. */
export function hasOwnOrder({ spec }: ModelObject): boolean {
  return isTextList(spec.managementPolicies) && !sameValue(spec.managementPolicies, inOrder(spec.managementPolicies));
}

function inOrder(actions: readonly string[]): string[] {
  return [ALL_ACTIONS, ...ACTIONS].filter((action) => actions.includes(action));
}

/** The `ManagementPolicy` that writes exactly the resource's `managementPolicies` and `deletionPolicy`. */
export function writePolicy({ object }: Context): PolicyUse {
  const actions = object.spec.managementPolicies ?? undefined;
  const deletion = object.spec.deletionPolicy ?? undefined;
  expectFit(deletion === undefined || (!object.namespaced && (deletion === 'Orphan' || deletion === 'Delete')), [
    'spec',
    'deletionPolicy',
  ]);
  const withDeletion = (...args: Code[]): Code =>
    call(imported('ManagementPolicy.fromDeletionPolicy'), enumMember('DeletionPolicy', deletion!), ...args);
  if (actions === undefined) {
    return { code: deletion && withDeletion() };
  }
  expectFit(isTextList(actions) && actions.every(isReleasedAction), PATH);
  const listed = list(actions.map((action) => enumMember('ManagementAction', action === ALL_ACTIONS ? 'All' : action)));
  // The library adds this annotation to an empty list.
  expectFit(actions.length > 0 || object.annotation(PAUSED_ANNOTATION) !== undefined, PATH);

  // On a legacy resource, the option `orphan` writes `deletionPolicy: Orphan` too.
  const isOrphan = sameValue(actions, WITHOUT_DELETE) && (object.namespaced || deletion === 'Orphan');
  if (deletion && !isOrphan) {
    expectFit(isAcceptedSet(actions), PATH);
    return { code: withDeletion(listed) };
  }
  const isVouchedFor = !isAcceptedSet(actions);
  expectFit(!isVouchedFor || object.annotation(ACCEPTED_POLICIES_ANNOTATION) === inOrder(actions).join(','), PATH);
  const mustCreate = object.label(MUST_CREATE_LABEL) === 'true' && allows(actions, 'Create');
  const flag = (isSet: boolean): Code | undefined => (isSet ? 'true' : undefined);
  const options = optionalRecord({
    mustCreate: flag(mustCreate),
    orphan: flag(isOrphan),
    acceptedByProvider: flag(isVouchedFor),
  });
  const factory = (name: string, ...args: (Code | undefined)[]): PolicyUse => ({
    code: call(imported(`ManagementPolicy.${name}`), ...args),
    labels: mustCreate ? [MUST_CREATE_LABEL] : [],
    annotations: isVouchedFor ? [ACCEPTED_POLICIES_ANNOTATION] : [],
  });
  if (isOrphan || sameValue(actions, [ALL_ACTIONS])) {
    return factory('full', options);
  }
  if (actions.length === 0) {
    return factory('paused');
  }
  return sameValue(actions, ['Observe']) ? factory('observeOnly') : factory('fromActions', listed, options);
}
