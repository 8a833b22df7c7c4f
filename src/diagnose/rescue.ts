import { Step } from './cause';
import { CopyPatch, movedTo, shortHash } from './commands';
import {
  createNamespaceSteps,
  createSecretStep,
  manifestFileOf,
  secretNamespacePatch,
  secretUsesOf,
} from './credentials';
import { destructionWarning, hasExternalResource, releaseCommands, willDestroy } from './external-resources';
import { LiveCluster } from './live-cluster';
import { CREATE_PENDING_ANNOTATION } from './status';
import { providerOf } from '../catalog/groups';
import { loreOf } from '../catalog/lore/kind-lore';
import { groupBy } from '../model/collections/multimap';
import { components, reach } from '../model/collections/traversal';
import { MANAGED_FINALIZER, PAUSED_ANNOTATION } from '../model/keys';
import { Fields, textOf } from '../model/manifest';
import { ModelObject } from '../model/model-object';
import { readsOwnNamespace, secretsOfConfig } from '../model/views/config-secrets';
import { Managed } from '../model/views/managed';
import { wrappedBy } from '../model/views/wrapped';
import { listed } from '../rules/wording';

// A provider cannot delete a resource whose Namespace is terminating. It can delete a copy of it in another Namespace,
// and the external resource goes with that copy.

/** The hash keeps it from being a Namespace that somebody has already, since the last command deletes it. */
export function rescueNamespaceFor(namespace: string): string {
  return `${namespace.slice(0, 48)}-rescue-${shortHash(namespace)}`;
}

/** Deletes the external resources of some resources in a terminating Namespace, and only then lets those go. */
export function rescueSteps(from: string, resources: readonly Managed[], cluster: LiveCluster): Step[] {
  const { commands } = cluster;
  const to = rescueNamespaceFor(from);
  const configs = [...new Set(resources.flatMap(({ config }) => (config?.namespace === from ? [config] : [])))];
  const resourceOf = new Map(resources.map((resource) => [resource.object, resource]));
  const objects = [...resourceOf.keys()];
  const copies = commands.printCopies(objects, (object) => deletableCopyOf(resourceOf.get(object) as Managed, to));
  const remove = (some: readonly ModelObject[]): string[] =>
    commands.onEach(
      'delete',
      some.map((object) => movedTo(to, object)),
    );
  return [
    ...createNamespaceSteps(to, 'in which the provider can still work', cluster),
    ...secretSteps(from, resources, cluster),
    ...configs.map((config) => configStep(config, to, cluster)),
    {
      description: `Copy ${listed(objects)} there. A copy has the same external name, and can neither create nor change the cloud resource.`,
      commands: copies.map((command) => commands.pipeToApply(command)),
    },
    {
      description:
        `Delete the copies.${destructionWarning(resources)} Only when that has finished do these commands remove the ` +
        `finalizers of the originals, and then the Namespace ${to}.`,
      commands: [
        ...wavesOf(objects, cluster).flatMap(remove),
        ...releaseCommands(resources, cluster),
        ...remove(configs),
        commands.kubectl('delete namespace', [to], { wait: 'false' }),
      ],
    },
  ];
}

/** With its finalizer from the start, deleting the copy cannot end before the provider has seen the resource gone. */
function deletableCopyOf(resource: Managed, namespace: string): CopyPatch {
  const managementPolicies = willDestroy(resource) ? ['Observe', 'Delete'] : ['Observe'];
  const annotations = [PAUSED_ANNOTATION, CREATE_PENDING_ANNOTATION].filter((key) => resource.object.annotation(key));
  return {
    metadata: {
      ...detachedIn(namespace),
      finalizers: [MANAGED_FINALIZER],
      ...(annotations.length ? { annotations: Object.fromEntries(annotations.map((key) => [key, null])) } : {}),
    },
    // A kind without an external resource needs its own policies in order to write its connection Secret.
    spec: { ...(hasExternalResource(resource) ? { managementPolicies } : {}), ...pinnedTargetOf(resource) },
  };
}

