import { Fields, fieldsOf, isFields, listOf } from '../../model/manifest';

const TYPES: readonly unknown[] = ['object', 'array', 'string', 'integer', 'number', 'boolean'];
const BOUNDS = [
  'minimum',
  'maximum',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'minProperties',
  'maxProperties',
];

const TEXT = { type: 'string' };
const TEXT_MAP = { type: 'object', additionalProperties: TEXT };
const SERVER_METADATA = [
  'uid',
  'resourceVersion',
  'generation',
  'selfLink',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'managedFields',
  'ownerReferences',
];

/** What the API server accepts on every object, whatever its CRD says. */
const OBJECT_FIELDS = {
  apiVersion: TEXT,
  kind: TEXT,
  metadata: {
    type: 'object',
    properties: {
      name: TEXT,
      generateName: TEXT,
      namespace: TEXT,
      labels: TEXT_MAP,
      annotations: TEXT_MAP,
      finalizers: { type: 'array', items: TEXT },
      ...Object.fromEntries(SERVER_METADATA.map((field) => [field, {}])),
    },
  },
};

/** The schema of a whole object. A status is never applied, and SOPS removes its own field when it decrypts. */
export function objectSchema(schema: Fields): Fields {
  return {
    ...schema,
    required: listOf(schema.required).filter((field) => field !== 'status'),
    properties: { ...fieldsOf(schema.properties), ...OBJECT_FIELDS, status: {}, sops: {} },
  };
}

/**
 * A CRD's schema as the JSON Schema that accepts what the API server would. Only the fields that `values` use are
 * spelled out, since a provider's schemas are huge and compiling is the main cost.
 *
 * Patterns and formats are left out: Go's expressions differ from JavaScript's, and may take exponential time here.
 */
export function toJsonSchema(schema: Fields, values: readonly unknown[]): Fields {
  const type = schema['x-kubernetes-int-or-string']
    ? ['integer', 'string']
    : TYPES.includes(schema.type)
      ? schema.type
      : undefined;
  const allowed = listOf(schema.enum);
  const takesNull = schema.nullable === true || schema.default !== undefined;
  const bounds = BOUNDS.filter((bound) => typeof schema[bound] === 'number').map((bound) => {
    const exclusive = `exclusive${bound[0].toUpperCase()}${bound.slice(1)}`;
    return [schema[exclusive] === true ? exclusive : bound, schema[bound]];
  });
  return {
    ...(type !== undefined && { type, nullable: takesNull }),
    ...(allowed.length > 0 && { enum: takesNull ? [...allowed, null] : allowed }),
    ...Object.fromEntries(bounds),
    ...(type === 'array' && isFields(schema.items) && { items: toJsonSchema(schema.items, values.flatMap(listOf)) }),
    ...(type === 'object' && objectKeywords(schema, values.filter(isFields))),
  };
}

function objectKeywords(schema: Fields, values: readonly Fields[]): Fields {
  const embedded = schema['x-kubernetes-embedded-resource'] === true;
  const declared: Fields = { ...fieldsOf(schema.properties), ...(embedded && OBJECT_FIELDS) };
  const properties = Object.fromEntries(
    Object.entries(declared).map(([name, field]) => {
      const used = values.filter((value) => Object.hasOwn(value, name)).map((value) => value[name]);
      return [name, used.length ? toJsonSchema(fieldsOf(field), used) : true];
    }),
  );
  const required = [...listOf(schema.required), ...(embedded ? ['apiVersion', 'kind'] : [])].filter(
    (name) => typeof name === 'string' && fieldsOf(declared[name]).default === undefined,
  );
  const additionalProperties = isFields(schema.additionalProperties)
    ? toJsonSchema(schema.additionalProperties, values.flatMap(Object.values))
    : Boolean(schema.additionalProperties || schema['x-kubernetes-preserve-unknown-fields']);
  return { properties, required: [...new Set(required)], additionalProperties };
}
