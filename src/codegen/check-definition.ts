import { BadDefinition, KindDefinition } from '../catalog/definitions';
import { fieldOf, isMapping, mappingOf, Schema } from '../catalog/schema';

/** Far deeper than any provider's schema, and well within the stack. */
const MAX_SCHEMA_DEPTH = 100;
const TYPES: ReadonlySet<unknown> = new Set([
  undefined,
  '',
  'array',
  'boolean',
  'integer',
  'number',
  'object',
  'string',
]);

/**
 * Refuses a definition whose schema is malformed, which would otherwise silently give a class without types. Returns
 * the definition with nothing of its status schemas but `atProvider`, since the rest is of no use to a class.
 *
 * @throws BadDefinition
 */
export function checkDefinition(definition: KindDefinition): KindDefinition {
  const versions = definition.versions.map((version) => {
    if (!version.schema) {
      if (definition.category === 'composite') {
        return version;
      }
      throw new BadDefinition(`version ${version.name} has no schema.openAPIV3Schema`);
    }
    if (!isMapping(version.schema.properties ?? {})) {
      throw malformed([version.name], 'properties that are not a mapping');
    }
    const properties = { ...mappingOf(version.schema.properties), status: {} };
    checkSchema({ ...version.schema, properties }, [version.name]);
    const atProvider = fieldOf(fieldOf(version.schema, 'status'), 'atProvider');
    const status = atProvider ? { properties: { atProvider } } : {};
    return { ...version, schema: { ...version.schema, properties: { ...properties, status } } };
  });
  return { ...definition, versions };
}

function checkSchema(value: unknown, path: string[]): void {
  if (path.length > MAX_SCHEMA_DEPTH) {
    throw new BadDefinition(`the schema of version ${path[0]} nests more than ${MAX_SCHEMA_DEPTH} deep`);
  }
  if (!isMapping(value)) {
    throw malformed(path, 'something that is not a schema');
  }
  const { type, properties, items, additionalProperties } = value as Schema;
  if (!TYPES.has(type)) {
    throw malformed(path, `the unknown type ${JSON.stringify(type)}`);
  }
  if (!isMapping(properties ?? {})) {
    throw malformed(path, 'properties that are not a mapping');
  }

  const visit = (step: string, child: unknown): void => {
    path.push(step);
    checkSchema(child ?? {}, path);
    path.pop();
  };
  if (items !== undefined) {
    visit('items', items);
  }
  if (isMapping(additionalProperties)) {
    visit('additionalProperties', additionalProperties);
  }
  for (const [name, field] of Object.entries(mappingOf(properties))) {
    visit(name, field);
  }
}

function malformed([version, ...fields]: readonly string[], what: string): BadDefinition {
  return new BadDefinition(`the schema of version ${version} has ${what} at ${fields.join('.') || 'its top'}`);
}
