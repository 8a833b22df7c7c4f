import { scalarText } from '../manifest';
import { Model } from '../model';
import { ModelObject } from '../model-object';
import { givenAt, isBlank, referencesAt } from './parameter-paths';
import { resolvedTargets } from './parameters';
import { canonicalText } from './spelling';
import { PLACE_PARAMETERS } from '../../catalog/lore/conventions';
import { loreOf } from '../../catalog/lore/kind-lore';
import { Managed } from '../views/managed';

/**
 * The values of a parameter as texts that are equal if the values are. A reference gives its target's external name,
 * or else stands for the target. Empty if it is not set, or if only the cluster knows what its selector picks.
 *
 * @param alongside the other fields that are compared, which need not be repeated to tell two targets apart.
 */
export function parameterTexts(model: Model, resource: Managed, field: string, alongside: readonly string[]): string[] {
  const given = givenAt(resource.object, field);
  // `flatMap` is slow, and there is seldom a list.
  const written = given.some(({ value }) => Array.isArray(value))
    ? given.flatMap(({ value }) => value)
    : given.map(({ value }) => value);
  const values = written.filter((value) => !isBlank(value));
  if (values.length) {
    const refusal = loreOf(resource.object).replaceOnly?.[field];
    return values.map((value) =>
      typeof value === 'object' ? JSON.stringify(value) : canonicalText(String(value), refusal),
    );
  }
  const texts: string[] = [];
  for (const reference of referencesAt(resource.references, field)) {
    resolvedTargets(reference).forEach((target) => texts.push(targetText(model, target, alongside)));
  }
  return texts;
}

/** The same as one text. */
export function parameterText(
  model: Model,
  resource: Managed,
  field: string,
  alongside: readonly string[],
): string | undefined {
  const texts = parameterTexts(model, resource, field, alongside);
  return texts.length > 1 ? texts.sort().join(', ') : texts[0];
}

/** Stands for a reference or a selector whose target is not known. Undefined if the field has neither. */
export function unresolvedText({ references }: Managed, field: string): string | undefined {
  const [reference] = referencesAt(references, field);
  return reference && JSON.stringify([reference.namespace, reference.body.name ?? reference.body.matchLabels]);
}

function targetText(model: Model, target: ModelObject, alongside: readonly string[]): string {
  const parent = model.managed(target);
  const address = loreOf(target).identity?.withName ?? target.facts?.identifierFields ?? [];
  // Two parents of one name may have different parents of their own, which only their keys tell apart.
  if (parent?.externalName === undefined || !address.every((field) => PLACE_PARAMETERS.includes(field))) {
    return target.key;
  }
  const places = address
    .filter((field) => !alongside.includes(field))
    .flatMap((field) => {
      const [written] = givenAt(target, field);
      return scalarText(written?.value) ?? unresolvedText(parent, field) ?? [];
    });
  return [...places, parent.externalName].join('/');
}
