import { Fields, fieldsOf, isFields, listOf, textOf } from '../model/manifest';
import { likelyMeant } from '../rules/wording';

const LIST_FIELDS: readonly string[] = ['apiVersion', 'kind', 'metadata'];

/** Why a document that was meant as an object or a List delivers nothing. */
export interface Omission {
  readonly message: string;
  readonly fix: string;
}

/** What a document without an `apiVersion` or a `kind` lacks. Undefined if it shows no sign of being a manifest. */
export function missingType(fields: Fields, missing: readonly string[]): Omission | undefined {
  const written = missing.map((field) => misspellingOf(fields, field, textOf));
  if (!written.every(Boolean) && !(isFields(fields.metadata) && (missing.length === 1 || written.some(Boolean)))) {
    return undefined;
  }
  const steps = missing.map((field, index) =>
    written[index] ? `write ${written[index]} as ${field}` : `add ${field}`,
  );
  return {
    message: `this object has no ${missing.join(' and no ')}, so kubectl refuses it`,
    fix: steps.join(', and '),
  };
}

/** What is wrong with a List that has its objects anywhere but in a list under `items`. */
export function missingItems(fields: Fields): Omission | undefined {
  if (!textOf(fields.kind)?.endsWith('List') || Array.isArray(fields.items)) {
    return undefined;
  }
  const written = misspellingOf(fields, 'items', Array.isArray);
  const hasContent = Object.keys(fields).some((field) => !LIST_FIELDS.includes(field) && fields[field] !== null);
  // A kind such as ManagedPrefixList is an object in its own right.
  if (!written && !(fields.kind === 'List' && hasContent)) {
    return undefined;
  }
  return {
    message: 'this List has no list under items, so none of its objects is applied',
    fix: written ? `write ${written} as items` : 'list its objects under items',
  };
}

/** What is wrong with a document that has objects under `items` and no name, but whose kind is not that of a List. */
export function missingListKind({ kind, metadata, items }: Fields): Omission | undefined {
  const hasObjects = listOf(items).some((item) => isFields(item) && item.apiVersion && item.kind);
  if (!hasObjects || textOf(fieldsOf(metadata).name)) {
    return undefined;
  }
  return {
    message: `the kind ${JSON.stringify(kind)} is not List, so the objects under its items are not judged`,
    fix: 'write kind: List',
  };
}

function misspellingOf(fields: Fields, meant: string, fits: (value: unknown) => unknown): string | undefined {
  return Object.keys(fields).find((field) => fits(fields[field]) && likelyMeant(field, [meant]));
}
