import { PlanRule } from './plan-rule';
import { commits } from './wording';
import { COMPOSITE_LABEL } from '../../model/keys';
import { ModelObject } from '../../model/model-object';
import { UsageLink } from '../../model/usages';
import { Violation } from '../../rules/rule';
import { Comparison } from '../comparison';

export const usagePruned: PlanRule = {
  id: 'usage-pruned',
  severity: 'error',
  summary:
    'A Usage that is removed along with its ends either orders nothing, or waits for a user that is not leaving.',
  *check(comparison) {
    for (const usage of comparison.before.usages) {
      const used = usage.of.target;
      if (!usage.blocks || !used || !comparison.deletions.leaves(usage.object)) {
        continue;
      }
      const violation = usage.by
        ? usage.by.target && ofOrdering(comparison, usage, used, usage.by.target)
        : ofProtecting(comparison, usage, used);
      if (violation) {
        yield violation;
      }
    }
  },
};

function ofProtecting({ deletions }: Comparison, { object }: UsageLink, used: ModelObject): Violation | undefined {
  if (!deletions.pruned.has(used) || deletions.isPrunedFirst(object, used)) {
    return undefined;
  }
  const never = deletions.isPrunedFirst(used, object);
  return {
    objects: [object, used],
    severity: never ? 'error' : 'warning',
    outcome: 'stuck',
    message: `${object} is removed along with ${used}, which it protects: ${
      never
        ? 'the annotations prune it last, so the delete is refused and the sync never gets further'
        : 'if the delete comes first it is refused, and not every engine tries again'
    }`,
    fix: commits('split the change', 'remove the Usage', `remove ${used}`),
  };
}

function ofOrdering(
  comparison: Comparison,
  { object, survivesPrune }: UsageLink,
  used: ModelObject,
  user: ModelObject,
): Violation | undefined {
  const { deletions, before } = comparison;
  const objects = [object, comparison.latest(user), comparison.latest(used)];
  const holds = survivesPrune || !deletions.pruned.has(object);
  if (!deletions.goes(user)) {
    if (!survivesPrune) {
      return undefined;
    }
    return {
      objects,
      severity: user.declared ? 'error' : 'warning',
      outcome: 'stuck',
      message:
        `${object} is removed while its user ${user} stays: with the label ${COMPOSITE_LABEL} it waits for that user, ` +
        `so it hangs, and goes on holding ${used}`,
      fix:
        `${commits('split the change', 'take the label off the Usage (allowRemoval())', 'remove the Usage')}\n` +
        'or acknowledge this finding, and take the label off by hand once the Usage is terminating',
    };
  }
  const tooEarly = [used, ...(survivesPrune ? [object] : [])].find(
    (first) => holds && deletions.isPrunedFirst(first, user),
  );
  if (tooEarly) {
    const message = `the annotations have ${tooEarly} pruned before ${user}, while ${object} holds it until that is gone: the sync never gets further`;
    return {
      objects,
      outcome: 'stuck',
      message,
      fix: commits('split the change', `remove ${user} and the Usage`, `remove ${used}`),
    };
  }
  if (!deletions.goes(used) || deletions.outlives(used, user) || comparison.managed(user)?.connectsToDelete === false) {
    return undefined;
  }
  if (comparison.managed(used) && !comparison.destroyed.has(used)) {
    return undefined;
  }
  if (user.role === 'config' && used.role === 'secret') {
    return undefined;
  } // What matters there is the config's users, which have a rule of their own.
  return {
    objects,
    // Where the user merely refers to the other, the wrong order costs the provider some retries.
    severity: before.needs(user).some(({ kind, to }) => kind === 'reference' && to === used) ? 'warning' : 'error',
    outcome: 'stuck',
    message:
      `${object} is removed along with both its ends, and stops blocking at once: ${used} can go before ${user}, ` +
      'which needs it to finish deleting',
    fix:
      `${commits('split the change', `remove ${user}`, `remove the Usage and ${used}`)}\n` +
      `the label ${COMPOSITE_LABEL} on the Usage, synced beforehand, makes it wait`,
  };
}
