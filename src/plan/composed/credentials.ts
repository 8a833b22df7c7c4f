import { credentialsGivenTo, forReader } from '../../check/composed-text';
import { Pair } from '../../model/collections/pair';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { credentialsIn, hideIn } from '../../render/pipeline/credentials';
import { linesOf, Violation } from '../../rules/rule';
import type { FieldChange } from '../changes/field-changes';
import type { Pairing } from '../changes/pairing';

/**
 * Hides the changed values of a composed object that contain a credential of its composites or of an EnvironmentConfig.
 * A patch can copy one into a field that is otherwise safe to print, such as a tag.
 */
export function withoutCopiedCredentials(
  fields: FieldChange[],
  { before, after }: Pair<ModelObject>,
  models: Pair<Model>,
): FieldChange[] {
  if (!after.composed || !fields.length) {
    return fields;
  }
  const credentials = [
    ...[before, after].flatMap(credentialsGivenTo),
    ...[models.before, models.after].flatMap(credentialsOfEnvironment),
  ];
  const hasCredential = (value: unknown): boolean => typeof value === 'string' && hideIn(value, credentials) !== value;
  return fields.map((field) => {
    const isCopy = credentials.length > 0 && [field.before, field.after].flat().some(hasCredential);
    return isCopy ? { path: field.path, change: field.change, hidden: true } : field;
  });
}

/** A finding about an edit may quote the old value, while its objects are those of AFTER. */
export function withoutOldCredentials(violation: Violation, pairing: Pairing): Violation {
  const earlier = violation.objects.flatMap((object) => (object.composed && pairing.previous(object)) ?? []);
  if (!earlier.length) {
    return violation;
  }
  const hide = (text: string): string => forReader(text, [...violation.objects, ...earlier]);
  return { ...violation, message: hide(violation.message), fix: linesOf(violation.fix).map(hide) };
}

const byModel = new WeakMap<Model, string[]>();

function credentialsOfEnvironment(model: Model): string[] {
  if (!byModel.has(model)) {
    const configs = model.withRole('other').filter(({ kind }) => kind === 'EnvironmentConfig');
    byModel.set(model, credentialsIn(configs.map(({ manifest }) => manifest.data)));
  }
  return byModel.get(model)!;
}
