import { RULES } from '.';
import { fixInCode } from './fixes-in-code';
import { Rule } from './rule';
import { namespaceDeadlock, namespaceDeadlockAtSynth } from './teardown/namespace-deadlock';

/** The rules as `cdk8s synth` runs them, through our constructs or through the plugin. */
export const SYNTH_RULES: readonly Rule[] = RULES.map((rule) =>
  withFixesInCode(rule === namespaceDeadlock ? namespaceDeadlockAtSynth : rule),
);

function withFixesInCode(rule: Rule): Rule {
  return {
    ...rule,
    *check(model) {
      for (const violation of rule.check(model)) {
        yield { ...violation, fix: fixInCode(violation) };
      }
    },
  };
}

/** The rules that can fail a synth where `check` only warns, because an app can fix them in one line. */
export const STRICTER_AT_SYNTH: readonly string[] = [namespaceDeadlock.id, 'must-create-unenforced'];
