import { RuleInfo } from './rule';

export const RULE_FAILED: RuleInfo = {
  id: 'rule-failed',
  severity: 'error',
  summary: 'A rule threw an error, so what it looks for was not checked.',
};

export const UNUSED_ACKNOWLEDGEMENT: RuleInfo = {
  id: 'unused-acknowledgement',
  severity: 'warning',
  summary: 'An acknowledgement matches no finding, and would hide a future one.',
};

export const UNSEEN_INPUT: RuleInfo = {
  id: 'unseen-input',
  severity: 'error',
  summary: 'A part of the input could not be read or built, so what it delivers was not checked.',
};

export const UNSEEN_CHANGE: RuleInfo = {
  id: 'unseen-change',
  severity: 'error',
  summary: 'Something that `plan` cannot read has changed, so the plan may be missing a removal.',
};

export const NOTHING_JUDGED: RuleInfo = {
  id: 'nothing-judged',
  severity: 'warning',
  summary: 'Nothing that the repository delivers could be judged, so a clean result says nothing.',
};

/** Findings about the run itself rather than about a manifest. */
export const META_RULES: readonly RuleInfo[] = [
  RULE_FAILED,
  UNUSED_ACKNOWLEDGEMENT,
  UNSEEN_INPUT,
  UNSEEN_CHANGE,
  NOTHING_JUDGED,
];
