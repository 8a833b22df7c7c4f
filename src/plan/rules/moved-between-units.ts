import { PlanRule } from './plan-rule';
import { commits } from './wording';
import { SYNC_OPTIONS } from '../../model/engines/argo-cd';
import { FLUX_PREFIX } from '../../model/engines/flux';
import { RESOURCE_POLICY } from '../../model/engines/helm';
import { ModelObject } from '../../model/model-object';
import { isReinstalled } from '../../model/sources/unit';
import { Fix } from '../../rules/rule';
import { Comparison } from '../comparison';

export const movedBetweenUnits: PlanRule = {
  id: 'moved-between-units',
  severity: 'warning',
  summary: 'An object that moves between Applications or Kustomizations can be pruned before the new one applies it.',
  *check(comparison) {
    for (const object of comparison.deletions.pruned) {
      const move = object.role !== 'other' && !comparison.destroyed.has(object) && describeMove(comparison, object);
      if (move) {
        yield {
          objects: [comparison.latest(object)],
          outcome: object.role === 'managed' ? 'leaked' : 'unprotected',
          message: `${move.cause}, and it is then created again, without what Crossplane had recorded on it`,
          fix: move.fix,
        };
      }
    }
  },
};

/** Why an object that AFTER still has may be deleted, and the steps that avoid it. Undefined if it does not move. */
export function describeMove(comparison: Comparison, object: ModelObject): { cause: string; fix: Fix } | undefined {
  const [from, to] = [object, comparison.next(object)].map((each) => each?.origin.unit);
  if (!from || !to || !comparison.deletions.pruned.has(object)) {
    return undefined;
  }
  const isTeardown = comparison.units.occasionOf(object) === 'teardown';
  const keep = {
    'argo-cd': `${SYNC_OPTIONS}: ${isTeardown ? 'Delete' : 'Prune'}=false`,
    'flux': `${FLUX_PREFIX}prune: disabled`,
    'helm': `${RESOURCE_POLICY}: keep`,
  }[from.engine as string];
  if (from.name === to.name && isReinstalled(from, to)) {
    return {
      cause: `${from.name} gets another release name, namespace or chart name, so Flux uninstalls it and deletes ${object}`,
      fix: commits('to keep it', `annotate it with ${keep}`, 'make the change', 'take the annotation off'),
    };
  }
  const when = to.dependsOn?.includes(from.name)
    ? `prunes it before ${to.name}, which depends on it, may apply it`
    : `may delete it before ${to.name} has taken it over`;
  return {
    cause:
      from.name === to.name
        ? `${object} is delivered by ${from.name}, ` +
          'which may be deleted with all its objects while it goes from one unit to another'
        : `${object} moves from ${from.name} to ${to.name}: ${from.name} ${when}`,
    fix: commits(
      'to move it safely',
      keep ? `annotate it with ${keep}` : 'give it the annotation that keeps your delivery tool from pruning it',
      'make the move',
      'take the annotation off',
    ),
  };
}
