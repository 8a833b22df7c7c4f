import { heirOf } from './taken-over';
import { MANAGED_FINALIZER } from '../../model/keys';
import { ModelObject } from '../../model/model-object';
import { listed } from '../../rules/wording';
import { Cause, Step } from '../cause';
import { CopyPatch, movedTo, shortHash } from '../commands';
import { createNamespaceSteps } from '../credentials';
import { destructionWarning, releaseCommands } from '../external-resources';
import { CONFIG_USAGE, LiveCluster } from '../live-cluster';
import { pinnedTargetOf, rescueNamespaceFor } from '../rescue';
import { deletedAt, isTerminating, waitsForProvider } from '../status';

export const PROVIDER_FILE = 'provider.yaml';

/**
 * Removing a Provider removes its CRDs, which marks all their objects for deletion. A provider that came back would
 * delete every external resource. So the objects are saved, let go, and made again once the provider is back.
 */
export const providerRemoved: Cause = {
  id: 'provider-removed',
  mayBeHopeless: true,
  rootsOf(object, cluster) {
    const isOfProvider = ['managed', 'config'].includes(object.role) || object.kind === CONFIG_USAGE;
    if (!isOfProvider || !isTerminating(object) || !removedDefinitionOf(object, cluster)) {
      return [];
    }
    // The members of a provider family share their configs, so all removals are undone together.
    return [cluster.model.withRole('definition').find(isRemovedCrd) as ModelObject];
  },

  explain(_, blocked, cluster) {
    const { commands } = cluster;
    const definitions = [...new Set(blocked.map((object) => removedDefinitionOf(object, cluster) as ModelObject))];
    const saved = blocked.filter(({ kind }) => kind !== CONFIG_USAGE);
    const resources = cluster.resourcesAmong(blocked);
    const others = saved.filter(({ role }) => role !== 'managed');
    const released = new Set(resources.map(({ object }) => cluster.configUsageOf(object)));
    const otherUsages = blocked.filter((object) => object.kind === CONFIG_USAGE && !released.has(object));
    const unwanted = resources.filter(
      (resource) => wasDeletedOnPurpose(resource.object, cluster) && !heirOf(resource, cluster),
    );
    const homeOf = (object: ModelObject): string | undefined =>
      cluster.closedNamespaceOf(object) ? rescueNamespaceFor(object.namespace as string) : object.namespace;
    const newHomes = new Set(saved.filter((object) => homeOf(object) !== object.namespace).map(homeOf));

    const folder = `saved-objects-${shortHash(definitions.map(deletedAt).join())}`;
    const copies = commands.printCopies(saved, (object): CopyPatch => {
      const resource = cluster.model.managed(object);
      const isMoved = homeOf(object) !== object.namespace;
      return {
        metadata: {
          finalizers: waitsForProvider(object) ? [MANAGED_FINALIZER] : null,
          ...(isMoved ? { namespace: homeOf(object), ownerReferences: null } : {}),
        },
        ...(isMoved && resource ? { spec: pinnedTargetOf(resource) } : {}),
      };
    });
    const deleteAgain: Step = {
      description: `Delete again what was being deleted before the Provider went.${destructionWarning(unwanted)}`,
      commands: commands.onEach(
        'delete',
        unwanted.map(({ object }) => movedTo(homeOf(object), object)),
        { wait: 'false' },
      ),
    };
    return {
      message:
        `the CRDs of ${listed(definitions.map(({ name }) => name))} are being deleted, as happens when a Provider is ` +
        `removed. That has marked ${listed(blocked)} for deletion. Do not install the provider again yet: it would ` +
        'delete their cloud resources',
      steps: [
        {
          description:
            `Save the objects in the new folder ${folder}, and only then remove their finalizers, so that the CRDs can ` +
            'go. This touches nothing in the cloud.',
          commands: [
            // It fails on a second run, which would otherwise overwrite the only copies.
            `mkdir ${folder}`,
            ...copies.map((command, index) => `${command} > ${folder}/${index + 1}.json`),
            ...commands.removeFinalizers(otherUsages),
            ...releaseCommands(resources, cluster),
            ...commands.removeFinalizers(others),
          ],
        },
        {
          description: `Save the manifests of the removed Providers as ${PROVIDER_FILE}, and install them once the old CRDs are gone.`,
          commands: [
            ...commands.onEach('wait', definitions, { for: 'delete', timeout: '10m' }),
            commands.applyFile(PROVIDER_FILE),
            ...definitions.flatMap((each) => commands.onEach('wait', [each], { for: 'create', timeout: '10m' })),
            ...commands.onEach('wait', definitions, { for: 'condition=Established', timeout: '10m' }),
          ],
          files: [PROVIDER_FILE],
        },
        ...[...newHomes].flatMap((name) =>
          createNamespaceSteps(String(name), 'in place of a terminating one', cluster),
        ),
        {
          description: 'Make the objects again. They take over their cloud resources by their external names.',
          commands: [commands.applyFile(folder)],
        },
        ...(unwanted.length ? [deleteAgain] : []),
      ],
    };
  },
};

function isRemovedCrd(definition: ModelObject): boolean {
  return definition.kind === 'CustomResourceDefinition' && isTerminating(definition);
}

function removedDefinitionOf(object: ModelObject, cluster: LiveCluster): ModelObject | undefined {
  const crd = cluster.crdOf(object);
  return crd && isTerminating(crd) ? crd : undefined;
}

/** In doubt it was not, since a deletion cannot be taken back. */
function wasDeletedOnPurpose(object: ModelObject, cluster: LiveCluster): boolean {
  const definition = removedDefinitionOf(object, cluster) as ModelObject;
  const isEarlier = cluster.minutesTerminating(object) > cluster.minutesTerminating(definition);
  return isEarlier || cluster.closedNamespaceOf(object) !== undefined;
}
