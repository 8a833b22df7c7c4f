import { elementOf, fieldOf, isMapping, Schema } from '../catalog/schema';
import { stored, withLongIntegers } from '../model/long-integers';
import { FieldPath, Fields, isFields } from '../model/manifest';
import { isBlank } from '../model/parameters/parameter-paths';
import { mapLeaves } from '../render/pipeline/values';

/** A value in the shape of another schema, and the parts that have no place there. */
export interface Reshaped {
  readonly value: unknown;
  /** The fields that the schema lacks, each with the block that had it. */
  readonly dropped: readonly { readonly path: FieldPath; readonly block: Fields }[];
  /** The lists of several items where the schema takes one. */
  readonly overfull: readonly FieldPath[];
}

/** A copy to edit before it is reshaped. It shares no part, as YAML aliases do, and has its long integers as bigints. */
export function editableCopyOf(fields: Fields): Record<string, unknown> {
  return mapLeaves(withLongIntegers(fields, BigInt), (leaf) => leaf) as Record<string, unknown>;
}

/**
 * Gives a value the shape that a schema asks for, at every depth. Older API versions write a single block as a list of
 * one item, and some numbers and booleans as text.
 */
export function reshape(root: unknown, rootSchema: Schema, rootPath: FieldPath): Reshaped {
  const dropped: { path: FieldPath; block: Fields }[] = [];
  const overfull: FieldPath[] = [];

  const convert = (value: unknown, schema: Schema, path: FieldPath): unknown => {
    if (value === null || value === undefined || schema.type === undefined) {
      return value;
    }
    if (schema.type === 'array') {
      return Array.isArray(value)
        ? value.map((item, position) => convert(item, elementOf(schema), [...path, position]))
        : [convert(value, elementOf(schema), path)];
    }
    if (Array.isArray(value)) {
      if (value.length > 1) {
        overfull.push(path);
      }
      return convert(value[0], schema, [...path, 0]);
    }
    return isFields(value) ? convertFields(value, schema, path) : asScalar(value, schema.type);
  };

  const convertFields = (block: Fields, schema: Schema, path: FieldPath): Fields => {
    const others = isMapping(schema.additionalProperties) ? schema.additionalProperties : undefined;
    const isOpen = !schema.properties || schema['x-kubernetes-preserve-unknown-fields'] === true;
    const entries = Object.entries(block).map(([field, child]) => {
      const childSchema = fieldOf(schema, field) ?? others ?? (isOpen ? {} : undefined);
      if (!childSchema && !isBlank(child)) {
        dropped.push({ path: [...path, field], block });
      }
      return [field, childSchema && convert(child, childSchema, [...path, field])];
    });
    return Object.fromEntries(entries.filter(([, child]) => child !== undefined));
  };

  return { value: withStoredIntegers(convert(root, rootSchema, rootPath)), dropped, overfull };
}

/** Puts a bigint back into the form in which manifests keep a long integer. */
function withStoredIntegers(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) {
    return value;
  }
  const holder = value as Record<string, unknown>;
  for (const [key, child] of Object.entries(holder)) {
    if (typeof child === 'bigint') {
      holder[key] = stored(holder, key, child);
    } else {
      withStoredIntegers(child);
    }
  }
  return holder;
}

/** A value that cannot be converted without loss stays as it is, and validation reports it. */
function asScalar(value: unknown, type: unknown): unknown {
  if (typeof value !== 'string') {
    return type === 'string' ? String(value) : value;
  }
  if (type === 'boolean' && ['true', 'false'].includes(value)) {
    return value === 'true';
  }
  const isNumber = (type === 'number' || type === 'integer') && String(Number(value)) === value;
  return isNumber && Number.isFinite(Number(value)) ? Number(value) : value;
}
