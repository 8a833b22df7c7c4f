import { valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { isComplete } from '../../model/sources/coverage';
import { listed } from '../../rules/wording';
import { ALL_ALIKE, Cause } from '../cause';
import { fileName } from '../commands';
import { CONFIG_USAGE, LiveCluster } from '../live-cluster';
import { finalizersOf, isTerminating } from '../status';

export const leftoverConfigUsage: Cause = {
  id: 'config-usage-leftover',
  rootsOf: leftoversBlocking,
  likenessOf: ALL_ALIKE,
  explain(_, blocked, cluster) {
    const { commands } = cluster;
    const usages = [...new Set(blocked.flatMap((object) => leftoversBlocking(object, cluster)))];
    const configs = blocked.filter(({ role }) => role === 'config');
    const consequence = configs.length ? `so ${listed(configs)} cannot go` : 'so nothing removes the finalizer';
    const records = usages.map((usage) => `${usage} (of ${cluster.resourceOf(usage)})`);
    return {
      message: `the resource of ${listed(records)} no longer exists, ${consequence}`,
      steps: [
        {
          description: 'Remove what is left over. It is only a record, so this touches nothing in the cloud.',
          commands: [
            ...commands.removeFinalizers(usages.filter((usage) => finalizersOf(usage).length)),
            ...commands.onEach('delete', usages, { 'ignore-not-found': true }),
          ],
        },
      ],
    };
  },
};

function leftoversBlocking(object: ModelObject, cluster: LiveCluster): ModelObject[] {
  if (!isTerminating(object)) {
    return [];
  }
  const usages = object.role === 'config' ? cluster.configUsagesHolding(object) : [object];
  return usages.filter((usage) => usage.kind === CONFIG_USAGE && isLeftover(usage, cluster));
}

/** Its resource is gone, or is a later one of the same name. */
function isLeftover(usage: ModelObject, cluster: LiveCluster): boolean {
  const resource = cluster.resourceOf(usage);
  if (!resource?.declared) {
    return resource !== undefined && cluster.isGone(resource);
  }
  return resource.metadata.uid !== undefined && resource.metadata.uid !== usage.name;
}

/** Before v2.3.0, crossplane-runtime counts the usages of every ProviderConfig with the same name. */
export const miscountedConfigUsages: Cause = {
  id: 'config-usages-miscounted',
  rootsOf(config, cluster) {
    if (config.role !== 'config' || !isTerminating(config) || !valueAt(config.manifest, 'status', 'users')) {
      return [];
    }
    const isUnused = !cluster.configUsagesHolding(config).length && !cluster.usersOfConfig(config).length;
    return isUnused && isComplete(cluster.coverage) && cluster.configUsagesNaming(config).length ? [config] : [];
  },
  likenessOf: ALL_ALIKE,
  explain: (_, configs, { commands }) => ({
    message: `nothing uses ${listed(configs)}, but the provider counts the users of configs with that name in other Namespaces`,
    steps: [
      {
        description: 'Remove the finalizer. This touches nothing in the cloud.',
        commands: commands.removeFinalizers(configs),
      },
    ],
  }),
};

export const configInUse: Cause = {
  id: 'config-in-use',
  rootsOf: (config, cluster) =>
    config.role === 'config' && isTerminating(config) && stayingUsersOf(config, cluster).length ? [config] : [],
  explain(config, _, cluster) {
    const { commands } = cluster;
    const file = `${fileName('saved', config.kind.toLowerCase(), config.group, config.namespace, config.name)}.json`;
    // Kubernetes would delete a copy at once if its owners were gone.
    const owners = cluster.hasLostOwners(config) ? { ownerReferences: null } : {};
    const [copy] = commands.printCopies([config], () => ({ metadata: { finalizers: null, ...owners } }));
    const choice = 'If it should go, delete those resources or give them another config.';
    const restore = {
      description: `${choice} If it was deleted by mistake, these commands replace it with a copy.`,
      commands: [`${copy} > ${file}`, ...commands.removeFinalizers([config]), commands.applyFile(file)],
    };
    return {
      severity: 'warning',
      message:
        `${config} was deleted, but is still used by ${listed(stayingUsersOf(config, cluster))}. ` +
        'It keeps working, and goes when its last user has',
      steps: [cluster.closedNamespaceOf(config) ? { description: choice } : restore],
    };
  },
};

function stayingUsersOf(config: ModelObject, cluster: LiveCluster): ModelObject[] {
  return cluster.usersOfConfig(config).filter((user) => !cluster.isLeaving(user) && !cluster.isRefused(user));
}
