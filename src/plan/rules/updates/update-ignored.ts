import { settingThatSkipsUpdates } from '../../../model/engines/skipped-updates';
import { Violation } from '../../../rules/rule';
import { leavesOf } from '../../changes/field-changes';
import { Pair } from '../../changes/pairing';
import { refusedChanges } from '../../changes/refused-changes';
import { PlanRule } from '../plan-rule';

export const updateIgnored: PlanRule = {
  id: 'update-ignored',
  severity: 'warning',
  summary: 'An edit has no effect because the resource is paused, may not update, or reads the field only at creation.',
  *check(comparison) {
    for (const pair of comparison.edited) {
      const ignored = (block: string, cause: string, fix: string): Violation => ({
        objects: [pair.after],
        field: ['spec', block],
        outcome: 'ignored',
        message: `${pair.after} changes its ${block}, but ${cause}`,
        fix,
      });
      const resource = comparison.after.managed(pair.after);
      if (!resource) {
        continue;
      }
      const frozen = settingThatSkipsUpdates(pair.after);
      const block =
        frozen && ['forProvider', 'managementPolicies', 'deletionPolicy'].find((field) => differs(pair, field));
      if (block) {
        yield ignored(block, `its engine does not apply an existing object that has ${frozen}`, 'remove that setting');
      } else if (resource.paused && differs(pair, 'forProvider')) {
        yield ignored(
          'forProvider',
          'it is paused, so nothing happens until it is resumed',
          'resume it, in this commit or a later one',
        );
      } else if (resource.writes && !resource.allows('Update') && differs(pair, 'forProvider')) {
        yield ignored(
          'forProvider',
          'its policies lack Update, so the external resource stays as it is',
          'add Update to managementPolicies',
        );
      } else if (gains(pair, 'initProvider')) {
        yield ignored(
          'initProvider',
          'that is read only when the external resource is created',
          'set the field in forProvider',
        );
      }
    }
    for (const pair of comparison.editedResources.filter(({ after }) => after.allows('Update'))) {
      for (const { field, path } of refusedChanges(pair).filter(({ verdict }) => verdict === 'ignored')) {
        yield {
          objects: [pair.after.object],
          field: path,
          outcome: 'ignored',
          message: `${pair.after.object} changes spec.forProvider.${field}, but the provider reads that only when it creates the external resource`,
          fix: 'undo the edit, which has no effect',
        };
      }
    }
  },
};

function differs({ before, after }: Pair, field: string): boolean {
  return String(leavesOf(before.spec[field]).sort()) !== String(leavesOf(after.spec[field]).sort());
}

/** Whether the block has a value that the resource did not have before. Moving one over from forProvider is no change. */
function gains({ before, after }: Pair, field: string): boolean {
  if (!after.spec[field]) {
    return false;
  }
  const known = new Set([...leavesOf(before.spec[field]), ...leavesOf(before.spec.forProvider)]);
  return leavesOf(after.spec[field]).some((leaf) => !known.has(leaf));
}
