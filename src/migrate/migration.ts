import { moveConfig, timelineOfConfig } from './configs';
import { Move } from './move';
import { PHASES, Timeline } from './phases';
import { refuseDrift, refuseMergedSecrets, refuseWithoutIds } from './refusals';
import { destinationOf, Moving, timelineOfResource } from './resources';
import { timelineOfUsage } from './usages';
import { generationOf } from '../catalog/groups';
import { Origin, SourceDocument, textOf } from '../model/manifest';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { sameValue } from '../model/parameters/same-value';
import { Managed } from '../model/views/managed';
import { withComposed } from '../render';
import { listed } from '../rules/wording';

/** One commit: every object of the input, as it is then. A new object has the origin of the one that it replaces. */
export interface Step {
  readonly phase: (typeof PHASES)[number];
  readonly documents: readonly SourceDocument[];
}

export interface Migration {
  readonly namespace: string;
  /** How many managed resources move. */
  readonly moved: number;
  readonly steps: readonly Step[];
  readonly leftBehind: readonly string[];
  readonly toDo: readonly string[];
}

/**
 * Works out the move of the input's legacy resources and configs to the namespaced API.
 *
 * @param documents the input, which `model` has along with a snapshot's outsiders
 * @param wanted the namespace to move to. Default: the one that all their Secrets, or else all their manifests, name.
 */
export function migrate(documents: readonly SourceDocument[], model: Model, wanted?: string): Migration {
  const legacy = model.resources.filter(({ object }) => isOwnLegacy(object));
  const move = new Move(model, wanted ?? likelyNamespaceOf(legacy));
  const moving = chooseResources(move, legacy);
  const resources = moving.map(({ resource }) => resource);
  refuseWithoutIds(model, resources);
  refuseDrift(move, resources);

  const timelines = new Map<Origin, Timeline>();
  const rendered = withComposed(model);
  const used = new Set(resources.flatMap(({ config }) => config ?? []));
  const retired = new Set<ModelObject>();
  for (const config of new Set([...model.withRole('config').filter(isOwnLegacy), ...used])) {
    const twins = moveConfig(move, config);
    if (move.twinOf(config)) {
      const reason = used.has(config) ? whyConfigStays(move, rendered, config) : 'nothing that moves here uses it';
      if (reason) {
        move.leftBehind.add(`${config} of ${config.group} stays beside its twin: ${reason}`);
      } else {
        retired.add(config);
      }
      timelines.set(config.origin, timelineOfConfig(config, twins, !reason));
    }
  }
  for (const each of moving) {
    timelines.set(each.resource.object.origin, timelineOfResource(move, each));
  }
  refuseMergedSecrets(move);
  const goes = (object: ModelObject): boolean =>
    object.role === 'config' ? retired.has(object) : move.twinOf(object) !== undefined;
  for (const usage of model.usages.filter(({ object }) => !object.isOutsider)) {
    const timeline = timelineOfUsage(move, usage, goes);
    if (timeline) {
      timelines.set(usage.object.origin, timeline);
    }
  }
  reportSurroundings(move, moving.length > 0);
  const { namespace, leftBehind, toDo } = move;
  const steps = stepsOf(documents, timelines);
  return { namespace, moved: moving.length, steps, leftBehind: [...leftBehind], toDo: [...toDo] };
}

function isOwnLegacy({ isOutsider, namespaced, group }: ModelObject): boolean {
  return !isOutsider && !namespaced && generationOf(group) === 'legacy';
}

/** A namespaced resource reads and writes Secrets only in its own namespace. Kustomize and cdk8s stamp one on everything. */
function likelyNamespaceOf(resources: readonly Managed[]): string {
  const used = resources.flatMap(({ secrets, connectionSecret }) => [
    connectionSecret,
    ...secrets.map(({ secret }) => secret),
  ]);
  const ofSecrets = new Set(used.flatMap((secret) => secret?.namespace ?? []));
  const stamped = new Set(resources.flatMap(({ object }) => textOf(object.metadata.namespace) ?? []));
  const [agreed = 'default'] = [ofSecrets, stamped].find(({ size }) => size === 1) ?? [];
  return agreed;
}

function chooseResources(move: Move, legacy: readonly Managed[]): Moving[] {
  const { model, namespace } = move;
  return legacy.flatMap((resource) => {
    const { object, connectionSecret } = resource;
    const twinKind = destinationOf(model, resource, namespace);
    if (typeof twinKind === 'string') {
      move.leftBehind.add(`${object} does not move: ${twinKind}`);
      return [];
    }
    move.setTwin(object, { ...twinKind, namespace, name: object.name });
    if (connectionSecret) {
      move.setTwin(connectionSecret, {
        apiVersion: 'v1',
        group: '',
        kind: 'Secret',
        namespace,
        name: connectionSecret.name,
      });
    }
    return [{ resource, twinKind }];
  });
}

function whyConfigStays(move: Move, rendered: Model, config: ModelObject): string | undefined {
  const usersIn = (model: Model | undefined): ModelObject[] => {
    const node = model?.index.get(config.key);
    return model && node ? model.usersOf(node).map(({ object }) => object) : [];
  };
  const staying = usersIn(rendered).filter((user) => !move.twinOf(user));
  if (staying.length) {
    return `${listed(staying)} still ${staying.length > 1 ? 'use' : 'uses'} it`;
  }
  return usersIn(rendered.samples).some(({ composed }) => composed) || rendered.unseen.length
    ? 'a Composition may still use it'
    : undefined;
}

function reportSurroundings(move: Move, hasResources: boolean): void {
  const { model, namespace } = move;
  for (const composition of model.withRole('composition').filter(({ isOutsider }) => !isOutsider)) {
    move.leftBehind.add(
      `${composition} is copied as it is, so any legacy resource that it composes stays one: ` +
        'Crossplane does not hand a resource over when an entry changes its kind',
    );
  }
  const home = { group: '', kind: 'Namespace', name: namespace };
  if (hasResources && namespace !== 'default' && !model.index.find(home) && !model.live?.copyOf(home)) {
    move.toDo.add(`the Namespace ${namespace} is not in the input: make sure that it exists before the first step`);
  }
}

function stepsOf(input: readonly SourceDocument[], timelines: ReadonlyMap<Origin, Timeline>): Step[] {
  const steps: Step[] = [];
  const manifestsOf = (documents: readonly SourceDocument[]): unknown[] => documents.map(({ manifest }) => manifest);
  for (const phase of PHASES) {
    const documents = input.flatMap(
      (document) =>
        timelines
          .get(document.origin)?.(phase.name)
          // One that has not really changed keeps its text, with its comments.
          .map((manifest) =>
            sameValue(manifest, document.manifest) ? document : { manifest, origin: document.origin },
          ) ?? [document],
    );
    if (!sameValue(manifestsOf(documents), manifestsOf(steps.at(-1)?.documents ?? input))) {
      steps.push({ phase, documents });
    }
  }
  return steps;
}
