import { deleteGuardsOf } from '../../model/deletion/delete-guards';
import { formatPath } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Managed } from '../../model/views/managed';
import { listed } from '../../rules/wording';
import { Cause, Step } from '../cause';
import { describeExternal, externalResourceOf } from '../external-resources';
import { LiveCluster } from '../live-cluster';
import { errorOf, isTerminating, providerHasReacted, quoted } from '../status';

const DELETE_FAILED = /delete failed|failed to delete|destroy failed/i;

export const cloudRefuses: Cause = {
  id: 'cloud-refuses',
  mayBeHopeless: true,
  rootsOf(object, cluster) {
    const awaitsOthers = (): boolean => cluster.awaitedBy(object).some((each) => !waitsFor(each, object, cluster));
    return isFailing(object, cluster) && DELETE_FAILED.test(errorOf(object)) && !awaitsOthers() ? [object] : [];
  },
  explain(object, _, cluster) {
    const resource = cluster.model.managed(object) as Managed;
    const guards = deleteGuardsOf(resource).map(formatPath);
    const children = cluster.needing(object, 'reference').filter((child) => !isTerminating(child));
    const hints = [
      guards.length ? `It is protected by ${listed(guards)}.` : '',
      children.length ? `It is still referred to by ${listed(children)}, which nobody has deleted.` : '',
    ];
    const description =
      `Remove the obstacle for ${describeExternal(externalResourceOf(resource))} in the cloud itself, since a provider ` +
      'applies no updates to an object that is being deleted. The provider keeps trying, and then DELETES it.';
    return {
      message: `the cloud refuses to delete ${object}: ${quoted(errorOf(object))}`,
      steps: [{ description: [...hints, description].filter(Boolean).join(' ') }, waitStep([object], cluster)],
    };
  },
};

/** Any other error. It is most often about the credentials, so the resources of one config go together. */
export const providerFails: Cause = {
  id: 'provider-fails',
  mayBeHopeless: true,
  rootsOf(object, cluster) {
    const isOther = isFailing(object, cluster) && !DELETE_FAILED.test(errorOf(object));
    return isOther ? [cluster.model.managed(object)?.config ?? object] : [];
  },
  explain(root, blocked, cluster) {
    const errors = [...new Set(blocked.map((object) => quoted(errorOf(object))))];
    const settings = root.role === 'config' ? ` It connects with ${root}.` : '';
    return {
      message: `the provider fails before it gets to delete ${listed(blocked)}: ${listed(errors)}`,
      steps: [
        { description: `Repair what the error names, unless you just did. The provider keeps trying.${settings}` },
        waitStep(blocked, cluster),
      ],
    };
  },
};

function isFailing(object: ModelObject, cluster: LiveCluster): boolean {
  const hasCurrentError = errorOf(object) !== '' && providerHasReacted(object);
  return hasCurrentError && isTerminating(object) && cluster.leavingResource(object) !== undefined;
}

/** Two resources that refer to each other must not each be excused by the other. */
function waitsFor(object: ModelObject, other: ModelObject, cluster: LiveCluster): boolean {
  return cluster.awaitedBy(object).includes(other);
}

function waitStep(objects: readonly ModelObject[], { commands }: LiveCluster): Step {
  return {
    description: 'Wait for the deletion to finish.',
    commands: commands.onEach('wait', objects, { for: 'delete', timeout: '30m' }),
  };
}
