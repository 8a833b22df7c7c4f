import { Move } from './move';
import { isBefore, Timeline } from './phases';
import { actionsIn, orphaningFieldsOf } from './policies';
import { carryReferences } from './references';
import { reportChanges, reportDropped } from './remarks';
import { editableCopyOf, reshape } from './reshape';
import { readyForRemoval, TwinKind, twinKindOf, twinMetadata } from './twins';
import { settingThatSkipsUpdates } from '../model/engines/skipped-updates';
import { EXTERNAL_NAME_ANNOTATION } from '../model/keys';
import { fieldsOf, formatPath } from '../model/manifest';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { Managed } from '../model/views/managed';
import { composerOf } from '../model/views/owners';

/** A legacy resource that moves. */
export interface Moving {
  readonly resource: Managed;
  readonly twinKind: TwinKind;
}

/** The fields of a spec that are rewritten, and not copied. */
const MACHINERY: readonly string[] = [
  'deletionPolicy',
  'managementPolicy',
  'managementPolicies',
  'providerConfigRef',
  'writeConnectionSecretToRef',
];

/** The kind that a legacy resource moves to, or a clause that says why it cannot move. */
export function destinationOf(model: Model, resource: Managed, namespace: string | undefined): TwinKind | string {
  const { object } = resource;
  const twinKind = twinKindOf(model, object, object.kind);
  if (!twinKind) {
    return `no namespaced kind is known for ${object.kind}.${object.group}; if the provider has one, give its CRDs with --crds`;
  }
  const copy = model.asInCluster(object);
  const obstacleInCluster = copy && obstacleOf(copy);
  const obstacle = obstacleOf(resource) ?? (obstacleInCluster && `in the cluster, ${obstacleInCluster}`);
  if (obstacle) {
    return obstacle;
  }
  const [overfull] = reshape(parametersOf(object), twinKind.specSchema, ['spec']).overfull;
  if (overfull) {
    return `${formatPath(overfull)} has several items, and the namespaced kind takes one`;
  }
  const holder = model.index.find({ ...twinKind, namespace, name: object.name });
  // A snapshot that was taken during this very migration has the twin already.
  const isOwnTwin = holder?.isOutsider && model.managed(holder)?.externalName === resource.externalName;
  return holder && !isOwnTwin ? `${holder} of ${holder.group} exists already` : twinKind;
}

/** Why a resource cannot be orphaned and then removed. */
function obstacleOf({ object, fate, paused, config }: Managed): string | undefined {
  const skipping = settingThatSkipsUpdates(object);
  if (composerOf(object)) {
    return 'it belongs to a composite resource, which would make it again';
  }
  if (object.metadata.deletionTimestamp) {
    return 'it is being deleted';
  }
  if (paused) {
    return 'it is paused, so it could not finish deleting';
  }
  if (fate === 'stuck' || fate === 'unknown' || !config || !object.name) {
    return 'its name, policies or providerConfigRef are not valid or not known here; run check on it';
  }
  return skipping && `it has ${skipping}, so the edit that orphans it would not be applied; remove that first`;
}

export function timelineOfResource(move: Move, { resource, twinKind }: Moving): Timeline {
  const { object, externalName, connectionSecret } = resource;
  const id = externalName === undefined ? {} : { [EXTERNAL_NAME_ANNOTATION]: externalName };
  // With the id on both, plan can tell without a snapshot that they are one resource.
  const annotations = externalName === resource.externalNameByManifest ? {} : id;
  const legacy = readyForRemoval(object, { spec: orphaningFieldsOf(resource), annotations });

  const copy = editableCopyOf(parametersOf(object));
  carryReferences(move, resource, copy);
  const reshaped = reshape(copy, twinKind.specSchema, ['spec']);
  reportDropped(move, object, reshaped);
  reportChanges(move, resource);
  const metadata = twinMetadata(object, object.name, move.namespace, id);
  const providerConfigRef = {
    kind: 'ClusterProviderConfig',
    name: (move.twinOf(resource.config) ?? resource.config)?.name,
  };

  return (phase) => {
    const hasLegacy = isBefore(phase, 'remove-legacy-resources');
    // A Secret can have only one writer.
    const writesSecret = connectionSecret && !(hasLegacy && connectionSecret.namespace === move.namespace);
    const spec = {
      ...fieldsOf(reshaped.value),
      managementPolicies: actionsIn(phase, resource),
      providerConfigRef,
      ...(writesSecret && { writeConnectionSecretToRef: { name: connectionSecret.name } }),
    };
    const twin = { apiVersion: twinKind.apiVersion, kind: twinKind.kind, metadata, spec };
    return hasLegacy ? [legacy, twin] : [twin];
  };
}

function parametersOf({ spec }: ModelObject): Record<string, unknown> {
  return Object.fromEntries(Object.entries(spec).filter(([field]) => !MACHINERY.includes(field)));
}
