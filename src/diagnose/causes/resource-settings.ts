import { EXTERNAL_NAME_ANNOTATION, PAUSED_ANNOTATION } from '../../model/keys';
import { ModelObject } from '../../model/model-object';
import { Managed } from '../../model/views/managed';
import { formatActions } from '../../model/views/policies';
import { listed } from '../../rules/wording';
import { ALL_ALIKE, Cause } from '../cause';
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
  likenessOf: ALL_ALIKE,
  explain: (_, blocked, cluster) => ({
    message: `the annotation ${PAUSED_ANNOTATION} pauses ${listed(blocked)}, so the deletion does not start`,
    steps: [
      {
        description:
          'Remove the annotation, unless somebody set it in order to stop this deletion.' +
          destructionWarning(cluster.resourcesAmong(cluster.withDependents(blocked))),
        commands: cluster.commands.onEach('annotate', blocked, {}, [`${PAUSED_ANNOTATION}-`]),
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
  likenessOf(object, _, { model }) {
    const resource = model.managed(object) as Managed;
    return `${formatActions(resource.actions ?? [])} ${asksToDelete(resource)}`;
  },
  explain(_, blocked, cluster) {
    const resources = cluster.resourcesAmong(blocked);
    const [resource] = resources;
    const { actions = [] } = resource;
    const managementPolicies = asksToDelete(resource) ? ['Observe', 'Delete'] : ['Observe'];
    const description = actions.length
      ? `Set an accepted list that treats the cloud resource as this one would.${destructionWarning(resources)}`
      : 'Set a list that keeps the cloud resource, since an empty one does not say what should become of it. ' +
        'To have it deleted, write ["Observe","Delete"] in this command instead.';
    return {
      message: actions.length
        ? `the provider rejects the managementPolicies ${formatActions(actions)} of ${listed(blocked)}, so the deletion does not start`
        : `an empty list of managementPolicies pauses ${listed(blocked)}, so the deletion does not start`,
      steps: [{ description, commands: cluster.commands.patch(blocked, { spec: { managementPolicies } }) }],
      leftBehind: resources.filter((each) => hasExternalResource(each) && !willDestroy(each)),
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
  likenessOf: ALL_ALIKE,
  explain(_, blocked, cluster) {
    const resources = cluster.resourcesAmong(blocked);
    const unnamed = resources.filter(({ externalName }) => externalName === undefined);
    const attempts = unnamed.map(({ object }) => `for ${object} at ${object.annotation(CREATE_PENDING_ANNOTATION)}`);
    const lookUp =
      `Look in the cloud for a resource that was created ${listed(attempts, Infinity)}. If there is one, put its id ` +
      `in the annotation ${EXTERNAL_NAME_ANNOTATION}, or it stays behind.`;
    return {
      message: `the provider was interrupted while it created ${listed(blocked)}, and does nothing more until told that it is safe`,
      steps: [
        ...(unnamed.length ? [{ description: lookUp }] : []),
        {
          description: `Tell the provider to go on.${destructionWarning(resources)}`,
          // A provider does not wake up for a change to the first annotation alone.
          commands: cluster.commands.onEach('annotate', blocked, { overwrite: true }, [
            `${CREATE_PENDING_ANNOTATION}-`,
            `crossplane.io/reconcile-requested-at=${cluster.now.toISOString()}`,
          ]),
        },
      ],
      leftBehind: unnamed,
    };
  },
};
