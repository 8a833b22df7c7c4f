import { ModelObject } from '../model-object';
import { Engine } from './engine';

export const CHANGE_GROUP = 'kapp.k14s.io/change-group';
export const CHANGE_RULE = 'kapp.k14s.io/change-rule';
export const DELETE_STRATEGY = 'kapp.k14s.io/delete-strategy';

/** The values under a key and under its `.suffix` forms. */
function valuesOf(object: ModelObject, key: string): string[] {
  return Object.keys(object.annotations)
    .filter((written) => written === key || written.startsWith(`${key}.`))
    .map((written) => object.annotation(written) ?? '');
}

function hasRule(object: ModelObject, verb: string, other: ModelObject): boolean {
  if (!object.hasAnnotations || !other.hasAnnotations) {
    return false;
  }
  const rules = valuesOf(object, CHANGE_RULE);
  return rules.length > 0 && valuesOf(other, CHANGE_GROUP).some((group) => rules.includes(`${verb} ${group}`));
}

/** Whether the rules make kapp apply `first` before `then`. */
export function createsBefore(first: ModelObject, then: ModelObject): boolean {
  return hasRule(first, 'upsert before upserting', then) || hasRule(then, 'upsert after upserting', first);
}

export const kapp: Engine = {
  name: 'kapp',
  keeps: (object) => object.annotation(DELETE_STRATEGY) === 'orphan',
  orders: (first, then) =>
    first.annotation('kapp.k14s.io/disable-wait') === undefined &&
    (hasRule(first, 'delete before deleting', then) || hasRule(then, 'delete after deleting', first)),
};
