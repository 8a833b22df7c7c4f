import { PROVIDER_FILE } from './provider-removed';
import { listOf, textOf, valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { providersServing } from '../../model/views/packages';
import { listed } from '../../rules/wording';
import { Cause } from '../cause';
import { destructionWarning } from '../external-resources';
import { LiveCluster } from '../live-cluster';
import { conditionsOf, errorOf, finalizersOf, isTerminating, providerHasReacted, quoted } from '../status';

const PROVIDERS = { group: 'pkg.crossplane.io', kind: 'Provider' };
const REVISIONS = { ...PROVIDERS, kind: 'ProviderRevision' };
/** A running provider reacts to a deletion within seconds. */
const PATIENCE_MINUTES = 2;

export const providerUnhealthy: Cause = {
  id: 'provider-unhealthy',
  rootsOf: (object, cluster) =>
    needsProvider(object, cluster) ? cluster.needed(object, 'provider').filter(faultOf) : [],
  explain: (provider, blocked, { commands }) => ({
    message: `${provider} is not healthy, so nothing deletes ${listed(blocked)}. It says ${faultOf(provider)}`,
    steps: [
      {
        description:
          'Find out what is wrong with the package or its pod, and repair that. The deletions then go ahead.',
        commands: commands.onEach('describe', [provider]),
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
    const isLate = cluster.minutesTerminating(object) > PATIENCE_MINUTES && !errorOf(object);
    const isIgnored =
      object.role === 'managed' ? isUnanswered(object) : isLate && !cluster.usersOfConfig(object).length;
    return isIgnored ? [cluster.model.index.node({ ...PROVIDERS, name: object.group })] : [];
  },
  explain: ({ name: group }, blocked, cluster) => ({
    message: `no Provider that serves ${group} is installed, so nothing deletes ${listed(blocked)}`,
    steps: [
      {
        description:
          `Save the manifest of the Provider as ${PROVIDER_FILE}, and install it.` +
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
    const isLate = cluster.minutesTerminating(object) > PATIENCE_MINUTES;
    const isSilent = isLate && cluster.leavingResource(object) && isUnanswered(object);
    return isSilent ? [cluster.model.index.node({ ...PROVIDERS, name: object.group })] : [];
  },
  explain: ({ name: group }, blocked, { commands }) => ({
    severity: 'warning',
    message: `the provider of ${group} has not reacted to the deletion of ${listed(blocked)}, so it may not be running`,
    steps: [
      {
        description: "Check that the provider is installed and that its pod runs, and read the pod's log.",
        commands: [
          commands.kubectl('get providers.pkg.crossplane.io', []),
          commands.kubectl('get pods', [], { 'all-namespaces': true, 'selector': 'pkg.crossplane.io/revision' }),
        ],
      },
    ],
  }),
};

function needsProvider(object: ModelObject, cluster: LiveCluster): boolean {
  const isHeldConfig = isTerminating(object) && finalizersOf(object).includes('in-use.crossplane.io');
  return isHeldConfig || cluster.leavingResource(object) !== undefined;
}

/** A provider that finds other finalizers beside its own waits for them without a word. */
function isUnanswered(resource: ModelObject): boolean {
  return isTerminating(resource) && finalizersOf(resource).length === 1 && !providerHasReacted(resource);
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
