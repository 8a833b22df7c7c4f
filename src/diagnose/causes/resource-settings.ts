import { EXTERNAL_NAME_ANNOTATION, PAUSED_ANNOTATION } from '../../model/keys';
import { ModelObject } from '../../model/model-object';
import { Managed } from '../../model/views/managed';
import { formatActions } from '../../model/views/policies';
import { Cause } from '../cause';
import { asksToDelete, destructionWarning, hasExternalResource, willDestroy } from '../external-resources';
import { CREATE_PENDING_ANNOTATION, errorOf, finalizersOf, providerHasReacted } from '../status';

// The causes that lie in the object itself.

export const paused: Cause = {
  id: 'paused',
  rootsOf(object, cluster) {
    // The controller of a config does not look at the annotation.
    const waitsForCrossplane =
      object.role !== 'config' && finalizersOf(object).some((each) => each.endsWith('crossplane.io'));
    const isPaused = object.annotation(PAUSED_ANNOTATION) === 'true';
    return isPaused && waitsForCrossplane && cluster.isLeaving(object) ? [object] : [];
  },
  explain: (object, _, cluster) => ({
    message: `${object} is paused by the annotation ${PAUSED_ANNOTATION}, so its deletion does not start`,
    steps: [
      {
        description: `Resume it.${destructionWarning(cluster.resourcesAmong([object, ...cluster.ownedBy(object)]))}`,
        commands: cluster.commands.onEach('annotate', [object], {}, [`${PAUSED_ANNOTATION}-`]),
      },
    ],
  }),
};

export const unusablePolicies: Cause = {
  id: 'policies-unusable',
  rootsOf(object, cluster) {
    const resource = cluster.leavingResource(object);
    const isRejected = resource?.policiesAccepted === false && (resource.paused || !isKnownToWork(object));
    return isRejected || resource?.actions?.length === 0 ? [object] : [];
  },
  explain(object, _, cluster) {
    const resource = cluster.model.managed(object) as Managed;
    const { actions = [] } = resource;
    const managementPolicies = asksToDelete(resource) ? ['Observe', 'Delete'] : ['Observe'];
    const description = actions.length
      ? `Set an accepted list that treats the cloud resource as this one would.${destructionWarning([resource])}`
      : 'Set a list that keeps the cloud resource, since an empty one does not say what should become of it. ' +
        'To have it deleted, write ["Observe","Delete"] in this command instead.';
    return {
      message: actions.length
        ? `the provider rejects the managementPolicies ${formatActions(actions)} of ${object}, so it does not delete it`
        : `${object} is paused by its empty managementPolicies, so its deletion does not start`,
      steps: [{ description, commands: cluster.commands.patch([object], { spec: { managementPolicies } }) }],
      leftBehind: hasExternalResource(resource) && !willDestroy(resource) ? [resource] : [],
    };
  },
};

/** A provider may accept more lists than the runtime's table has, which its status then shows. */
function isKnownToWork(resource: ModelObject): boolean {
  return providerHasReacted(resource) && !errorOf(resource).includes('managementPolicies');
}

export const creationUnconfirmed: Cause = {
  id: 'creation-unconfirmed',
  rootsOf(object, cluster) {
    const isReported = errorOf(object).includes('cannot determine creation result');
    return isReported && object.annotation(CREATE_PENDING_ANNOTATION) && cluster.leavingResource(object)
      ? [object]
      : [];
  },
  explain(object, _, cluster) {
    const resource = cluster.model.managed(object) as Managed;
    const isUnnamed = resource.externalName === undefined;
    const lookUp =
      'Look in the cloud for a resource that was created at ' +
      `${object.annotation(CREATE_PENDING_ANNOTATION)}. If there is one, put its id in the annotation ` +
      `${EXTERNAL_NAME_ANNOTATION}, or it stays behind.`;
    return {
      message: `the provider was interrupted while it created ${object}, and does nothing more until told that it is safe`,
      steps: [
        ...(isUnnamed ? [{ description: lookUp }] : []),
        {
          description: `Tell the provider to go on.${destructionWarning([resource])}`,
          // A provider does not wake up for a change to the first annotation alone.
          commands: cluster.commands.onEach('annotate', [object], { overwrite: true }, [
            `${CREATE_PENDING_ANNOTATION}-`,
            `crossplane.io/reconcile-requested-at=${cluster.now.toISOString()}`,
          ]),
        },
      ],
      leftBehind: isUnnamed ? [resource] : [],
    };
  },
};
