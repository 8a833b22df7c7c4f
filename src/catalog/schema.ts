/**
 * The parts of a CRD's OpenAPI schema that we read. The values are not validated, so read them through the helpers
 * below.
 */
export interface Schema {
  readonly 'type'?: unknown;
  readonly 'description'?: unknown;
  readonly 'default'?: unknown;
  readonly 'enum'?: unknown;
  readonly 'required'?: unknown;
  readonly 'properties'?: unknown;
  readonly 'items'?: unknown;
  readonly 'additionalProperties'?: unknown;
  readonly 'x-kubernetes-validations'?: unknown;
  readonly 'x-kubernetes-int-or-string'?: unknown;
  readonly 'x-kubernetes-preserve-unknown-fields'?: unknown;
}

const NO_PROPERTIES: Readonly<Record<string, unknown>> = Object.freeze({});

/** Whether the value is a mapping. */
export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value if it is a mapping, else an empty one. */
export function mappingOf(value: unknown): Readonly<Record<string, unknown>> {
  return isMapping(value) ? value : NO_PROPERTIES;
}

/** The value if it is a list, else an empty one. */
export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The names of an object schema's fields. */
export function fieldNamesOf(schema: Schema | undefined): string[] {
  return Object.keys(mappingOf(schema?.properties));
}

/** The schema of one field. */
export function fieldOf(schema: Schema | undefined, name: string): Schema | undefined {
  const properties = mappingOf(schema?.properties);
  return Object.hasOwn(properties, name) ? mappingOf(properties[name]) : undefined;
}

/** The schema of a list's items, or the schema itself when it is no list. */
export function elementOf(schema: Schema): Schema {
  return isMapping(schema.items) ? schema.items : schema;
}

/** A schema's description, or the empty string. */
export function descriptionOf(schema: Schema | undefined): string {
  return typeof schema?.description === 'string' ? schema.description : '';
}
