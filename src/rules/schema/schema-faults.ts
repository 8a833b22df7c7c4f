import type { Ajv, ErrorObject } from 'ajv';
import { objectSchema, toJsonSchema } from './json-schema';
import { createAjv, pathOfPointer } from './validator';
import { FieldPath, Fields, fieldsOf, hasPlaceholder, listOf, valueAt } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { groupBy } from '../../model/multimap';

interface FaultAt {
  readonly object: ModelObject;
  readonly field: FieldPath;
}

/** One way in which an object departs from its kind's schema. */
export type SchemaFault = FaultAt &
  (
    | { readonly type: 'unknown'; readonly known: readonly string[] }
    | { readonly type: 'missing' }
    | { readonly type: 'invalid'; readonly error: ErrorObject }
  );

/** Fields of a managed resource's spec that have rules of their own, which need no CRD and give better advice. */
const JUDGED_ELSEWHERE: readonly unknown[] = ['managementPolicies', 'deletionPolicy', 'providerConfigRef'];

const faultsByModel = new WeakMap<Model, SchemaFault[]>();

/** The faults of one type. The objects are validated once, however many rules ask. */
export function schemaFaults<T extends SchemaFault['type']>(
  model: Model,
  type: T,
): Extract<SchemaFault, { type: T }>[] {
  if (!faultsByModel.has(model)) {
    faultsByModel.set(model, [...validate(model)]);
  }
  return faultsByModel.get(model)!.filter((fault): fault is Extract<SchemaFault, { type: T }> => fault.type === type);
}

function* validate(model: Model): Iterable<SchemaFault> {
  let ajv: Ajv | undefined;
  for (const [schema, objects] of groupBy(model.objects, ({ group, kind, version }) =>
    model.catalog.schemaOf(group, kind, version),
  )) {
    ajv ??= createAjv();
    const jsonSchema = toJsonSchema(
      objectSchema(schema as Fields),
      objects.map(({ manifest }) => manifest),
    );
    const accepts = ajv.compile(jsonSchema);
    for (const object of objects) {
      if (accepts(object.manifest)) {
        continue;
      }
      const reported = new Set<string>();
      for (const error of accepts.errors!) {
        const fault = faultOf(object, error, jsonSchema);
        // A value of the wrong type is outside the enum too.
        if (!fault || isJudgedElsewhere(fault) || reported.has(JSON.stringify(fault.field))) {
          continue;
        }
        reported.add(JSON.stringify(fault.field));
        yield fault;
      }
    }
  }
}

function faultOf(object: ModelObject, error: ErrorObject, jsonSchema: Fields): SchemaFault | undefined {
  const field = pathOfPointer(object.manifest, error.instancePath);
  if (error.keyword === 'additionalProperties') {
    const name: string = error.params.additionalProperty;
    const known = Object.keys(error.parentSchema!.properties);
    return hasPlaceholder(name) ? undefined : { type: 'unknown', object, field: [...field, name], known };
  }
  if (error.keyword === 'required') {
    return { type: 'missing', object, field: [...field, error.params.missingProperty] };
  }
  // The API server drops a null field, though not a null item of a list.
  if (error.data === null && typeof field.at(-1) === 'string') {
    return isRequired(jsonSchema, field) ? { type: 'missing', object, field } : undefined;
  }
  return isFilledInLater(error.data) ? undefined : { type: 'invalid', object, field, error };
}

function isRequired(jsonSchema: Fields, field: FieldPath): boolean {
  const parent = field.slice(0, -1).reduce<Fields>((schema, step) => {
    return fieldsOf(
      typeof step === 'number' ? schema.items : (valueAt(schema, 'properties', step) ?? schema.additionalProperties),
    );
  }, jsonSchema);
  return listOf(parent.required).includes(field.at(-1));
}

function isFilledInLater(value: unknown): boolean {
  return hasPlaceholder(value) || (typeof value === 'string' && value.startsWith('ENC['));
}

function isJudgedElsewhere({ object, field }: SchemaFault): boolean {
  return object.role === 'managed' && field[0] === 'spec' && JUDGED_ELSEWHERE.includes(field[1]);
}
