import { IConstruct } from 'constructs';
import { IRule } from './custom-rule';
import { isWithin } from './scope-settings';
import { adaptCustomRule } from '../check/custom-rules';
import { Rule } from '../rules/rule';

/** Makes a user's rule run like a built-in one, over the objects of one scope. */
export function adaptRule(rule: IRule, scope: IConstruct): Rule {
  return adaptCustomRule(rule, `Added on ${scope.node.path || 'the app'}.`, (object) => isWithin(object, scope));
}
