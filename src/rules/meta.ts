import { RuleInfo } from './rule';

export const RULE_FAILED: RuleInfo = {
  id: 'rule-failed',
  severity: 'error',
  summary: 'A rule threw an error, so what it looks for was not checked.',
};

export const UNUSED_ACKNOWLEDGEMENT: RuleInfo = {
  id: 'unused-acknowledgement',
  severity: 'warning',
  summary: 'An acknowledgement matches no finding, and would hide the next one.',
};

/** Findings about the run itself rather than about a manifest. */
export const META_RULES: readonly RuleInfo[] = [RULE_FAILED, UNUSED_ACKNOWLEDGEMENT];
