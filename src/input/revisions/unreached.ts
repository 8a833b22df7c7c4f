import { Pair } from '../../model/collections/pair';
import { SourceDocument } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { fingerprintOf, Unseen } from '../../model/sources/unseen';
import { listed } from '../../rules/wording';
import { rawKeyOf } from '../units/clusters';
import { Discovery } from '../units/discover';
import { crossplaneTest } from '../units/left-out';
import { UnitSource } from '../units/unit-source';

/**
 * The Crossplane objects that leave a folder which no unit reaches. An Application in another repository may deliver
 * that folder, and would prune them.
 *
 * @param delivered the objects that the units of AFTER have, as far as they were built
 */
export async function unreachedRemovals(
  found: Pair<Discovery>,
  delivered: readonly SourceDocument[],
): Promise<Unseen[]> {
  if (!found.before.unreached.length) {
    return [];
  }
  const idOf = ({ unit }: UnitSource): string => `${unit.kind} ${unit.name}`;
  const isCrossplane = crossplaneTest(found.before);
  const [was, is] = [found.before, found.after].map(
    ({ unreached }) => new Map(unreached.map((each) => [idOf(each), each])),
  );
  const edited = [...was.values()].filter(
    (source) => source.hasText(isCrossplane) && source.fingerprint !== is.get(idOf(source))?.fingerprint,
  );
  const removals = edited.map(async (source): Promise<Unseen[]> => {
    const next = is.get(idOf(source));
    const [old, current] = await Promise.all([source.read(), next?.read()]);
    // A folder that is gone from the list may have become a unit.
    const files = new Set(old.documents.map(({ origin }) => source.repository.nameOfShown(origin.file)));
    const { repository } = found.after;
    const isHere = ({ origin }: SourceDocument): boolean => files.has(repository.nameOfShown(origin.file));
    const staying = [...(current?.documents ?? []), ...delivered.filter(isHere)];
    const keys = new Set(staying.map(({ manifest }) => rawKeyOf({ manifest, origin: {} })));
    const removed = old.documents.filter(
      (each) => !keys.has(rawKeyOf(each)) && isCrossplane(JSON.stringify(each.manifest)),
    );
    const isUnknown = old.asWritten || current?.asWritten || old.broken.length + old.notJudged.length > 0;
    if (!removed.length && !isUnknown) {
      return [];
    }
    const { name } = source.unit;
    const subject = removed.length
      ? `loses ${listed(removed.map((each) => ModelObject.apart(each)))}`
      : 'has changed, and cannot be read in full';
    const change = `the folder ${name} ${subject}: nothing in this repository delivers it, but if something else does, what it loses is pruned`;
    const remedy =
      'if the folder is delivered, list it under units in the configuration, so that the plan judges the removal';
    return [
      {
        what: `a removal in ${name}`,
        reason: change,
        change,
        remedy,
        fingerprint: fingerprintOf(change),
        objects: removed,
      },
    ];
  });
  return (await Promise.all(removals)).flat();
}
