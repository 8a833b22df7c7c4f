import { PlanRule } from './plan-rule';
import { agree, commits, going, involved } from './wording';
import { listOf, valueAt } from '../../model/manifest';
import { listed } from '../../rules/wording';
import { compositionsOf } from '../compositions';
import { byKey } from '../pairing';

export const compositionRemoved: PlanRule = {
  id: 'composition-removed',
  severity: 'error',
  summary:
    'A composite stays tied to the Composition that it first chose, and stops reconciling when that or one of its Functions is removed.',
  *check(comparison) {
    const { deletions, after } = comparison;
    for (const composition of comparison.deletedWith('composition')) {
      const left = comparison.dependents(composition, 'composition').filter((composite) => {
        const { spec } = comparison.latest(composite);
        const named = valueAt(spec, 'crossplane', 'compositionRef', 'name') ?? valueAt(spec, 'compositionRef', 'name');
        return !deletions.goes(composite) && (named ?? composition.name) === composition.name;
      });
      if (!left.length) {
        continue;
      }
      const proven = left.some((composite) => compositionsOf(comparison.before, composite).length === 1);
      yield {
        objects: involved(comparison, composition, left),
        severity: proven ? 'error' : 'warning',
        outcome: 'stuck',
        message:
          `${going(comparison, composition)} while ${listed(left)} ${proven ? agree(left, 'depends', 'depend') : 'may depend'} on it: ` +
          'Crossplane saves its choice in the composite, which then fails on every reconcile',
        fix: commits(
          'keep it under this name; or, to replace it',
          'add a Composition with the same entries, and name it in each compositionRef',
          'remove the old one',
        ),
      };
    }

    for (const fn of comparison
      .deletedWith('other')
      .filter(({ kind, group }) => kind === 'Function' && group === 'pkg.crossplane.io')) {
      const callers = after
        .withRole('composition')
        .filter(({ spec }) => listOf(spec.pipeline).some((step) => valueAt(step, 'functionRef', 'name') === fn.name))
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
