import { unapprovedDestruction } from './unapproved-destruction';
import { CheckSettings } from '../../check/settle';
import { RuleInfo, Violation } from '../../rules/rule';
import { listed } from '../../rules/wording';
import { Approvals } from '../approvals';

export const staleApproval: RuleInfo = {
  id: 'stale-approval',
  severity: 'warning',
  summary: 'An approval must name exactly one object that the change destroys.',
};

export function staleApprovalViolations(approvals: Approvals, { severities = {} }: CheckSettings): Violation[] {
  const blanket: Violation[] =
    (severities[unapprovedDestruction.id] ?? 'error') === 'error'
      ? []
      : [
          {
            objects: [],
            outcome: 'ignored',
            message: `the severity of ${unapprovedDestruction.id} cannot be lowered, since that would approve every destruction`,
            fix: 'remove the setting, and approve each object by name',
          },
        ];
  return blanket.concat(
    approvals.unused.map(({ approval: { object, source }, fits }) =>
      fits.length
        ? {
            objects: fits,
            outcome: 'ignored',
            message: `the approval of ${object} ${source} fits ${fits.length} objects, so it approves none`,
            fix: `approve each by its full name: ${listed(
              fits.map((each) => approvals.nameFor(each)),
              10,
            )}`,
          }
        : {
            objects: [],
            outcome: 'ignored',
            message: `the approval of ${object} ${source} matches nothing that this change destroys, and would let a later destruction through`,
            fix: 'remove the approval, or correct the name',
          },
    ),
  );
}
