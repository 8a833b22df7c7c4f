import { RuleViolation } from './violations';
import { ModelObject } from '../model/model-object';
import { Unseen } from '../model/unseen';
import { UNSEEN_INPUT } from '../rules/meta';
import { Violation } from '../rules/rule';

/** The findings of `check` about what it could not see: one for each that somebody can put right. */
export function unseenViolations(unseen: readonly Unseen[]): RuleViolation[] {
  return unseen
    .filter(({ severity }) => severity)
    .map((each) => ({
      rule: UNSEEN_INPUT,
      violation: violationAbout(each, `${each.what} was not checked: ${each.reason}`, each.severity),
    }));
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
