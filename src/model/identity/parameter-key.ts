import { accountOf, isGlobal } from './external-identity';
import { providerOf, typeOf } from '../../catalog/groups';
import { loreOf } from '../../catalog/lore/kind-lore';
import { Model } from '../model';
import { givenAt, referencesAt } from '../parameters/parameter-paths';
import { parameterText, unresolvedText } from '../parameters/parameter-text';
import { Managed } from '../views/managed';

/** The fields that a provider's config or its defaults can supply. */
const AMBIENT_FIELDS: readonly string[] = ['region', 'project'];

/**
 * One text that is equal for two resources if their parameters alone make them one external resource, as a DNS record's
 * zone, name and type do. Undefined if the kind has no such key, or the manifest does not show all of it.
 */
export function parameterKeyOf(model: Model, resource: Managed): string | undefined {
  const { identity: { key, needs = [] } = {}, ignoresCase, replaceOnly } = loreOf(resource.object);
  const accountParameter = providerOf(resource.object.group)?.accountParameter;
  if (!key || needs.some((field) => field !== accountParameter && !isGiven(resource, field))) {
    return undefined;
  }
  const values = comparedValues(model, resource, key);
  // An empty DNS name is not missing: it stands for the zone's own name.
  const isMissing = (field: string): boolean =>
    values?.[key.indexOf(field)] === undefined && replaceOnly?.[field] !== 'dnsName';
  if (!values || needs.some(isMissing)) {
    return undefined;
  }
  const distinctive = values.filter((_, position) => !AMBIENT_FIELDS.includes(key[position]));
  if (distinctive.length && distinctive.every((value) => value === undefined)) {
    return undefined;
  }
  // A flag that is left out is false.
  const compared = values.includes('false') ? values.map((value) => (value === 'false' ? undefined : value)) : values;
  const text = JSON.stringify([typeOf(resource.object), placeOf(resource, key, values), compared]);
  return ignoresCase ? text.toLowerCase() : text;
}

function isGiven({ object, references }: Managed, field: string): boolean {
  return givenAt(object, field).length > 0 || referencesAt(references, field).length > 0;
}

/**
 * The values of these parameters as texts, with undefined for each that is not set. The whole result is undefined if one
 * comes from a selector whose target is not known.
 */
export function comparedValues(
  model: Model,
  resource: Managed,
  fields: readonly string[],
): (string | undefined)[] | undefined {
  const values = fields.map((field) => parameterText(model, resource, field, fields));
  if (fields.some((field, position) => values[position] === undefined && unresolvedText(resource, field))) {
    return undefined;
  }
  // A resource that does not set its own account, such as a GCP project, uses the one in its provider config.
  const own = fields.indexOf(providerOf(resource.object.group)?.accountParameter ?? '');
  if (own >= 0) {
    values[own] ??= /^account (.*)/.exec(accountOf(resource.config))?.[1];
  }
  return values;
}

/** The account that the resource is in. It is `any` if names are global, or if the account is one of the values. */
export function placeOf(resource: Managed, fields: readonly string[], values: readonly (string | undefined)[]): string {
  const own = fields.indexOf(providerOf(resource.object.group)?.accountParameter ?? '');
  return isGlobal(resource) || values[own] !== undefined ? 'any' : accountOf(resource.config);
}
