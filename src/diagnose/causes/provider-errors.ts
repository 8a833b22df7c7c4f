import { groupBy } from '../../model/collections/multimap';
import { deleteGuardsOf } from '../../model/deletion/delete-guards';
import { formatPath } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { listed } from '../../rules/wording';
import { Cause, Step } from '../cause';
import { describeExternal, externalResourceOf } from '../external-resources';
import { LiveCluster } from '../live-cluster';
import { errorOf, gistOf, isTerminating, providerHasReacted, quoted } from '../status';

const DELETE_FAILED = /delete failed|failed to delete|destroy failed/i;

export const cloudRefuses: Cause = {
  id: 'cloud-refuses',
  mayBeHopeless: true,
  rootsOf(object, cluster) {
    const awaitsOthers = (): boolean => cluster.awaitedBy(object).some((each) => !waitsFor(each, object, cluster));
    return isFailing(object, cluster) && DELETE_FAILED.test(errorOf(object)) && !awaitsOthers() ? [object] : [];
  },
  likenessOf: (object, _, cluster) => errorGistOf(object, cluster),
  explain(first, blocked, cluster) {
    const resources = cluster.resourcesAmong(blocked);
    const guards = new Set(resources.flatMap((resource) => deleteGuardsOf(resource).map(formatPath)));
    const children = new Set(blocked.flatMap((object) => cluster.needing(object, 'reference')));
    const staying = [...children].filter((child) => !isTerminating(child));
    const targets = resources.map((resource) => describeExternal(externalResourceOf(resource)));
    const sentences = [
      guards.size ? `Deletion is forbidden by ${listed([...guards])}.` : '',
      staying.length ? `There is still a reference from ${listed(staying)}, which nobody has deleted.` : '',
      `Remove the obstacle for ${listed(targets, 10)} in the cloud itself, since a provider applies no updates to an ` +
        'object that is being deleted. The provider keeps trying, and DELETES the cloud resource as soon as it can.',
    ];
    const example = blocked.length > 1 ? `. Of ${first} it says` : '';
    return {
      message: `the cloud refuses to delete ${listed(blocked)}${example}: ${quoted(errorOf(first))}`,
      steps: [{ description: sentences.filter(Boolean).join(' ') }, waitStep(blocked, cluster)],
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
  likenessOf: (_, blocked, cluster) =>
    [...new Set(blocked.map((object) => errorGistOf(object, cluster)))].sort().join(),
  explain(_, blocked, cluster) {
    const byGist = groupBy(blocked, (object) => errorGistOf(object, cluster));
    const errors = [...byGist.values()].map(([object]) => quoted(errorOf(object)));
    const configs = new Set(cluster.resourcesAmong(blocked).flatMap(({ config }) => config ?? []));
    const settings = configs.size ? ` It connects with ${listed([...configs])}.` : '';
    return {
      message: `the provider fails before it gets to delete ${listed(blocked)}: ${listed(errors)}`,
      steps: [
        { description: `Repair what the error names, unless you just did. The provider keeps trying.${settings}` },
        waitStep(blocked, cluster),
      ],
    };
  },
};

function errorGistOf(object: ModelObject, { model }: LiveCluster): string {
  return gistOf(errorOf(object), [object.name, object.namespace, model.managed(object)?.externalName]);
}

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
