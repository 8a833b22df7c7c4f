import { remarksOf } from '../../../model/composed';
import { Violation } from '../../../rules/rule';
import { Comparison } from '../../comparison';
import { PlanRule } from '../plan-rule';
import { apart, commits } from '../wording';

export const entryLeftBehind: PlanRule = {
  id: 'entry-left-behind',
  severity: 'error',
  summary:
    'When a resource in a Composition changes its kind, Crossplane creates a new object and never deletes the old.',
  *check(comparison) {
    const { after } = comparison;
    for (const { object, successor, rendering } of remarksOf(after, 'abandoned')) {
      const untracked =
        `${rendering.composite} no longer tracks the old ${object.kind}, ` +
        'which keeps running until the composite is deleted';
      const base = { outcome: 'leaked', provenOnSamples: true } as const;
      yield successor
        ? {
            ...base,
            objects: [successor],
            field: ['kind'],
            message:
              `${object} becomes ` +
              `${successor.kind === object.kind ? apart(successor, object) : `a ${successor.kind}`} under the same ` +
              `name, so ${untracked}`,
            fix: 'give the new kind an entry with a new name, and remove the old entry when its resource may go',
          }
        : {
            ...base,
            objects: [rendering.composition ?? object, rendering.composite],
            field: ['spec', 'resources'],
            message:
              `${rendering.composition} has fewer entries, ` +
              `and entries without names are matched by position and never deleted, so ${untracked}`,
            fix: NAME_FIRST,
          };
    }
    for (const { object, kind, rendering } of remarksOf(after, 'kind-refused')) {
      yield {
        objects: [rendering.composition ?? object, rendering.composite],
        field: ['spec', 'resources'],
        provenOnSamples: true,
        outcome: 'stuck',
        message:
          `${rendering.composition} now has a ${kind} in the place of ${object}, which mode: Resources refuses, ` +
          'so the composite fails on every reconcile',
        fix: `give the new kind an entry with a new name; if the entries have no names, ${NAME_FIRST}`,
      };
    }
    yield* ofOrphanedRenames(comparison);
  },
};

const NAME_FIRST = commits(
  'split the change',
  'give every entry a name, in the same order',
  'add, move or remove entries',
);

/** Removing an orphaned entry needs no approval, but a renamed one creates a new, empty external resource. */
function* ofOrphanedRenames(comparison: Comparison): Iterable<Violation> {
  const { before, deletions, successors } = comparison;
  for (const object of deletions.pruned) {
    const resource = object.composed && before.managed(object);
    const siblings =
      resource?.fate === 'kept'
        ? comparison.after.renderingOf(comparison.latest(object.composed?.composite ?? object))?.objects
        : [];
    const successor = siblings?.find((each) => !comparison.previous(each) && each.kind === object.kind);
    if (resource && successor && !successors.holdersOf(resource).length) {
      yield {
        objects: [successor],
        severity: 'warning',
        outcome: 'leaked',
        message:
          `${successor} takes the place of ${JSON.stringify(object.composed?.entry)}, ` +
          'whose external resource stays behind with nothing to manage it',
        fix:
          'Crossplane identifies a composed resource by the name of its entry, so keep that name; ' +
          'or give the new entry the external name of the old resource',
      };
    }
  }
}
