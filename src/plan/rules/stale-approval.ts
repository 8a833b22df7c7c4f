import { RuleInfo, Violation } from '../../rules/rule';
import { listed } from '../../rules/wording';
import { Approvals } from '../approvals';

export const staleApproval: RuleInfo = {
  id: 'stale-approval',
  severity: 'warning',
  summary: 'An approval must name exactly one object that the change destroys.',
};

export function staleApprovalViolations(approvals: Approvals): Violation[] {
  return approvals.unused.map(({ approval: { object, source }, fits }) => fits.length ? {
    objects: fits,
    outcome: 'ignored',
    message: `the approval of ${object} ${source} fits ${fits.length} objects, so it approves none`,
    fix: `approve each by its full name: ${listed(fits.map((each) => approvals.nameFor(each)), 10)}`,
  } : {
    objects: [],
    outcome: 'ignored',
    message: `the approval of ${object} ${source} matches nothing that this change destroys, and would let a later destruction through`,
    fix: 'remove the approval, or correct the name',
  });
}
