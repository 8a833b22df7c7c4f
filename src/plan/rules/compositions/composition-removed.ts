import { isAlwaysSampled } from '../../../model/composed';
import { valueAt } from '../../../model/manifest';
import { Model } from '../../../model/model';
import { ModelObject } from '../../../model/model-object';
import { Composition } from '../../../render/composition';
import { Violation } from '../../../rules/rule';
import { listed } from '../../../rules/wording';
import { byKey } from '../../changes/pairing';
import { Comparison } from '../../comparison';
import { PlanRule } from '../plan-rule';
import { agree, commits, going, involved } from '../wording';

const REPLACE_IN_STEPS = commits(
  'keep it under this name; or, to replace it',
  'add a Composition with the same entries, and name it in each compositionRef',
  'remove the old one',
);

export const compositionRemoved: PlanRule = {
  id: 'composition-removed',
  severity: 'error',
  summary: 'A composite stops reconciling when the Composition that it chose, or one of its Functions, is removed.',
  *check(comparison) {
    const { deletions, after } = comparison;
    for (const composition of comparison.deletedWith('composition')) {
      const left = comparison.dependents(composition, 'composition').filter((composite) => {
        const named = after.renderingOf(comparison.latest(composite))?.choice?.name;
        return !deletions.goes(composite) && (named ?? composition.name) === composition.name;
      });
      if (!left.length) {
        yield* ofUsersElsewhere(comparison, composition);
        continue;
      }
      const proven = left.some(
        (composite) => comparison.before.renderingOf(composite)?.choice?.candidates.length === 1,
      );
      yield {
        objects: involved(comparison, composition, left),
        severity: proven ? 'error' : 'warning',
        outcome: 'stuck',
        message:
          `${going(comparison, composition)} while ${listed(left)} ` +
          `${proven ? agree(left, 'depends', 'depend') : 'may depend'} on it: ` +
          'Crossplane saves its choice in the composite, which then fails on every reconcile',
        fix: REPLACE_IN_STEPS,
      };
    }

    for (const fn of comparison.deletedWith('other').filter(isFunction)) {
      const callers = after
        .withRole('composition')
        .filter((composition) => Composition.of(composition).steps.some(({ functionName }) => functionName === fn.name))
        .sort(byKey);
      if (!callers.length) {
        continue;
      }
      yield {
        objects: involved(comparison, fn, callers),
        outcome: 'stuck',
        message:
          `${going(comparison, fn)} while ${listed(callers)} still ${agree(callers, 'calls', 'call')} it, ` +
          'so composites fail on every reconcile',
        fix: 'keep the Function, or take its step out of the pipeline',
      };
    }
  },
};

export function isFunction({ kind, group }: ModelObject): boolean {
  return kind === 'Function' && group === 'pkg.crossplane.io';
}

/** The XRD of the composites that a Composition builds. */
export function definitionFor(composition: ModelObject, model: Model): ModelObject | undefined {
  const { group, kind } = Composition.of(composition).type;
  return model
    .withRole('definition')
    .find(({ spec }) => spec.group === group && valueAt(spec, 'names', 'kind') === kind);
}

/** While its API is still offered, a Composition that the input has no composites of may have some elsewhere. */
function* ofUsersElsewhere(comparison: Comparison, composition: ModelObject): Iterable<Violation> {
  const { kind } = Composition.of(composition).type;
  const isOffered = definitionFor(composition, comparison.after) !== undefined;
  const hadUsers = comparison.before.renderings.some((rendering) => rendering.composition === composition);
  if (isOffered && (!hadUsers || isAlwaysSampled(composition))) {
    yield {
      objects: [composition],
      severity: 'warning',
      outcome: 'stuck',
      message:
        `${going(comparison, composition)}, and a ${kind} in another repository may use it: ` +
        'Crossplane saves its choice in the composite, which then fails on every reconcile',
      fix: REPLACE_IN_STEPS,
    };
  }
}
