import { compositesAbove, isOpaque, isSample } from '../../model/composed';
import { ModelObject } from '../../model/model-object';
import { sameValue } from '../../model/parameters/same-value';
import { ApprovalTarget } from '../approvals';
import { Pairing } from '../changes/pairing';
import { Deletions } from '../deletions';

/** One composed resource that a change destroys. */
export interface Loss {
  /** The composite of BEFORE that composes it. */
  readonly composite: ModelObject;
  readonly entry: string;
  /** Missing if only its name is known, from a step that could not be run. */
  readonly object?: ModelObject;
  /** The object of BEFORE whose edit or removal is the cause, and the entry that it has for the resource. */
  readonly cause: Required<ApprovalTarget>;
  /** The cause as AFTER has it. */
  readonly subject: ModelObject;
  /** An approval of any of these allows the loss: the cause, or the composite in the input. */
  readonly approvers: readonly Required<ApprovalTarget>[];
}

/** @param destroyed the objects of BEFORE that are destroyed */
export function lossesOf(pairing: Pairing, deletions: Deletions, destroyed: ReadonlySet<ModelObject>): Loss[] {
  const { before, after } = pairing;
  const losses: Loss[] = [];
  for (const object of destroyed) {
    const rendering = before.renderingOf(object);
    if (object.composed && (!rendering || isOpaque(rendering))) {
      losses.push(lossOf(pairing, deletions, object.composed.composite, object.composed.entry, object));
    }
  }
  for (const { composite, unseenEntries } of before.renderings) {
    const next =
      unseenEntries.length && !deletions.goes(composite) ? after.renderingOf(pairing.latest(composite)) : undefined;
    const stays = (entry: string): boolean =>
      !next || next.unseenEntries.includes(entry) || next.objects.some(({ composed }) => composed?.entry === entry);
    losses.push(
      ...unseenEntries.filter((entry) => !stays(entry)).map((entry) => lossOf(pairing, deletions, composite, entry)),
    );
  }
  return losses;
}

function lossOf(
  pairing: Pairing,
  deletions: Deletions,
  composite: ModelObject,
  entry: string,
  object?: ModelObject,
): Loss {
  // Each composite from the nearest up, with the entry under which it has the resource.
  const chain = [composite, ...compositesAbove(composite)].map((each, depth, all) => ({
    object: each,
    entry: depth ? (all[depth - 1].composed?.entry as string) : entry,
  }));
  const root = chain[chain.length - 1];
  const isDropped = !object || deletions.rootOf(object).composed !== undefined;
  const cause =
    (isDropped &&
      compositionAtFault(
        pairing,
        chain.filter((link) => !deletions.goes(link.object)),
      )) ||
    root;
  const approvers = cause === root || isSample(root.object) ? [cause] : [cause, root];
  const compositions = chain.map((link) => pairing.after.renderingOf(pairing.latest(link.object))?.composition);
  const subject = compositions.find((each) => each?.key === cause.object.key) ?? pairing.latest(cause.object);
  return { composite, entry, object, cause, subject, approvers };
}

/** The Composition to name for an entry that a composite loses, unless it is the composite that was edited. */
function compositionAtFault(
  pairing: Pairing,
  chain: readonly Required<ApprovalTarget>[],
): Required<ApprovalTarget> | undefined {
  const links = chain.map(({ object, entry }) => ({
    entry,
    was: pairing.before.renderingOf(object)?.composition,
    is: pairing.after.renderingOf(pairing.latest(object))?.composition,
  }));
  const root = chain.at(-1)?.object;
  const isRootEdited = root && !sameValue(root.manifest, pairing.latest(root).manifest);
  const edited = links.find(({ was, is }) => was && was.key === is?.key && !sameValue(was.spec, is.spec));
  // If neither was edited, the cause is an XRD or an object that the Composition reads, which affects all its
  // composites alike.
  const link = edited ?? (isRootEdited ? undefined : links[0]);
  return link?.was && { object: link.was, entry: link.entry };
}
