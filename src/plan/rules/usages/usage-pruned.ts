import { COMPOSITE_LABEL, OWN_COMPOSITE } from '../../../model/keys';
import { ModelObject } from '../../../model/model-object';
import { UsageLink } from '../../../model/views/usages';
import { Violation } from '../../../rules/rule';
import { Comparison } from '../../comparison';
import { isOwnedUnderArgo } from '../../deletions';
import { PlanRule } from '../plan-rule';
import { commits } from '../wording';

export const usagePruned: PlanRule = {
  id: 'usage-pruned',
  severity: 'error',
  summary: 'A removed Usage either stops blocking too early, or hangs while it waits for a user that stays.',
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
  usage: UsageLink,
  used: ModelObject,
  user: ModelObject,
): Violation | undefined {
  const { deletions } = comparison;
  const { object } = usage;
  const survivesPrune = deletions.waitsWhenRemoved(usage);
  const objects = [object, comparison.latest(user), comparison.latest(used)];
  if (!deletions.goes(user)) {
    return survivesPrune ? { objects, outcome: 'stuck', ...waitsForever(comparison, object, used, user) } : undefined;
  }
  const keepsRefusing = survivesPrune || !deletions.pruned.has(object);
  const tooEarly = [used, ...(survivesPrune ? [object] : [])].find(
    (first) => keepsRefusing && deletions.isPrunedFirst(first, user),
  );
  if (tooEarly) {
    return {
      objects,
      outcome: 'stuck',
      message:
        `the annotations make the engine prune ${tooEarly} before ${user}, ` +
        `but ${object} blocks that until its user is gone: the sync never gets further`,
      fix: commits('split the change', `remove ${user} and the Usage`, `remove ${used}`),
    };
  }
  const fault =
    ordersNothing(comparison, object, used, user) ??
    (keepsRefusing ? takesSecondRun(comparison, usage, used, user) : undefined);
  return fault && { objects, outcome: 'stuck', ...fault };
}

type Fault = Pick<Violation, 'severity' | 'message' | 'fix'>;

function waitsForever({ before }: Comparison, usage: ModelObject, used: ModelObject, user: ModelObject): Fault {
  const message =
    `${usage} is removed while its user ${user} stays: with the label ${COMPOSITE_LABEL} it waits for that user, ` +
    `so it hangs, and goes on refusing to delete ${used}`;
  // An upgrade of the library drops the automatic Usage of a Secret that the config names but does not read.
  const wasNeedless =
    usage.label(COMPOSITE_LABEL) === OWN_COMPOSITE &&
    user.role === 'config' &&
    used.role === 'secret' &&
    !before.needs(user).some(({ kind, to }) => kind === 'credentials' && to === used);
  return {
    severity: user.declared && !wasNeedless ? 'error' : 'warning',
    message,
    fix: [
      ...commits('split the change', 'take the label off the Usage (allowRemoval())', 'remove the Usage'),
      'or acknowledge this finding, and take the label off by hand once the Usage is terminating',
    ],
  };
}

function ordersNothing(
  comparison: Comparison,
  usage: ModelObject,
  used: ModelObject,
  user: ModelObject,
): Fault | undefined {
  const { deletions, before } = comparison;
  if (!deletions.goes(used) || deletions.outlives(used, user) || comparison.managed(user)?.connectsToDelete === false) {
    return undefined;
  }
  if (comparison.managed(used) && !comparison.destroyed.has(used)) {
    return undefined;
  }
  // What matters there is the config's users, which have a rule of their own.
  if (user.role === 'config' && used.role === 'secret') {
    return undefined;
  }
  return {
    // Where the user merely refers to the other, the wrong order costs the provider some retries.
    severity: before.needs(user).some(({ kind, to }) => kind === 'reference' && to === used) ? 'warning' : 'error',
    message:
      `${usage} is removed along with its user and its target, and stops blocking at once: ` +
      `${used} can be deleted before ${user}, ` +
      'which needs it to finish deleting',
    fix: [
      ...commits('split the change', `remove ${user}`, `remove the Usage and ${used}`),
      usage.composed
        ? 'or have the Composition keep the Usage for as long as its user is observed'
        : `the label ${COMPOSITE_LABEL} on the Usage, synced beforehand, makes it wait`,
    ],
  };
}

/** Argo CD and Crossplane repeat a refused delete by themselves, and an engine that waits for the user is never refused. */
function takesSecondRun(
  { deletions }: Comparison,
  usage: UsageLink,
  used: ModelObject,
  user: ModelObject,
): Fault | undefined {
  if (
    usage.replaysDeletion ||
    used.composed ||
    !deletions.pruned.has(used) ||
    deletions.isPrunedFirst(user, used) ||
    isOwnedUnderArgo(usage)
  ) {
    return undefined;
  }
  return {
    severity: 'note',
    message:
      `${usage.object} refuses the first delete of ${used} while ${user} is still there, ` +
      'so removing it takes a second run',
    fix: `run the sync again once ${user} is gone; with Helm 3, or Flux before 2.9, delete ${used} by hand`,
  };
}
