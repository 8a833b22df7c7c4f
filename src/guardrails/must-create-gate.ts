import { PolicyDefinition } from './admission-policy';
import { MANAGED_FINALIZER, MUST_CREATE_LABEL } from '../model/keys';

/**
 * Every refusal starts with this text. The provider copies a refusal into the Synced condition, so finding the text
 * there proves that the provider has observed the external resource.
 */
const MARK = 'mustCreate:';
const CREATED_ANNOTATION = 'crossplane.io/external-create-succeeded';

const holdsFinalizer = (object: string): string =>
  `${object} != null && '${MANAGED_FINALIZER}' in ${object}.metadata.?finalizers.orValue([])`;

const WOULD_DESTROY =
  `${MARK} this object did not create its external resource, but the provider would destroy that resource ` +
  'while the object waits on a finalizer: delete it with background propagation and no finalizers, ' +
  'or first drop Delete from its managementPolicies';

/**
 * Crossplane deletes composed resources in the foreground, and copies the refusal into the composite's Synced
 * condition. So this message gives the command that unblocks the composite.
 */
const WAY_OUT_FOR_COMPOSITES =
  `'${WOULD_DESTROY}. If a composite made it, that composite applies no other change until you do. ` +
  "This leaves the external resource alone: '" +
  " + 'kubectl delete ' + request.resource.resource + '.' + request.resource.group + ' ' + oldObject.metadata.name" +
  " + (has(oldObject.metadata.namespace) ? ' --namespace ' + oldObject.metadata.namespace : '')" +
  " + ' --cascade=background'";

/**
 * A provider first observes the external resource, then adds its finalizer, and only then creates or updates. The gate
 * refuses the finalizer once, which makes the provider record what it observed in the status. After that, the gate
 * allows the finalizer only if the status shows that no external resource exists.
 */
export const MUST_CREATE_GATE: PolicyDefinition = {
  guard: 'must-create',
  matchConstraints: {
    objectSelector: { matchLabels: { [MUST_CREATE_LABEL]: 'true' } },
    resourceRules: [
      { apiGroups: ['*'], apiVersions: ['*'], resources: ['*'], operations: ['CREATE', 'UPDATE', 'DELETE'] },
    ],
  },
  variables: {
    // An object that made its resource, and then lost its finalizer or was restored from a backup, is still the owner.
    isOwner:
      `(${holdsFinalizer('oldObject')})` +
      ` || '${CREATED_ANNOTATION}' in (object != null ? object : oldObject).metadata.?annotations.orValue({})`,
    takesOwnership: `${holdsFinalizer('object')} && !variables.isOwner`,
    conditions: 'oldObject.?status.?conditions.orValue([])',
    atProvider: 'oldObject.?status.?atProvider.orValue({})',
    // Some providers write empty values into atProvider whether or not anything exists.
    exists:
      "variables.conditions.exists(c, c.type == 'Ready')" +
      ' || variables.atProvider.exists(k, ' +
      "!(variables.atProvider[k] in [dyn(''), dyn(0), dyn(false), dyn(null), dyn([]), dyn({})]))",
    observed: `variables.conditions.exists(c, c.type == 'Synced' && c.?message.orValue('').contains('${MARK}'))`,
    spec: 'oldObject.?spec.orValue({})',
    actions: "variables.spec.?managementPolicies.orValue(['*'])",
    mayDestroy:
      "['forProvider', 'providerConfigRef'].exists(field, field in variables.spec) && ('Delete' in variables.actions" +
      " || variables.actions.all(a, a == '*') && variables.spec.?deletionPolicy.orValue('') != 'Orphan')",
    wouldLinger:
      '!has(oldObject.metadata.deletionTimestamp) && (size(oldObject.metadata.?finalizers.orValue([])) > 0' +
      " || request.?options.?propagationPolicy.orValue('Background') != 'Background'" +
      ' || request.?options.?orphanDependents.orValue(false))',
  },
  validations: [
    {
      expression: "!(request.operation == 'CREATE' && variables.takesOwnership)",
      message:
        `${MARK} the manifest lists ${MANAGED_FINALIZER}, ` +
        'which would let it adopt an existing external resource: remove the finalizer',
    },
    {
      expression: "!(request.operation == 'UPDATE' && variables.takesOwnership && variables.exists)",
      message:
        `${MARK} the external resource already exists and will not be adopted: delete this object, ` +
        'which leaves the resource alone, and choose another name; or drop mustCreate to adopt it',
    },
    {
      expression: "!(request.operation == 'UPDATE' && variables.takesOwnership && !variables.observed)",
      message: `${MARK} recording the first observation; the provider retries by itself`,
    },
    // The provider destroys the external resource of any object that it sees terminating, even one that it never owned.
    {
      expression:
        "!(request.operation == 'DELETE' && !variables.isOwner && variables.mayDestroy && variables.wouldLinger)",
      message: WOULD_DESTROY,
      messageExpression:
        'size(oldObject.metadata.?finalizers.orValue([])) > 0' + ` ? '${WOULD_DESTROY}' : ${WAY_OUT_FOR_COMPOSITES}`,
    },
  ],
};
