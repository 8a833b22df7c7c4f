import { providerOf } from '../../catalog/groups';
import { groupBy } from '../../model/collections/multimap';
import { ModelObject } from '../../model/model-object';
import { Managed } from '../../model/views/managed';
import { listed } from '../../rules/wording';
import { Cause, Step } from '../cause';
import { shortHash } from '../commands';
import {
  brokenSecretUsesOf,
  createNamespaceSteps,
  createSecretStep,
  missingConfigOf,
  needsConfig,
  secretNamespacePatch,
  SecretUse,
  secretUsesOf,
} from '../credentials';
import { hasExternalResource, releaseStep, willDestroy } from '../external-resources';
import { CONFIG_USAGE, LiveCluster, NAMESPACE_IS_CLOSED } from '../live-cluster';
import { rescueSteps } from '../rescue';
import { errorOf, isTerminating, isUnanswered, providerHasReacted } from '../status';

export const namespaceDeadlock: Cause = {
  id: 'namespace-deadlock',
  mayBeHopeless: true,
  rootsOf(object, cluster) {
    const resource = cluster.leavingResource(object);
    if (!resource) {
      return [];
    }
    const holders = [
      ...brokenSecretUsesOf(resource, cluster).map(({ secret }) => secret),
      ...(isTrapped(resource, cluster) ? [object] : []),
    ];
    return holders.flatMap((holder) => cluster.closedNamespaceOf(holder) ?? []);
  },

  explain(namespace, blocked, cluster) {
    const resources = cluster.resourcesAmong(blocked);
    const isInside = (object: ModelObject): boolean => object.namespace === namespace.name;
    const lostUses = resources
      .flatMap((resource) => brokenSecretUsesOf(resource, cluster))
      .filter(({ secret }) => isInside(secret));
    const trapped = resources.filter((resource) => isInside(resource.object) && isTrapped(resource, cluster));
    const doomed = trapped.filter((resource) => willDestroy(resource) && isFindable(resource));
    const secrets = new Set(doomed.flatMap((resource) => secretUsesOf(resource, cluster).map(({ secret }) => secret)));
    // What writes the credentials of another resource is copied too, even if its own external resource stays.
    const rescued = trapped.filter(
      (resource) =>
        doomed.includes(resource) || (secrets.has(resource.connectionSecret as ModelObject) && isFindable(resource)),
    );
    const released = trapped.filter((resource) => !rescued.includes(resource));
    const [kept, unnamed] = [released.filter((each) => !willDestroy(each)), released.filter(willDestroy)];

    const lost = [
      ...new Set([
        ...lostUses.map(({ secret }) => secret),
        ...trapped.flatMap((resource) => missingConfigOf(resource, cluster) ?? []).filter(isInside),
      ]),
      ...(trapped.some((resource) => lacksConfigUsage(resource, cluster)) ? ['the ProviderConfigUsages'] : []),
    ];
    const release = (some: Managed[], why: string): Step[] => (some.length ? [releaseStep(some, cluster, why)] : []);
    return {
      message:
        `${namespace} is being deleted, and Kubernetes has already removed ${listed(lost, 4)} from it. Nothing can be ` +
        `created there again, so the provider cannot finish deleting ${listed(blocked)}`,
      steps: [
        ...moveSecretSteps(
          namespace.name,
          lostUses.filter(({ reader }) => !isInside(reader)),
          cluster,
        ),
        ...(rescued.length ? rescueSteps(namespace.name, rescued, cluster) : []),
        ...release(kept, 'Their deletion was not going to delete anything in the cloud.'),
        ...release(unnamed, 'Nothing else is left to do: no external name was recorded, so a copy would find nothing.'),
      ],
      leftBehind: trapped.filter((resource) => hasExternalResource(resource) && !doomed.includes(resource)),
    };
  },
};

/** Whether the provider needs something in the resource's own, terminating Namespace that is no longer there. */
export function isTrapped(resource: Managed, cluster: LiveCluster): boolean {
  const { object } = resource;
  if (!cluster.closedNamespaceOf(object) || !needsConfig(resource)) {
    return false;
  }
  const isBeside = (other: ModelObject | undefined): boolean => other?.namespace === object.namespace;
  return (
    lacksConfigUsage(resource, cluster) ||
    isBeside(missingConfigOf(resource, cluster)) ||
    brokenSecretUsesOf(resource, cluster).some(({ secret, reader }) => isBeside(secret) && isBeside(reader))
  );
}

function lacksConfigUsage({ object, config }: Managed, cluster: LiveCluster): boolean {
  if (errorOf(object).includes(NAMESPACE_IS_CLOSED)) {
    return true;
  }
  const isCovered = config !== undefined && cluster.coverage.covers({ group: config.group, kind: CONFIG_USAGE });
  // A provider that we do not know may record no usages. One that we do may hang without ever writing an error.
  const isAtWork = isTerminating(object) && providerHasReacted(object) && !cluster.model.managed(object)?.paused;
  const doesWithout = isAtWork && !providerOf(object.group);
  // These providers need the usage before they write any status, so their silence is all that a partial snapshot shows.
  const hangsSilently =
    providerOf(object.group)?.needsConfigToOrphan === true && isUnanswered(object) && cluster.isLate(object);
  return (
    (isCovered || hangsSilently) && object.metadata.uid !== undefined && !cluster.configUsageOf(object) && !doesWithout
  );
}

/** Whether a copy would stand for the same external resource. */
function isFindable(resource: Managed): boolean {
  return resource.externalName !== undefined || resource.naming === 'parameters' || !hasExternalResource(resource);
}

/** For configs outside the Namespace. Their Secret needs a home that stays, since they do. */
function moveSecretSteps(from: string, uses: readonly SecretUse[], cluster: LiveCluster): Step[] {
  if (!uses.length) {
    return [];
  }
  const to = `${from.slice(0, 44)}-credentials-${shortHash(from)}`;
  const readers = [...groupBy(uses, ({ reader }) => reader)];
  return [
    ...createNamespaceSteps(to, 'as a new home for the credentials', cluster),
    ...[...groupBy(uses, ({ secret }) => secret).values()].map((some) => createSecretStep(some, to, cluster)),
    {
      description:
        `Point ${listed(readers.map(([reader]) => reader))} at it, and make the same change in your manifests. ` +
        'The deletions that were waiting for it then go ahead.',
      commands: readers.flatMap(([reader, itsUses]) =>
        cluster.commands.onEach('patch', [reader], secretNamespacePatch(itsUses, to)),
      ),
    },
  ];
}
