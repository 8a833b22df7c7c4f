import { compareTexts } from './changes/pairing';
import { withoutExample } from '../check/finding-identity';
import { findViolations, RuleViolation } from '../check/violations';
import { isSample } from '../model/composed';
import { Model } from '../model/model';
import { ModelObject, Role } from '../model/model-object';
import { folderOf } from '../model/sources/folders';
import { RULE_FAILED } from '../rules/meta';
import { Rule, SEVERITIES } from '../rules/rule';

/** A fault in an object with one of these roles stays the same fault when more resources start to depend on it. */
const SHARED_ROLES: readonly Role[] = ['namespace', 'secret', 'provider', 'config'];

/** Runs the rules of `check` on AFTER, and tells the faults that the change brings from those that BEFORE had. */
export function splitFaults(
  before: Model,
  after: Model,
  rules: readonly Rule[],
): { fresh: RuleViolation[]; old: RuleViolation[] } {
  const found = findViolations(inFixedOrder(after), rules);
  const broken = new Set(found.map(({ rule }) => rule));
  const worst = new Map<string, number>();
  const inGroups = new Set<string>();
  for (const fault of findViolations(
    inFixedOrder(before),
    rules.filter((rule) => broken.has(rule)),
  )) {
    for (const mark of marksOf(fault)) {
      worst.set(mark, Math.min(rankOf(fault), worst.get(mark) ?? Infinity));
      if (fault.violation.objects.length > 1) {
        inGroups.add(mark);
      }
    }
  }
  const fresh: RuleViolation[] = [];
  const old: RuleViolation[] = [];
  for (const fault of found) {
    // If a fault of several objects now involves only one, its message changes, but it is still the old fault.
    const marks = marksOf(fault);
    const telling = inGroups.has(marks[0]) ? marks.slice(0, fault.violation.objects.length) : marks;
    const isOld = fault.rule !== RULE_FAILED && telling.every((mark) => (worst.get(mark) ?? Infinity) <= rankOf(fault));
    (isOld ? old : fresh).push(fault);
  }
  return { fresh, old };
}

/** Of several objects with one identity the rules judge the first, so the order of the files must not pick it. */
function inFixedOrder(model: Model): Model {
  if (!model.index.repeats.size) {
    return model;
  }
  const keyed = [...model.objects, ...[...model.index.repeats.values()].flat()].map((object) => ({
    object,
    order: `${folderOf(object)}\0${object.key}`,
  }));
  keyed.sort(
    (left, right) =>
      compareTexts(left.order, right.order) ||
      compareTexts(JSON.stringify(left.object.manifest), JSON.stringify(right.object.manifest)),
  );
  return new Model(
    keyed.map(({ object }) => object),
    model.options,
  );
}

function rankOf({ rule, violation }: RuleViolation): number {
  return SEVERITIES.indexOf(violation.severity ?? rule.severity);
}

/** Any sample may be the first to show a fault of its Composition. */
function identityOf(object: ModelObject): string {
  return isSample(object) ? `${object.composed?.composition?.key} ${object.composed?.pattern}` : object.key;
}

/**
 * The keys that identify a fault in both revisions. They leave out lines, list positions, versions and the order of the
 * input, which may all change while the fault stays.
 */
function marksOf({ rule, violation: { objects, field, message, cause = '' } }: RuleViolation): string[] {
  const place = `${rule.id} ${field?.filter((step) => typeof step === 'string').join('.')} ${cause}`;
  const [first] = objects;
  if (!first) {
    return [`${place} ${message}`];
  }
  const marks = (SHARED_ROLES.includes(first.role) ? [first] : objects).map(
    (object) => `${place} ${identityOf(object)}`,
  );
  // One object can break one rule in several ways, which only the message tells apart.
  const wording =
    `${marks[0]} ` +
    `${withoutExample(message).replace(/\$\(unknown[^)]*\)| \((for example )?when .*|\[\d+\]|\bv\d+((alpha|beta)\d+)?\b/g, '')}`;
  return objects.length === 1 ? [...marks, wording] : marks;
}
