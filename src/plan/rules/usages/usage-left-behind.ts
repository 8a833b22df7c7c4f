import { COMPOSITE_LABEL } from '../../../model/keys';
import { ModelObject } from '../../../model/model-object';
import { UsageLink } from '../../../model/views/usages';
import { Violation } from '../../../rules/rule';
import { Comparison } from '../../comparison';
import { isOwnedUnderArgo } from '../../deletions';
import { PlanRule } from '../plan-rule';
import { commits, going, involved } from '../wording';

export const usageLeftBehind: PlanRule = {
  id: 'usage-left-behind',
  severity: 'error',
  summary: 'A Usage stays in the cluster, so it keeps blocking the deletion of an object that the change removes.',
  *check(comparison) {
    const { before, after, deletions } = comparison;
    if (!comparison.dropped.length) {
      return;
    }
    const saved = new Map(before.usages.map((usage) => [usage.object, usage]));
    const leftInCluster = before.usages.filter(({ object }) => !comparison.next(object) && !deletions.goes(object));
    for (const usage of [...after.usages, ...leftInCluster]) {
      // A selector is resolved once, so a Usage holds on to its target when no manifest matches any more.
      const old = saved.get(comparison.previous(usage.object) ?? usage.object);
      const [used, user] = (['of', 'by'] as const).map((end) => {
        const target = usage[end]?.form === 'selector' ? old?.[end]?.target : usage[end]?.target;
        return target && (comparison.previous(target) ?? before.index.get(target.key) ?? target);
      });
      if (used && (usage.blocks || (usage.of.form === 'selector' && old?.blocks))) {
        yield* judge(comparison, usage, used, user);
      }
    }
  },
};

function* judge(
  comparison: Comparison,
  usage: UsageLink,
  used: ModelObject,
  user: ModelObject | undefined,
): Iterable<Violation> {
  const { deletions } = comparison;
  const { object } = usage;
  const inGit = comparison.isInAfter(object);
  const neverPruned = !inGit && isOwnedUnderArgo(usage);
  const how = neverPruned
    ? 'Argo CD never prunes a Usage with `by`, since Crossplane gives it an owner'
    : inGit
      ? 'it is still declared'
      : 'its annotations keep it in the cluster';
  const userGoes = user !== undefined && deletions.goes(user);
  // With the label, a deleted Usage waits for its user.
  const unlabel = usage.survivesPrune && !userGoes ? `take the label ${COMPOSITE_LABEL} off ${object}, then ` : '';
  const release = unlabel + (inGit ? `remove ${object}` : `delete ${object} by hand`);

  // A Usage that is deleted with its Namespace stops blocking, unless it waits for its user.
  const letsGo = deletions.goes(comparison.previous(object) ?? object) && !usage.survivesPrune;

  if (deletions.goes(used) && !userGoes && !letsGo) {
    yield {
      objects: [...new Set([object, ...involved(comparison, used, user ? [user] : [])])],
      severity: user?.declared === false ? 'warning' : 'error',
      outcome: 'stuck',
      message:
        `${going(comparison, used)}, but ${object} refuses the ` +
        `delete${user ? ` for as long as ${user} is there` : ' on every sync'}: ${how}`,
      fix: commits(`keep ${deletions.rootOf(used)}; or, to remove it`, release, `remove ${deletions.rootOf(used)}`),
    };
  } else if (userGoes && inGit && deletions.leaves(user)) {
    const blocksRemoval = deletions.goes(used) && !usage.replaysDeletion;
    yield {
      objects: [object, user, comparison.latest(used)],
      severity: blocksRemoval ? 'error' : 'warning',
      outcome: 'stuck',
      message:
        `${object} is still declared while its user ${user} is removed: the next sync creates it again, ` +
        `and it then refuses the deletion of ${used} for ever`,
      fix: commits('split the change', `remove ${user} and the Usage`, `remove ${used}, if it is to go`),
    };
  } else if (neverPruned) {
    const message = `${object} keeps blocking the deletion of ${used}: ${how}`;
    yield {
      objects: [object, comparison.latest(used)],
      severity: 'warning',
      outcome: 'ignored',
      message,
      fix: release,
    };
  }
}
