import { unapprovedDestruction } from './unapproved-destruction';
import { CheckSettings } from '../../check/settle';
import { ModelObject } from '../../model/model-object';
import { RuleInfo, Violation } from '../../rules/rule';
import { listed } from '../../rules/wording';
import { Approval, Approvals, entryIn } from '../approvals';

export const staleApproval: RuleInfo = {
  id: 'stale-approval',
  severity: 'warning',
  summary:
    'An approval must name exactly one object that the change destroys, or a unit with the exact number of its destructions.',
};

export function staleApprovalViolations(approvals: Approvals, { severities = {} }: CheckSettings): Violation[] {
  const blanket: Violation[] =
    (severities[unapprovedDestruction.id] ?? 'error') === 'error'
      ? []
      : [
          {
            objects: [],
            outcome: 'ignored',
            message:
              `the severity of ${unapprovedDestruction.id} cannot be lowered, ` +
              'since that would approve every destruction',
            fix: 'remove the setting, and approve each object by name',
          },
        ];
  return blanket.concat(
    approvals.unused.map(({ approval, fits }) => ({
      objects: fits,
      outcome: 'ignored',
      ...accountOf(approval, fits, approvals),
    })),
  );
}

function accountOf(
  approval: Approval,
  fits: readonly ModelObject[],
  approvals: Approvals,
): Pick<Violation, 'message' | 'fix' | 'severity'> {
  const { unit, source } = approval;
  const what = 'object' in approval ? `${approval.object}${unit ? ` in ${unit}` : ''}` : `the unit ${unit}`;
  const subject = `the approval of ${what} ${source}`;
  if (unit && !approvals.hasUnit(unit)) {
    // One configuration may serve a plan of each environment.
    return {
      severity: 'note',
      message: `${subject} was not used, since BEFORE has no such unit`,
      fix: 'if the unit is gone, remove the approval; if it is misspelled, take its name from the plan',
    };
  }
  if ('destroys' in approval && approvals.countIn(approval.unit)) {
    const count = approvals.countIn(approval.unit);
    return {
      message:
        `${subject} is for a count of ${approval.destroys}, but this change destroys ${count} there, ` +
        'so it approves none',
      fix: `read what the plan destroys in ${unit}; if all of it may go, change the count to ${count}`,
    };
  }
  if ('object' in approval && fits.length) {
    const entry = entryIn(approval);
    const names = fits.map((each) => approvals.nameFor(each) + (entry ? `#${entry}` : ''));
    const inFile = names.some((name) => name.includes('@'))
      ? '; in the configuration, what follows @ goes under unit'
      : '';
    return {
      message: `${subject} fits ${fits.length} objects, so it approves none`,
      fix: `approve each by its full name: ${listed(names, 10)}${inFile}`,
    };
  }
  return {
    message: `${subject} matches nothing that this change destroys, and would let a later destruction through`,
    fix: 'remove the approval, or correct the name',
  };
}
