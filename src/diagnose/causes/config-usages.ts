import { valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { isComplete } from '../../model/sources/coverage';
import { listed } from '../../rules/wording';
import { Cause } from '../cause';
import { fileName } from '../commands';
import { CONFIG_USAGE, LiveCluster } from '../live-cluster';
import { finalizersOf, isTerminating } from '../status';

export const leftoverConfigUsage: Cause = {
  id: 'config-usage-leftover',
  rootsOf(object, cluster) {
    if (!isTerminating(object)) {
      return [];
    }
    if (object.role === 'config') {
      return cluster.configUsagesHolding(object).filter((usage) => isLeftover(usage, cluster));
    }
    return object.kind === CONFIG_USAGE && isLeftover(object, cluster) ? [object] : [];
  },
  explain(usage, blocked, cluster) {
    const { commands } = cluster;
    const configs = blocked.filter((object) => object !== usage);
    const consequence = configs.length ? `so ${listed(configs)} cannot go` : 'so nothing removes its finalizer';
    return {
      message: `${usage} is left over from ${cluster.resourceOf(usage)}, which no longer exists, ${consequence}`,
      steps: [
        {
          description: 'Remove it. It is only a record, so this touches nothing in the cloud.',
          commands: [
            ...commands.removeFinalizers(finalizersOf(usage).length ? [usage] : []),
            ...commands.onEach('delete', [usage], { 'ignore-not-found': true }),
          ],
        },
      ],
    };
  },
};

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
  explain: (config, _, { commands }) => ({
    message: `nothing uses ${config}, but its provider counts the users of configs with that name in other Namespaces`,
    steps: [
      {
        description: 'Remove its finalizer. This touches nothing in the cloud.',
        commands: commands.removeFinalizers([config]),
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
    const file = `${fileName('saved', config.kind.toLowerCase(), config.namespace, config.name)}.json`;
    const [copy] = commands.printCopies([config], () => ({ metadata: { finalizers: null } }));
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
