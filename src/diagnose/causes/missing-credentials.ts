import { isTrapped } from './namespace-deadlock';
import { ModelObject } from '../../model/model-object';
import { listed } from '../../rules/wording';
import { Cause, Explanation } from '../cause';
import {
  brokenSecretUsesOf,
  createNamespaceSteps,
  createSecretStep,
  manifestFileOf,
  missingConfigOf,
  reportedSecretOf,
} from '../credentials';
import { destructionWarning } from '../external-resources';
import { LiveCluster } from '../live-cluster';

export const missingConfig: Cause = {
  id: 'config-missing',
  mayBeHopeless: true,
  rootsOf(object, cluster) {
    const resource = cluster.leavingResource(object);
    const config = resource && missingConfigOf(resource, cluster);
    return config && !cluster.closedNamespaceOf(config) ? [config] : [];
  },
  explain: (config, blocked, cluster) => ({
    message: `${config} of ${config.group} does not exist, so the provider cannot delete ${listed(blocked)}`,
    steps: restoreFromFile(
      config,
      `${config}, and that of its credentials Secret if it is gone too,`,
      blocked,
      cluster,
    ),
  }),
};

export const missingSecret: Cause = {
  id: 'secret-missing',
  mayBeHopeless: true,
  rootsOf(object, cluster) {
    const resource = cluster.leavingResource(object);
    if (!resource) {
      return [];
    }
    const reported = reportedSecretOf(resource);
    if (reported && !resource.config?.declared) {
      // Without the config, the snapshot does not say in which Namespace the provider looked.
      const isExplained = isTrapped(resource, cluster) || missingConfigOf(resource, cluster) !== undefined;
      const isBack = cluster.model.index.inAnyNamespace({ group: '', kind: 'Secret', name: reported }).length > 0;
      return isExplained || isBack ? [] : [cluster.model.index.node({ group: '', kind: 'Secret', name: reported })];
    }
    const secrets = brokenSecretUsesOf(resource, cluster).map(({ secret }) => secret);
    return secrets.filter((secret) => !cluster.closedNamespaceOf(secret));
  },

  explain(secret, blocked, cluster) {
    const resources = cluster.resourcesAmong(blocked);
    const uses = resources
      .flatMap((resource) => brokenSecretUsesOf(resource, cluster))
      .filter((use) => use.secret === secret);
    if (!uses.length) {
      return {
        message: `the provider reports that ${secret} does not exist, so it cannot delete ${listed(blocked)}`,
        steps: restoreFromFile(secret, `${secret}`, blocked, cluster),
      };
    }
    const keys = [...new Set(uses.map(({ key }) => `"${key}"`))];
    const fault = secret.declared ? `has no key ${listed(keys)}` : 'does not exist';
    const readers = listed([...new Set(uses.map(({ reader }) => reader))]);
    const [writer] = cluster.needed(secret, 'writer');
    const origin = writer ? `. ${writer} should write it, so look at that first` : '';
    const lostHomes = cluster.needed(secret, 'namespace').filter((namespace) => cluster.isGone(namespace));
    const create = createSecretStep(uses, secret.namespace, cluster);
    return {
      message: `${secret}, which ${readers} reads, ${fault}, so the provider cannot delete ${listed(blocked)}${origin}`,
      steps: [
        ...lostHomes.flatMap(({ name }) => createNamespaceSteps(name, 'which is gone too', cluster)),
        { ...create, description: create.description + destructionWarning(resources) },
      ],
    };
  },
};

function restoreFromFile(
  lost: ModelObject,
  what: string,
  blocked: readonly ModelObject[],
  cluster: LiveCluster,
): Explanation['steps'] {
  const file = manifestFileOf(lost);
  const description =
    `Save the manifest of ${what} from the last revision that had it as ${file}, with every namespace written out, and apply it.` +
    destructionWarning(cluster.resourcesAmong(blocked));
  // No --namespace: the Secret in the file may belong to another one than the config.
  const apply = cluster.commands.applyFile(file);
  return [{ description, commands: [apply], files: [file] }];
}
