import { Move, Twin } from './move';
import { isBefore, Phase, Timeline } from './phases';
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
  const twin = twinUsage(move, usage, endOf(move, usage.of, used), usage.by && endOf(move, usage.by, user));
  // The new Usage of a connection Secret that keeps its place would refuse the deletion of the old Secret.
  const isOfSameSecret = used?.role === 'secret' && move.twinOf(used)?.namespace === used.namespace;
  const going = parties.filter(goes);
  // A Usage that only protects a config stays for as long as it can, since the user may decide to keep that config.
  const [disarmedIn, removedIn]: Phase[] = going.every(({ role }) => role === 'config')
    ? ['take-control', 'release-legacy-configs']
    : ['observe', 'remove-legacy-usages'];
  // Once removed, it must neither wait for its user nor repeat a delete that it once refused.
  const disarmed = readyForRemoval(object, {
    spec: usage.replaysDeletion ? { replayDeletion: false } : {},
    withoutLabel: COMPOSITE_LABEL,
  });
  const legacyIn = (phase: Phase): Manifest[] => {
    if (!going.length || isBefore(phase, disarmedIn)) {
      return [object.manifest];
    }
    return isBefore(phase, removedIn) ? [disarmed] : [];
  };
  return (phase) => [...legacyIn(phase), ...(isOfSameSecret && isBefore(phase, 'take-control') ? [] : [twin])];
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

function twinUsage(move: Move, { object }: UsageLink, of: End, user: End | undefined): Manifest {
  // No Usage works for a namespaced user and a cluster-scoped target, so the target is protected outright.
  const losesUser = user?.namespace !== undefined && !of.namespace;
  const by = losesUser ? undefined : user;
  const namespace = by?.namespace ?? of.namespace;
  const type = { apiVersion: `${USAGE_GROUP}/v1beta1`, kind: namespace ? 'Usage' : 'ClusterUsage' };
  const identityOf = (name: string): Twin => ({ ...type, group: USAGE_GROUP, namespace, name });
  const name = freeName(object.name, (each) => move.isTaken(identityOf(each)));
  move.setTwin(object, identityOf(name));

  const reference = valueAt(of.body, 'resourceRef', 'name');
  const resourceRef = { name: reference, ...(of.namespace !== namespace && { namespace: of.namespace }) };
  const { by: _legacyUser, ...settings } = object.spec;
  const spec: Record<string, unknown> = {
    ...settings,
    of: reference ? { ...of.body, resourceRef } : of.body,
    ...(by && { by: by.body }),
  };
  if (losesUser) {
    spec.reason ??= `Used by ${user.body.kind} ${user.namespace}/${valueAt(user.body, 'resourceRef', 'name')}`;
    move.toDo.add(
      `${object} becomes the ClusterUsage ${name} with a reason, since no Usage works for a namespaced user and a ` +
        'cluster-scoped target: it protects the target until you remove it',
    );
  }
  return { ...type, metadata: twinMetadata(object, name, namespace), spec };
}
