import { Move, Twin } from './move';
import { isBefore, Timeline } from './phases';
import { freeName, readyForRemoval, twinMetadata } from './twins';
import { splitApiVersion } from '../catalog/groups';
import { COMPOSITE_LABEL } from '../model/keys';
import { Fields, Manifest, textOf, valueAt } from '../model/manifest';
import { ModelObject } from '../model/model-object';
import { USAGE_GROUP, UsageEnd, UsageLink } from '../model/views/usages';

/** One end of the new Usage. */
interface End {
  readonly body: Fields;
  readonly namespace?: string;
}

/**
 * Undefined for a Usage that the migration does not concern.
 *
 * @param goes whether a step deletes an object
 */
export function timelineOfUsage(
  move: Move,
  usage: UsageLink,
  goes: (object: ModelObject) => boolean,
): Timeline | undefined {
  const { object } = usage;
  const [used, user] = (['of', 'by'] as const).map((side) => targetOf(move, usage, side));
  const parties = [used, user].flatMap((party) => party ?? []);
  if (!parties.some((party) => move.twinOf(party))) {
    return undefined;
  }
  const twins = twinUsage(move, usage, endOf(move, usage.of, used), usage.by && endOf(move, usage.by, user));
  // The new Usage of a connection Secret that keeps its place would refuse the deletion of the old Secret.
  const isOfSameSecret = used?.role === 'secret' && move.twinOf(used)?.namespace === used.namespace;
  const isRemoved = parties.some(goes);
  // Once removed, it must neither wait for its user nor repeat a delete that it once refused.
  const legacy = isRemoved
    ? readyForRemoval(object, {
        spec: usage.replaysDeletion ? { replayDeletion: false } : {},
        withoutLabel: COMPOSITE_LABEL,
      })
    : object.manifest;
  return (phase) => [
    ...(isRemoved && phase !== 'observe' ? [] : [legacy]),
    ...(isOfSameSecret && isBefore(phase, 'take-control') ? [] : twins),
  ];
}

/** Crossplane resolves a selector once, so a snapshot knows best. Without one, the first match is as good as its choice. */
function targetOf({ model }: Move, usage: UsageLink, side: 'of' | 'by'): ModelObject | undefined {
  const end = usage[side];
  if (end?.form !== 'selector') {
    return end?.target;
  }
  const name = textOf(valueAt(model.live?.copyOf(usage.object)?.spec, side, 'resourceRef', 'name'));
  const { group } = splitApiVersion(String(end.body.apiVersion));
  const namespace = end.writtenNamespace ?? usage.object.namespace;
  return name ? model.index.node({ group, kind: String(end.body.kind), namespace, name }) : end.candidates[0];
}

function endOf(move: Move, end: UsageEnd, target: ModelObject | undefined): End {
  const twin: Twin | undefined = move.twinOf(target);
  if (!twin) {
    return { body: end.body, namespace: target?.namespace };
  }
  const { apiVersion, kind, name, namespace } = twin;
  if (end.form === 'selector' && end.candidates.length > 1 && !move.model.live) {
    move.toDo.add(`a Usage selects several objects of the kind ${kind}; its twin names ${name}, so check that`);
  }
  return { body: { apiVersion, kind, resourceRef: { name } }, namespace };
}

function twinUsage(move: Move, { object }: UsageLink, of: End, by: End | undefined): Manifest[] {
  if (by?.namespace && !of.namespace) {
    move.toDo.add(
      `${object} is not carried over, since no Usage works for a namespaced user and a cluster-scoped target: ` +
        'order the two with a Delivery, or protect the target with a ClusterUsage and a reason',
    );
    return [];
  }
  const namespace = by?.namespace ?? of.namespace;
  const kind = namespace ? 'Usage' : 'ClusterUsage';
  const name = freeName(object.name, (each) => {
    const holder = move.model.index.find({ group: USAGE_GROUP, kind, namespace, name: each });
    return holder !== undefined && !holder.isOutsider;
  });
  const reference = valueAt(of.body, 'resourceRef', 'name');
  const resourceRef = { name: reference, ...(of.namespace !== namespace && { namespace: of.namespace }) };
  const spec = { ...object.spec, of: reference ? { ...of.body, resourceRef } : of.body, ...(by && { by: by.body }) };
  return [{ apiVersion: `${USAGE_GROUP}/v1beta1`, kind, metadata: twinMetadata(object, name, namespace), spec }];
}
