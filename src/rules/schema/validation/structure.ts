import { SchemaNode } from './schema-node';
import { isFilledInLater, Problem, problemWith, repeatedEntry, typeOf } from './values';
import { memoizedWeakly } from '../../../catalog/memoized';
import { FieldPath, Fields, fieldsOf, hasPlaceholder, isFields, listOf, ownValue } from '../../../model/manifest';

// A CRD's schema is walked as it is, and not compiled by a JSON Schema library. The API server's dialect has its own
// meaning for null, defaults and unknown fields, and compiling the schemas of a dozen kinds costs more than a whole check.

/** One way in which a manifest departs from a schema. */
export type Departure = { readonly field: FieldPath } & (
  | { readonly type: 'unknown'; readonly known: readonly string[] }
  | { readonly type: 'missing' }
  /** An optional field that is written with no value. */
  | { readonly type: 'null' }
  | ({ readonly type: 'invalid' } & Problem)
);

/** A value whose schema has CEL rules. */
export interface RuleSite {
  readonly field: FieldPath;
  readonly schema: Fields;
  readonly value: unknown;
  /** The value at the same place in the earlier manifest, if one was given and the API server can pair the two. */
  readonly old?: unknown;
}

export interface Walk {
  readonly departures: readonly Departure[];
  readonly sites: readonly RuleSite[];
}

const TEXT = { type: 'string' };
const TEXT_MAP = { type: 'object', additionalProperties: TEXT };
const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };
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
function objectFields(name: Fields): Fields {
  const properties = {
    name,
    generateName: TEXT,
    namespace: TEXT,
    labels: TEXT_MAP,
    annotations: TEXT_MAP,
    finalizers: { type: 'array', items: TEXT },
    ...Object.fromEntries(SERVER_METADATA.map((field) => [field, OPEN])),
  };
  return { apiVersion: TEXT, kind: TEXT, metadata: { type: 'object', properties } };
}

const EMBEDDED_FIELDS = objectFields(TEXT);
/** A status is never applied, and SOPS removes its own field when it decrypts. */
const ROOT_FIELDS = { ...objectFields({ ...TEXT, format: 'k8s-long-name' }), status: OPEN, sops: OPEN };

const rootOf = memoizedWeakly((schema: object): SchemaNode => {
  const { required, properties } = fieldsOf(schema);
  return SchemaNode.of({
    ...schema,
    required: listOf(required).filter((field) => field !== 'status'),
    properties: { ...fieldsOf(properties), ...ROOT_FIELDS },
  });
});

/** An embedded resource has the fields of every object, too. */
const asEmbedded = memoizedWeakly(({ schema, required }: SchemaNode) =>
  SchemaNode.of({
    ...schema,
    required: [...new Set([...required, 'apiVersion', 'kind'])],
    properties: { ...fieldsOf(schema.properties), ...EMBEDDED_FIELDS },
  }),
);

/** Compares a manifest with the schema of its kind. With `old`, the sites also have the values that it replaces. */
export function walkManifest(kindSchema: object, manifest: Fields, old?: Fields): Walk {
  const walker = new Walker();
  walker.visit(rootOf(kindSchema), manifest, old);
  return walker;
}

/** Whether the CEL rules are worth running. One could come out false only because of a misspelt or mistyped field. */
export function isWellFormed({ departures }: Walk): boolean {
  return departures.every(({ type }) => type === 'null');
}

class Walker implements Walk {
  public readonly departures: Departure[] = [];
  public readonly sites: RuleSite[] = [];
  private readonly path: (string | number)[] = [];

  public visit(node: SchemaNode, value: unknown, old: unknown): void {
    const { schema, type } = node;
    const problem = node.asksOnlyType && type === typeOf(value) ? undefined : problemWith(schema, value);
    if (problem && !isFilledInLater(value)) {
      this.departures.push({ type: 'invalid', field: [...this.path], ...problem });
    }
    if (type === 'array' && Array.isArray(value)) {
      this.visitList(schema, value, old);
    } else if (type === 'object' && isFields(value)) {
      this.visitMapping(node.isEmbedded ? asEmbedded(node) : node, value, old);
    }
    if (node.hasRules && value !== null) {
      this.sites.push({ field: [...this.path], schema, value, old });
    }
  }

  private visitBelow(step: string | number, node: SchemaNode, value: unknown, old: unknown): void {
    this.path.push(step);
    this.visit(node, value, old ?? node.default);
    this.path.pop();
  }

  private visitNull(name: string, schema: Fields, isRequired: boolean): void {
    const field = [...this.path, name];
    const takesNull = !schema.type || schema.nullable || schema.default !== undefined || field.includes('metadata');
    // A required field that is null has been reported as missing already.
    if (!takesNull && !isRequired) {
      this.departures.push({ type: 'null', field });
    }
  }

  private visitList(schema: Fields, list: readonly unknown[], old: unknown): void {
    const keyOf = entryKeyOf(schema);
    const isPaired = keyOf && schema['x-kubernetes-list-type'] === 'map';
    const oldEntries = isPaired ? new Map(listOf(old).map((entry) => [keyOf(entry), entry])) : undefined;
    const seen = new Set<string>();
    list.forEach((entry, position) => {
      const key = keyOf?.(entry);
      if (key !== undefined && seen.has(key) && !isFilledInLater(key)) {
        this.departures.push({ type: 'invalid', field: [...this.path, position], ...repeatedEntry(schema) });
      }
      seen.add(key ?? '');
      this.visitBelow(position, SchemaNode.of(fieldsOf(schema.items)), entry, oldEntries?.get(key ?? ''));
    });
  }

  private visitMapping(node: SchemaNode, mapping: Fields, old: unknown): void {
    for (const name of node.required) {
      const value = ownValue(mapping, name);
      if (value === undefined || value === null) {
        this.visitUnset(name, fieldsOf(fieldsOf(node.schema.properties)[name]), value);
      }
    }
    for (const name in mapping) {
      const field = node.field(name);
      const value = mapping[name];
      if (!field) {
        this.visitUndeclared(name, node.schema);
      } else if (value === null) {
        this.visitNull(name, field.schema, node.required.includes(name));
      } else if (value !== undefined) {
        this.visitBelow(name, field, value, old === undefined ? old : ownValue(fieldsOf(old), name));
      }
    }
  }

  private visitUnset(name: string, schema: Fields, value: null | undefined): void {
    if (schema.default === undefined && !(value === null && schema.nullable)) {
      this.departures.push({ type: 'missing', field: [...this.path, name] });
    }
  }

  private visitUndeclared(name: string, parent: Fields): void {
    const declared = fieldsOf(parent.properties);
    const isOpen =
      (ownValue(declared, name) ?? parent.additionalProperties) || parent['x-kubernetes-preserve-unknown-fields'];
    if (!isOpen && !hasPlaceholder(name)) {
      this.departures.push({ type: 'unknown', field: [...this.path, name], known: Object.keys(declared) });
    }
  }
}

/** What tells the entries of a list apart, if its schema says that they must differ. */
function entryKeyOf(schema: Fields): ((entry: unknown) => string) | undefined {
  if (schema['x-kubernetes-list-type'] === 'set') {
    return (entry) => JSON.stringify(entry);
  }
  const keys = listOf(schema['x-kubernetes-list-map-keys']).map(String);
  const declared = fieldsOf(fieldsOf(schema.items).properties);
  return keys.length
    ? (entry) => JSON.stringify(keys.map((key) => fieldsOf(entry)[key] ?? fieldsOf(declared[key]).default))
    : undefined;
}