/** Labels would draw the attention of Usages, admission policies and delivery engines. */
function detachedIn(namespace: string): Fields {
  return { namespace, labels: null, ownerReferences: null, finalizers: null };
}

/** What a Release or an Object delivers goes by default to a Namespace named like its own, which a copy must not change. */
export function pinnedTargetOf(resource: Managed): Fields {
  const { object, forProvider } = resource;
  if (loreOf(object).delivers === 'release') {
    return { forProvider: { namespace: textOf(forProvider.namespace) ?? object.namespace } };
  }
  const namespace = wrappedBy(resource)?.namespace;
  return namespace ? { forProvider: { manifest: { metadata: { namespace } } } } : {};
}

function secretSteps(from: string, resources: readonly Managed[], cluster: LiveCluster): Step[] {
  const { commands, model } = cluster;
  const to = rescueNamespaceFor(from);
  // The copy of a resource writes its connection Secret again.
  const written = new Set(resources.map(({ connectionSecret }) => connectionSecret));
  const uses = resources
    .flatMap((resource) => secretUsesOf(resource, cluster))
    .filter(({ secret, reader }) => secret.namespace === from && reader.namespace === from)
    .filter(({ secret }) => !written.has(secret) && !model.index.find(movedTo(to, secret)));
  return [...groupBy(uses, ({ secret }) => secret)].map(([secret, itsUses]) => {
    if (!secret.declared) {
      return createSecretStep(itsUses, to, cluster);
    }
    const copies = commands.printCopies([secret], () => ({ metadata: { ...detachedIn(to), annotations: null } }));
    return { description: `Copy ${secret} there.`, commands: copies.map((command) => commands.pipeToApply(command)) };
  });
}

function configStep(config: ModelObject, to: string, { commands }: LiveCluster): Step {
  if (config.declared) {
    const local = secretsOfConfig(config).filter(({ writtenNamespace }) => writtenNamespace === config.namespace);
    const [copy] = commands.printCopies([config], () => ({ metadata: detachedIn(to) }));
    const flags = { local: true, filename: '-', ...secretNamespacePatch(local, to), output: 'json' } as const;
    const repointed = local.length ? `${copy} | ${commands.kubectl('patch', [], flags)}` : copy;
    return { description: `Copy ${config} there.`, commands: [commands.pipeToApply(repointed)] };
  }
  const file = manifestFileOf(config);
  const patch = JSON.stringify({ metadata: { namespace: to } });
  const move = commands.kubectl('patch', [], { local: true, filename: file, type: 'merge', patch, output: 'json' });
  const edit = readsOwnNamespace(config.group, ['credentials'])
    ? ''
    : ` If the config names the Namespace of that Secret, change it to ${to}.`;
  return {
    description:
      `Save the manifests of ${config} and of its credentials Secret, if it has one, as ${file}, and apply them there. ` +
      `They must be for the same account as before, or the cloud resources stay.${edit}`,
    commands: [commands.pipeToApply(move)],
    files: [file],
  };
}

/** The objects in groups that can be deleted together. Each group needs only later ones. */
function wavesOf(objects: readonly ModelObject[], { model }: LiveCluster): ModelObject[][] {
  const members = new Set(objects);
  const graph = { objects: [...reach(model, objects, 'needs')], needs: (each: ModelObject) => model.needs(each) };
  // A config that is gone no longer shows which cluster or server a resource lives in, so such resources go first.
  const hasUnknownHost = (object: ModelObject): boolean =>
    providerOf(object.group)?.hostedIn !== undefined && !model.managed(object)?.config?.declared;
  const waveOf = new Map(
    objects.map((object): [ModelObject, number] => [object, hasUnknownHost(object) ? 0 : objects.length]),
  );
  for (const object of components(graph).flat().reverse()) {
    const next = (waveOf.get(object) ?? 0) + (members.has(object) ? 1 : 0);
    model.needs(object).forEach(({ to }) => waveOf.set(to, Math.max(waveOf.get(to) ?? 0, next)));
  }
  const waves = [...groupBy(objects, (object) => waveOf.get(object) ?? 0)];
  return waves.sort(([left], [right]) => left - right).map(([, wave]) => wave);
}
