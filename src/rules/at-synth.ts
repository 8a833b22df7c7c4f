import { RULES } from '.';
import { Rule } from './rule';
import { namespaceDeadlock, namespaceDeadlockAtSynth } from './teardown/namespace-deadlock';

/** The rules as `cdk8s synth` runs them, through our constructs or through the plugin. */
export const SYNTH_RULES: readonly Rule[] = RULES.map((rule) =>
  rule === namespaceDeadlock ? namespaceDeadlockAtSynth : rule,
);
