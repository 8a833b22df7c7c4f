import { speakersFor } from './composed-faults';
import { withComposed } from '../render';
import { CheckResult, CheckSettings, settle, unusedAcknowledgement } from './settle';
import { findViolations, RuleViolation } from './violations';
import { ACKNOWLEDGE_ANNOTATION_PREFIX } from '../model/keys';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { RULES } from '../rules';
import { Rule } from '../rules/rule';

/**
 * Checks a set of manifests. `plan` and synth call the two halves, `findViolations` and `settle`, themselves, so that
 * they can add violations in between.
 */
export function runChecks(model: Model, settings: CheckSettings = {}, rules: readonly Rule[] = RULES): CheckResult {
  return checkClusters([withComposed(model)], settings, [], rules);
}

/** Judges each cluster on its own. An acknowledgement is in use if any of them needs it. */
export function checkClusters(
  models: readonly Model[],
  settings: CheckSettings,
  aboutInput: readonly RuleViolation[],
  rules: readonly Rule[] = RULES,
): CheckResult {
  const violations = models.flatMap((model) => findViolations(model, rules));
  const unused = models.flatMap((model) => unusedAnnotations(model, rules, violations));
  return settle([...violations, ...unused, ...aboutInput], settings);
}

/**
 * Reports each acknowledgement annotation on an object that no violation of its rule names. Annotations for rules that
 * did not run are ignored.
 */
export function unusedAnnotations(
  model: Model,
  rules: readonly Rule[],
  violations: readonly RuleViolation[],
): RuleViolation[] {
  const written: [ModelObject, string][] = [];
  for (const object of model.objects) {
    for (const key in object.annotations) {
      if (key.startsWith(ACKNOWLEDGE_ANNOTATION_PREFIX)) {
        written.push([object, key.slice(ACKNOWLEDGE_ANNOTATION_PREFIX.length)]);
      }
    }
  }
  if (!written.length) {
    return [];
  }
  const used = new Set(
    violations.flatMap(({ rule, violation }) =>
      violation.objects.flatMap(speakersFor).map(({ key }) => `${rule.id} ${key}`),
    ),
  );
  return written
    .filter(([object, id]) => rules.some((rule) => rule.id === id) && !used.has(`${id} ${object.key}`))
    .map(([object, id]) =>
      unusedAcknowledgement(id, object.annotation(ACKNOWLEDGE_ANNOTATION_PREFIX + id) ?? '', `on ${object}`, [object]),
    );
}
