import { Loss } from './losses';
import { conditionOf } from '../../check/sample-faults';
import { groupBy } from '../../model/collections/multimap';
import { isOpaque, isSample, shownEntry } from '../../model/composed';
import { ModelObject } from '../../model/model-object';
import { Violation } from '../../rules/rule';
import { listed, orphanSetting } from '../../rules/wording';
import type { Comparison } from '../comparison';
import { describeMove } from '../rules/moved-between-units';
import { agree, commits } from '../rules/wording';

export type Account = Pick<Violation, 'objects' | 'message' | 'fix'>;

const MOST_NAMED = 5;

/** Says what removing a composite destroys. */
export function ofRemovedComposite(comparison: Comparison, composite: ModelObject, losses: readonly Loss[]): Account {
  const root = comparison.deletions.rootOf(composite);
  const rendering = comparison.before.renderingOf(composite);
  const unseen = rendering && isOpaque(rendering) ? (rendering.gaps[0]?.reason ?? 'its pipeline fails') : undefined;
  const seen = losses.length ? `destroys its ${resourcesIn(losses)}` : '';
  const rest = unseen && `deletes all that it composes, which cannot be seen here: ${unseen}`;
  const consequence = [seen, rest].filter(Boolean).join(', and ');
  const objects = [...new Set([comparison.latest(composite), comparison.latest(root), ...compositionsOf(losses)])];
  if (root !== composite) {
    return {
      objects,
      message: `removing ${root} deletes ${composite}, which ${consequence}`,
      fix: `to keep it, keep ${root}`,
    };
  }
  const move = describeMove(comparison, composite);
  if (move) {
    return { objects, message: `${move.cause}, which ${consequence}`, fix: move.fix };
  }
  const { unit } = composite.origin;
  const isTornDown = unit?.owner && comparison.units.fateOf(unit) === 'torn-down';
  return {
    objects,
    message: `removing ${isTornDown ? `${unit.name} deletes ${composite}, which` : composite} ${consequence}`,
    fix: commits(
      'to keep the external resources',
      orphanStep(comparison, losses),
      `remove ${isTornDown ? unit.name : 'the composite'}`,
    ),
  };
}

/** Says what composites that stay lose, because `cause` or something that it reads was edited. */
export function ofLostEntries(comparison: Comparison, cause: ModelObject, losses: readonly Loss[]): Account {
  const { deletions, after } = comparison;
  const [{ subject }] = losses;
  const composites = [...new Set(losses.map(({ composite }) => composite))];
  const real = [...new Set(composites.map(({ delivered }) => comparison.latest(delivered)))].filter(
    (each) => !isSample(each),
  );
  const objects = [
    ...new Set([
      subject,
      ...real,
      ...compositionsOf(losses)
        .filter(({ key }) => key !== subject.key)
        .map((each) => comparison.latest(each)),
    ]),
  ];
  const { object } = losses[0];
  const root = object && deletions.rootOf(object);
  if (root && !root.composed) {
    const message = `removing ${root} destroys the ${resourcesIn(losses)} of ${listed(real)}`;
    return { objects: [...objects, root], message, fix: `to keep it, keep ${root}` };
  }

  const renderings = composites.flatMap((composite) => after.renderingOf(comparison.latest(composite)) ?? []);
  const moves =
    cause.role !== 'composition' &&
    comparison.before.renderingOf(cause)?.composition?.key !== after.renderingOf(subject)?.composition?.key;
  const verb = moves ? 'moves to a Composition without' : 'no longer composes';
  const whose = real.length ? listed(real) : `every composite that uses it${whenOnSamples(comparison, composites)}`;
  const gained = new Set(
    renderings.flatMap((rendering) =>
      rendering.objects
        .filter((each) => !comparison.previous(each))
        .map(({ composed }) => JSON.stringify(composed && shownEntry(composed))),
    ),
  );
  const gap = renderings.find(({ gaps }) => gaps.length)?.gaps[0];
  return {
    objects,
    message:
      `${subject} ${verb} the ${resourcesIn(losses)}, ` +
      `so Crossplane destroys ${agree([...entriesIn(losses)], 'that resource', 'those resources')} of ${whose}` +
      (gap ? `, unless a part that cannot be seen here takes over (${gap.reason})` : '') +
      (gained.size ? `; ${listed([...gained])} ${agree([...gained], 'starts', 'start')} out new and empty` : ''),
    fix: commits(
      'Crossplane identifies a composed resource by the name of its entry, so keep the entry; or, ' +
        'to keep only the external resource',
      orphanStep(comparison, losses),
      'drop the entry',
    ),
  };
}

function entriesIn(losses: readonly Loss[]): Map<string, Loss[]> {
  const exact = new Set(losses.map(({ entry }) => entry)).size <= MOST_NAMED;
  const nameOf = ({ object, entry }: Loss): string =>
    object?.composed ? (exact ? shownEntry(object.composed) : object.composed.pattern) : entry;
  const named = groupBy(losses, (loss) => `${loss.object?.kind ?? 'entry'} ${JSON.stringify(nameOf(loss))}`);
  return new Map([...named].sort(([left], [right]) => (left < right ? -1 : 1)));
}

function resourcesIn(losses: readonly Loss[]): string {
  return listed([...entriesIn(losses).keys()], MOST_NAMED);
}

function compositionsOf(losses: readonly Loss[]): ModelObject[] {
  return [...new Set(losses.flatMap(({ object }) => object?.composed?.composition ?? []))];
}

function orphanStep(comparison: Comparison, losses: readonly Loss[]): string {
  const resource = losses.map(({ object }) => object && comparison.before.managed(object)).find(Boolean);
  if (resource) {
    const entry = JSON.stringify(resource.object.composed && shownEntry(resource.object.composed));
    const others = entriesIn(losses).size > 1 ? ' and the others' : '';
    return `in the Composition, set ${orphanSetting(resource)} on ${entry}${others}`;
  }
  return losses.some(({ object }) => object)
    ? 'copy the data elsewhere'
    : 'drop Delete from the policies of the resources in the Composition';
}

function whenOnSamples({ before }: Comparison, composites: readonly ModelObject[]): string {
  const composition = before.renderingOf(composites[0])?.composition;
  const all = before.renderings
    .filter((rendering) => rendering.composition === composition)
    .map(({ composite }) => composite);
  return conditionOf(
    composites,
    all.filter((composite) => !composites.includes(composite)),
  );
}
