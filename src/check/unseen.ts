import { RuleViolation } from './violations';
import { ModelObject } from '../model/model-object';
import { Unseen } from '../model/sources/unseen';
import { NOTHING_JUDGED, UNSEEN_INPUT } from '../rules/meta';
import { Violation } from '../rules/rule';
import { listed } from '../rules/wording';

/** A finding for each part of the input that `check` could not read, if the user can fix the cause. */
export function unseenViolations(unseen: readonly Unseen[]): RuleViolation[] {
  return unseen
    .filter(({ severity }) => severity)
    .map((each) => ({
      rule: UNSEEN_INPUT,
      violation: violationAbout(each, `${each.what} was not checked: ${each.reason}`, each.severity),
    }));
}

/** A run that could judge nothing must not pass in silence. */
export function nothingJudgedViolations(isNothingJudged: boolean, unseen: readonly Unseen[]): RuleViolation[] {
  const left = unseen.length ? `, and ${listed(unseen.map(({ what }) => what))} could not be` : '';
  const violation: Violation = {
    objects: [],
    outcome: 'unprotected',
    message: `no object that the repository delivers was judged${left}`,
    fix: 'name the folders to judge on the command line, or list them under units in the configuration',
  };
  return isNothingJudged ? [{ rule: NOTHING_JUDGED, violation }] : [];
}

export function violationAbout(unseen: Unseen, message: string, severity: Violation['severity']): Violation {
  return {
    objects: (unseen.objects ?? []).map((document) => ModelObject.apart(document)),
    outcome: severity === 'error' ? 'rejected' : 'unprotected',
    severity,
    message,
    fix: unseen.remedy,
  };
}
