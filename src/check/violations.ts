import { allowForUnknowns } from './composed-faults';
import { allowForRivalDefinitions } from './rival-definitions';
import { faultsOfSamples } from './sample-faults';
import { Model } from '../model/model';
import { environmentsOf } from '../model/sources/environments';
import { folderOf } from '../model/sources/folders';
import { RULE_FAILED } from '../rules/meta';
import { Rule, RuleInfo, Violation } from '../rules/rule';

/** A violation with the rule that found it, before severities and acknowledgements apply. */
export interface RuleViolation {
  readonly rule: RuleInfo;
  readonly violation: Violation;
}

/** Runs the rules over a model, over its sample composites, and over the copies of its objects in other folders. */
export function findViolations(model: Model, rules: readonly Rule[]): RuleViolation[] {
  const { samples } = model;
  const found = runRules(model, rules).concat(samples ? faultsOfSamples(samples, runRules(samples, rules)) : []);
  const repeats = [...model.index.repeats].flatMap(([first, later]) =>
    later.filter((object) => folderOf(object) !== folderOf(first)),
  );
  if (!repeats.length) {
    return allowForRivalDefinitions(model, found);
  }

  const manifests = new Set(repeats.map(({ manifest }) => manifest));
  for (const { after, copies } of environmentsOf({ before: new Model([], model.options), after: model })) {
    const hasRepeats = after.objects.some(
      ({ manifest, origin }) => manifests.has(manifest) && (copies?.has(origin) ?? true),
    );
    for (const entry of hasRepeats ? runRules(after, rules) : []) {
      // What one folder lacks may be in another, so notes about missing objects would be misleading.
      const telling = (entry.violation.severity ?? entry.rule.severity) !== 'note';
      if (telling && entry.violation.objects.some(({ manifest }) => manifests.has(manifest))) {
        found.push(entry);
      }
    }
  }
  return allowForRivalDefinitions(model, found);
}

/** The object to edit comes first, and that is never one which only the cluster has. */
export function withInputFirst(violation: Violation): Violation {
  const { objects } = violation;
  const own = objects.find((object) => object.declared)?.isOutsider
    ? objects.find(({ declared, isOutsider }) => declared && !isOutsider)
    : undefined;
  return own
    ? { ...violation, objects: [own, ...objects.filter((each) => each !== own)], field: undefined }
    : violation;
}

/** What sets the input apart from a snapshot's objects. Most runs have no snapshot, and do not load it. */
function loadOutsiders(): typeof import('./outsiders') {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require('./outsiders') as typeof import('./outsiders');
}

function runRules(model: Model, rules: readonly Rule[]): RuleViolation[] {
  const found: RuleViolation[] = [];
  for (const rule of rules) {
    try {
      for (const violation of model.live ? loadOutsiders().checkInput(rule, model) : rule.check(model)) {
        found.push(...allowForUnknowns({ rule, violation }));
      }
    } catch (error) {
      found.push({
        rule: RULE_FAILED,
        violation: {
          objects: [],
          outcome: 'unprotected',
          message:
            `rule ${rule.id} failed, so what it looks for was not checked: ` +
            `${error instanceof Error ? error.message : error}`,
          fix: 'if the rule is yours, correct it; if not, report this with the manifests that cause it',
        },
      });
    }
  }
  return found;
}
