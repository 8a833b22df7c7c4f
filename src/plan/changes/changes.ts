import { Approvals } from '../approvals';
import { isBookkeeping } from './bookkeeping';
import { FieldChange, fieldChanges } from './field-changes';
import { memoizedWeakly } from '../../catalog/memoized';
import { FindingObject } from '../../check/finding';
import { describeObject } from '../../check/settle';
import { groupBy } from '../../model/collections/multimap';
import { isSample, shownEntry } from '../../model/composed';
import { ModelObject } from '../../model/model-object';
import { Managed } from '../../model/views/managed';
import { isUnknown } from '../../render/unknown';
import { Comparison } from '../comparison';
import { withoutCopiedCredentials } from '../composed/credentials';
import { Verdicts } from '../composed/verdicts';

/** The most serious action comes first, which is also the order in which a plan lists them. */
export const CHANGE_ACTIONS = [
  'destroy',
  'orphan',
  'hand-over',
  'leave',
  'remove',
  'adopt',
  'update',
  'create',
] as const;
export type ChangeAction = (typeof CHANGE_ACTIONS)[number];

/** What happens to one object. This is the shape of the JSON report. */
export interface Change {
  readonly action: ChangeAction;
  /** The object, with its file and line in AFTER, or in BEFORE if it is removed. */
  readonly object: FindingObject;
  readonly fields?: readonly FieldChange[];
  /** For an `update` of nothing but annotations that we write for our own use. */
  readonly bookkeeping?: true;
  /** The removed object, such as a Namespace, whose deletion also deletes this one. */
  readonly cause?: FindingObject;
  /** The object that takes over its external resource, or that is likely this one renamed. */
  readonly to?: FindingObject;
  readonly from?: FindingObject;
  /** For a Composition or a composite that stays: the composed resources that are destroyed. */
  readonly entries?: readonly string[];
  /** For a composed resource: what makes it. A sample composite is not named. */
  readonly composed?: {
    readonly entry: string;
    /** The entry with `*` for the parts that differ between composites, if it has any. */
    readonly pattern?: string;
    readonly composite?: FindingObject;
    readonly composition?: FindingObject;
  };
  /** Only for `destroy`. */
  readonly approved?: boolean;
  /** The reason that the configuration gives for the approval. */
  readonly reason?: string;
}

/** The change of each object that has one. The key is the object of AFTER, or of BEFORE if it is only there. */
export function classifyChanges(
  comparison: Comparison,
  approvals: Approvals,
  showValues = false,
): Map<ModelObject, Change> {
  const { successors, deletions, destroyed } = comparison;
  const changes = new Map<ModelObject, Change>();
  const record = (object: ModelObject, action: ChangeAction, more: Partial<Change>): void => {
    const fields = changes.get(object)?.fields;
    changes.set(object, {
      action,
      object: describeObject(object),
      ...makersOf(object),
      ...(fields && { fields }),
      ...more,
    });
  };
  const verdicts = new Verdicts(comparison, approvals);
  const verdictOn = (object: ModelObject): Partial<Change> => {
    const approval = verdicts.on(object);
    return { approved: approval !== undefined, ...(approval?.reason && { reason: approval.reason }) };
  };

  for (const object of comparison.added) {
    const origin = successors.originOf(object);
    record(object, adopts(comparison, object) ? 'adopt' : 'create', {
      ...(origin && { from: describeObject(origin) }),
    });
  }
  for (const { before, after } of comparison.edited) {
    const fields = withoutCopiedCredentials(fieldChanges(before, after, showValues), { before, after }, comparison);
    const takesControl =
      comparison.managed(after)?.writes &&
      comparison.managed(before)?.writes === false &&
      !comparison.managed(before)?.paused;
    if (destroyed.has(before)) {
      record(after, 'destroy', { fields, ...verdictOn(before) });
    } else if (fields.length) {
      const bookkeeping = !takesControl && isBookkeeping(comparison, { before, after }, fields);
      record(after, takesControl ? 'adopt' : 'update', { fields, ...(bookkeeping && { bookkeeping }) });
    }
  }
  for (const object of new Set([
    ...comparison.dropped,
    ...comparison.deletedWith().filter(({ declared, name }) => declared && name),
  ])) {
    if (object.composed && !deletions.goes(object) && !comparison.next(object.composed.composite)) {
      // A composed resource stays if its composite does, and the plan lists only the composite.
      continue;
    }
    const heir = heirOf(comparison, object);
    const action = removalOf(comparison, object, heir);
    const to = heir ?? successors.renameOf(object);
    const root = deletions.rootOf(object);
    record(comparison.latest(object), action, {
      ...(root !== object && { cause: describeObject(root) }),
      ...(to && { to: describeObject(to) }),
      ...(action === 'destroy' && verdictOn(object)),
    });
  }
  for (const [cause, losses] of groupBy(comparison.losses, (loss) => loss.cause.object)) {
    if (!destroyed.has(cause)) {
      const entries = [
        ...new Set(
          losses.map(({ cause: { entry }, object }) =>
            isUnknown(entry) && object?.composed ? shownEntry(object.composed) : entry,
          ),
        ),
      ].sort();
      record(losses[0].subject, 'destroy', { entries, ...verdictOn(cause) });
    }
  }
  return changes;
}

function makersOf({ composed }: ModelObject): Pick<Change, 'composed'> {
  if (!composed) {
    return {};
  }
  const { entry, pattern, composite, composition } = composed;
  return {
    composed: {
      entry: shownEntry(composed),
      ...(pattern !== entry && { pattern }),
      ...(!isSample(composite) && { composite: describeObject(composite) }),
      ...(composition && { composition: describeObject(composition) }),
    },
  };
}

/**
 * The resource of AFTER that takes over this one's external resource. One that only observed it in BEFORE too does not
 * count.
 */
function heirOf(comparison: Comparison, object: ModelObject): ModelObject | undefined {
  const resource = comparison.before.managed(object);
  return resource && heirAmong(comparison)(comparison.successors.holdersOf(resource));
}

/** Objects with one external name share their list of holders, which is searched once. */
const heirAmong = memoizedWeakly((comparison: Comparison) =>
  memoizedWeakly(
    (holders: readonly Managed[]) =>
      holders.find((holder) => (holder.writes || !comparison.previous(holder.object)) && !holder.mustCreate)?.object,
  ),
);

function removalOf(comparison: Comparison, object: ModelObject, heir: ModelObject | undefined): ChangeAction {
  const { before, deletions, destroyed } = comparison;
  if (!deletions.goes(object)) {
    return 'leave';
  }
  if (destroyed.has(object)) {
    return 'destroy';
  }
  const resource = before.managed(object);
  if (resource) {
    return !resource.deletion.hasExternalResource ? 'remove' : heir ? 'hand-over' : 'orphan';
  }
  const composed = before.renderingOf(object)?.objects ?? [];
  return composed.some((each) => removalOf(comparison, each, undefined) === 'orphan') ? 'orphan' : 'remove';
}

function adopts(comparison: Comparison, object: ModelObject): boolean {
  const resource = comparison.after.managed(object);
  if (!resource || resource.mustCreate) {
    return false;
  }
  const origin = comparison.successors.originOf(object);
  const predecessor = origin && comparison.before.managed(origin);
  if (predecessor && comparison.successors.takesOver(resource, predecessor)) {
    return !comparison.destroyed.has(predecessor.object);
  }
  return resource.writtenExternalName !== undefined || (resource.allows('Observe') && !resource.allows('Create'));
}
