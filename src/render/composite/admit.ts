import { elementOf, fieldOf, mappingOf, Schema } from '../../catalog/schema';
import { FieldPath, isFields } from '../../model/manifest';

/**
 * A value as the API server stores it: without unknown fields and nulls, and with the schema's defaults.
 *
 * @param onPruned hears of each unknown field
 */
export function admit(
  value: unknown,
  schema: Schema,
  onPruned?: (path: FieldPath) => void,
  path: FieldPath = [],
): unknown {
  const below = (step: string | number): FieldPath => (onPruned ? [...path, step] : path);
  if (Array.isArray(value)) {
    return schema.items ? value.map((item, index) => admit(item, elementOf(schema), onPruned, below(index))) : value;
  }
  if (!isFields(value)) {
    return value;
  }

  const admitted = new Map<string, unknown>();
  const keepsUnknown = schema['x-kubernetes-preserve-unknown-fields'] === true || schema.additionalProperties === true;
  const isEmbedded = mappingOf(schema)['x-kubernetes-embedded-resource'] === true;
  for (const [name, child] of Object.entries(value)) {
    const childSchema = fieldOf(schema, name) ?? (isFields(schema.additionalProperties) && schema.additionalProperties);
    if (isEmbedded && ['apiVersion', 'kind', 'metadata'].includes(name)) {
      admitted.set(name, child);
    } else if (childSchema) {
      if (child !== null || mappingOf(childSchema).nullable === true) {
        admitted.set(name, admit(child, childSchema, onPruned, below(name)));
      }
    } else if (keepsUnknown) {
      admitted.set(name, child);
    } else {
      onPruned?.(below(name));
    }
  }
  for (const [name, childSchema] of Object.entries(mappingOf(schema.properties))) {
    const fallback = mappingOf(childSchema).default;
    if (fallback !== undefined && !admitted.has(name)) {
      admitted.set(name, admit(fallback, mappingOf(childSchema)));
    }
  }
  return Object.fromEntries(admitted);
}
