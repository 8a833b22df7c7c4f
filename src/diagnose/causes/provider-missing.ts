import { PROVIDER_FILE } from './provider-removed';
import { listOf, textOf, valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { providersServing } from '../../model/views/packages';
import { listed } from '../../rules/wording';
import { ALL_ALIKE, Cause, Step } from '../cause';
import { destructionWarning } from '../external-resources';
import { LiveCluster } from '../live-cluster';
import { conditionsOf, errorOf, finalizersOf, isTerminating, isUnanswered, quoted } from '../status';

const PROVIDERS = { group: 'pkg.crossplane.io', kind: 'Provider' };
const REVISIONS = { ...PROVIDERS, kind: 'ProviderRevision' };

export const providerUnhealthy: Cause = {
  id: 'provider-unhealthy',
  rootsOf: (object, cluster) =>
    needsProvider(object, cluster) ? cluster.needed(object, 'provider').filter(faultOf) : [],
  explain: (provider, blocked, cluster) => ({
    message: `${provider} is not healthy, so nothing deletes ${listed(blocked)}. It says ${faultOf(provider)}`,
    steps: [
      {
        description:
          'Find out what is wrong with the package or its pod, and repair that.' +
          destructionWarning(cluster.resourcesAmong(blocked)),
        commands: cluster.commands.onEach('describe', [provider]),
      },
    ],
  }),
};

export const providerMissing: Cause = {
  id: 'provider-missing',
  mayBeHopeless: true,
  rootsOf(object, cluster) {
    if (!needsProvider(object, cluster) || !isUninstalled(object.group, cluster)) {
      return [];
    }
    // A provider may run outside the cluster, so the lack of a package alone proves nothing.
    const isLate = cluster.isLate(object) && !errorOf(object);
    const isIgnored =
      object.role === 'managed' ? isUnanswered(object) : isLate && !cluster.usersOfConfig(object).length;
    return isIgnored ? [cluster.model.index.node({ ...PROVIDERS, name: object.group })] : [];
  },
  likenessOf: ALL_ALIKE,
  explain: (_, blocked, cluster) => ({
    message: `no Provider that serves ${groupsOf(blocked)} is installed, so nothing deletes ${listed(blocked)}`,
    steps: [
      ...crdCheckSteps(blocked, cluster),
      {
        needsDecision: blocked.some((object) => !cluster.crdOf(object)),
        description:
          `Save the manifest of each missing Provider in ${PROVIDER_FILE}, and install it.` +
          destructionWarning(cluster.resourcesAmong(blocked)),
        commands: [cluster.commands.applyFile(PROVIDER_FILE)],
        files: [PROVIDER_FILE],
      },
    ],
  }),
};

/** For a provider that seems to be installed, or of which the snapshot says nothing. */
export const providerSilent: Cause = {
  id: 'provider-silent',
  rootsOf(object, cluster) {
    const isSilent = cluster.isLate(object) && cluster.leavingResource(object) && isUnanswered(object);
    return isSilent ? [cluster.model.index.node({ ...PROVIDERS, name: object.group })] : [];
  },
  likenessOf: ALL_ALIKE,
  explain: (_, blocked, cluster) => ({
    severity: blocked.some((object) => cluster.isOverdue(object)) ? 'error' : 'warning',
    message: `the provider of ${groupsOf(blocked)} has not reacted to the deletion of ${listed(blocked)}, so it may not be running`,
    steps: [
      ...crdCheckSteps(blocked, cluster),
      {
        description: "Check that the provider is installed and that its pod runs, and read the pod's log.",
        commands: [
          cluster.commands.kubectl('get providers.pkg.crossplane.io', []),
          cluster.commands.kubectl('get pods', [], {
            'all-namespaces': true,
            'selector': 'pkg.crossplane.io/revision',
          }),
        ],
      },
    ],
  }),
};

function groupsOf(objects: readonly ModelObject[]): string {
  return listed([...new Set(objects.map(({ group }) => group))], 10);
}

function needsProvider(object: ModelObject, cluster: LiveCluster): boolean {
  const isHeldConfig = isTerminating(object) && finalizersOf(object).includes('in-use.crossplane.io');
  return isHeldConfig || cluster.leavingResource(object) !== undefined;
}

/** Nothing if the snapshot has the CRDs, since `providerRemoved` has then looked at them. */
function crdCheckSteps(blocked: readonly ModelObject[], cluster: LiveCluster): Step[] {
  const description =
    'Do not install a provider yet. If one was removed, its CRDs may be terminating, and it would come back to delete ' +
    'the cloud resources of all their objects. This snapshot lacks the CRDs, so first diagnose one that ' +
    '`cdk8s-crossplane snapshot` took as a user who may read them.';
  return blocked.every((object) => cluster.crdOf(object)) ? [] : [{ description }];
}

function faultOf(provider: ModelObject): string | undefined {
  const failed = conditionsOf(provider).find(
    ({ type, status }) => ['Installed', 'Healthy'].includes(String(type)) && status === 'False',
  );
  return failed && quoted(textOf(failed.message) ?? String(failed.reason));
}

/** The graph knows a Provider by its package's name. Its revision also lists the CRDs, whatever the package is called. */
function isUninstalled(group: string, { model, coverage }: LiveCluster): boolean {
  if (!coverage.covers(PROVIDERS) || !coverage.covers(REVISIONS)) {
    return false;
  }
  const isServedBy = ({ manifest }: ModelObject): boolean =>
    listOf(valueAt(manifest, 'status', 'objectRefs')).some((each) =>
      String(valueAt(each, 'name')).endsWith(`.${group}`),
    );
  const revisions = model.index.select(REVISIONS, undefined, {});
  return !providersServing(model.withRole('provider'), group).length && !revisions.some(isServedBy);
}
