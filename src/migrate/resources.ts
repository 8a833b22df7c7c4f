import { Move } from './move';
import { isBefore, Timeline } from './phases';
import { actionsIn, orphaningFieldsOf } from './policies';
import { carryReferences } from './references';
import { editableCopyOf, reshape, Reshaped } from './reshape';
import { readyForRemoval, TwinKind, twinKindOf, twinMetadata } from './twins';
import { EXTERNAL_NAME_ANNOTATION } from '../model/keys';
import { fieldsOf, formatPath, textOf } from '../model/manifest';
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
  if (composerOf(object)) {
    return 'it belongs to a composite resource, which would make it again';
  }
  if (resource.fate === 'stuck' || resource.fate === 'unknown' || !resource.config || !object.name) {
    return resource.paused
      ? 'it is paused, so it could not finish deleting'
      : 'its name, policies or providerConfigRef are not valid or not known here; run check on it';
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

/** Whether the twin would have to guess the external name, and so could create a second resource. */
export function lacksId({ externalName, naming, deletion }: Managed): boolean {
  return externalName === undefined && naming !== 'parameters' && deletion.hasExternalResource;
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

/** Says which fields the twin's schema has no place for. Losing a Secret's namespace means reading another Secret. */
export function reportDropped(move: Move, object: ModelObject, { dropped }: Reshaped): void {
  for (const { path, block } of dropped) {
    const [name, namespace] = [textOf(block.name), textOf(block.namespace)];
    if (path.at(-1) !== 'namespace' || !name || !namespace) {
      move.toDo.add(
        `${object} has ${formatPath(path)}, which the namespaced kind lacks, so it is left out: ` +
          'look for a field that replaces it',
      );
    } else if (move.namespaceOfSecret(name, namespace) !== move.namespace) {
      move.toDo.add(
        `${object} reads ${namespace}/${name} in ${formatPath(path.slice(0, -1))}, but its twin can only read from ` +
          `its own namespace: before the first step, put a copy in ${move.namespace}`,
      );
    }
  }
}

function reportChanges(move: Move, { object, connectionSecret, mustCreate, deletionPolicy, actions }: Managed): void {
  if (connectionSecret) {
    const place =
      connectionSecret.namespace === move.namespace
        ? 'its twin writes it anew a moment later'
        : `its twin writes ${move.namespace}/${connectionSecret.name}, so point the readers there`;
    move.toDo.add(
      `${connectionSecret} is deleted with ${object}, and ${place}. ` +
        'Save a copy first: a key that the cloud gives only at creation, such as a password, does not come back',
    );
  }
  if (mustCreate) {
    move.toDo.add(`${object} has mustCreate, which is left out of its twin because the twin has to adopt`);
  }
  if (deletionPolicy === 'Orphan' && actions?.includes('Delete')) {
    move.toDo.add(`${object} has both deletionPolicy: Orphan and the policy Delete; its twin does not delete`);
  }
}

function parametersOf({ spec }: ModelObject): Record<string, unknown> {
  return Object.fromEntries(Object.entries(spec).filter(([field]) => !MACHINERY.includes(field)));
}
