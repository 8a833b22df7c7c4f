import { accountOf, isGlobal } from './external-identity';
import { Managed } from '../views/managed';
import { Model } from '../model';
import { givenAt, referencesAt } from '../parameters/parameter-paths';
import { parameterText, unresolvedText } from '../parameters/parameter-text';
import { providerOf, typeOf } from '../../catalog/groups';
import { loreOf } from '../../catalog/lore/kind-lore';

/** The fields that a provider's config or its defaults can supply. */
const AMBIENT_FIELDS: readonly string[] = ['region', 'project'];

/**
 * One text that is equal for two resources if their parameters alone make them one external resource, as a DNS record's
 * zone, name and type do. Undefined if the kind has no such key, or the manifest does not show all of it.
 */
export function parameterKeyOf(model: Model, resource: Managed): string | undefined {
  const { identity: { key, needs = [] } = {}, ignoresCase } = loreOf(resource.object);
  if (
    !key ||
    needs.some((field) => !isGiven(resource, field) && field !== providerOf(resource.object.group)?.accountParameter)
  ) {
    return undefined;
  }
  const values = comparedValues(model, resource, key);
  if (!values || needs.some((field) => values[key.indexOf(field)] === undefined)) {
    return undefined;
  }
  const telling = values.filter((_, position) => !AMBIENT_FIELDS.includes(key[position]));
  if (telling.length && telling.every((value) => value === undefined)) {
    return undefined;
  }
  const text = JSON.stringify([typeOf(resource.object), placeOf(resource, key, values), values]);
  return ignoresCase ? text.toLowerCase() : text;
}

function isGiven({ object, references }: Managed, field: string): boolean {
  return givenAt(object, field).length > 0 || referencesAt(references, field).length > 0;
}

/** The texts of some parameters, undefined where one is unset. No list at all if a selector hides one of them. */
export function comparedValues(
  model: Model,
  resource: Managed,
  fields: readonly string[],
): (string | undefined)[] | undefined {
  const values = fields.map((field) => parameterText(model, resource, field, fields));
  if (fields.some((field, position) => values[position] === undefined && unresolvedText(resource, field))) {
    return undefined;
  }
  // A resource that does not name its own account, such as a project, is in that of its config.
  const own = fields.indexOf(providerOf(resource.object.group)?.accountParameter ?? '');
  if (own >= 0) {
    values[own] ??= /^account (.*)/.exec(accountOf(resource.config))?.[1];
  }
  return values;
}

/** The account in which the values of these fields are compared, or `any` if they say that themselves. */
export function placeOf(resource: Managed, fields: readonly string[], values: readonly (string | undefined)[]): string {
  const own = fields.indexOf(providerOf(resource.object.group)?.accountParameter ?? '');
  return isGlobal(resource) || values[own] !== undefined ? 'any' : accountOf(resource.config);
}
