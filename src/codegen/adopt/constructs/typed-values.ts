import { Context, expectFit, isTextMap, only, presentIn } from './context';
import { keepsNamespace, namesIn, referableConstruct, referencePolicy, secretCode, variable } from './references';
import { ReferenceFacts } from '../../../catalog/facts';
import { ANY_KEY } from '../../../catalog/imported-kind-data';
import { isSelector } from '../../../catalog/references';
import { fieldNamesOf, fieldOf, isMapping, mappingOf, Schema } from '../../../catalog/schema';
import { FieldPath } from '../../../model/manifest';
import { enumMemberNamesOf, memberNamesOf } from '../../names';
import { SECRET_IDENTITY, takesSecret } from '../../secret-fields';
import { enumValuesOf, formOf, isRequired } from '../../type-writer';
import { call, Code, data, Entry, joined, list, optional, optionalRecord, record } from '../code';
import { ImportedClass } from '../imported-kinds';

/** Where a value is, in the manifest and in the types. */
interface Position {
  readonly path: FieldPath;
  /** Dotted props, from the top of the manifest. */
  readonly propPath: string;
  /** Dotted field names below forProvider or initProvider. Undefined elsewhere, where nothing is a reference. */
  readonly parameter?: string;
}

const SCALAR_TYPES: Readonly<Record<string, readonly string[]>> = {
  'int-or-string': ['number', 'string'],
  'string': ['string'],
  'number': ['number'],
  'boolean': ['boolean'],
};

/** Writes values as the props of a generated class. A value that its types would refuse is a misfit. */
export class TypedValues {
  public constructor(
    private readonly context: Context,
    private readonly type: ImportedClass,
  ) {}

  /** `forProvider` or `initProvider`. */
  public parameters(block: string, value: unknown): Code {
    const path = ['spec', block];
    const schema = fieldOf(this.type.specSchema, block);
    expectFit(schema, path);
    return this.write(value, { type: 'object', ...schema }, { path, propPath: path.join('.'), parameter: '' });
  }

  /** The prop `spec`, which has the fields of the spec that no other prop writes. */
  public spec(value: unknown, otherProps: readonly string[] = []): Code {
    const { specSchema = {} } = this.type;
    const fields = Object.entries(mappingOf(specSchema.properties)).filter(([name]) => !otherProps.includes(name));
    const schema = { type: 'object', ...specSchema, properties: Object.fromEntries(fields) };
    const [first] = Object.keys(mappingOf(value));
    expectFit(fields.length > 0 || first === undefined || !otherProps.length, ['spec', first]);
    return this.write(value, schema, { path: ['spec'], propPath: 'spec' });
  }

  private write(value: unknown, schema: Schema, at: Position): Code {
    const form = formOf(schema);
    switch (form) {
      case 'any':
        return data(value);
      case 'open':
        expectFit(isMapping(value), at.path);
        return data(value);
      case 'list':
        expectFit(Array.isArray(value), at.path);
        return list(
          value.map((item, index) => this.write(item, mappingOf(schema.items), { ...at, path: [...at.path, index] })),
        );
      case 'map':
        expectFit(isMapping(value), at.path);
        return record(
          Object.entries(value).map(([key, each]): Entry => {
            const position = { ...below(at, ANY_KEY, ANY_KEY), path: [...at.path, key] };
            return [key, this.write(each, mappingOf(schema.additionalProperties), position)];
          }),
        );
      case 'enum':
        return this.enumMember(value, schema, at);
      case 'struct':
        return this.block(value, schema, at);
      default:
        expectFit(SCALAR_TYPES[form].includes(typeof value), at.path);
        return data(value);
    }
  }

  private enumMember(value: unknown, schema: Schema, at: Position): Code {
    const values = enumValuesOf(schema);
    const member = enumMemberNamesOf(values)[values.indexOf(value as string)];
    expectFit(member, at.path);
    return joined(this.type.code, `.${this.type.enumNameAt(at.propPath)}.${member}`);
  }

  private block(value: unknown, schema: Schema, at: Position): Code {
    const reference = this.type.references.find(({ path }) => path === at.parameter);
    if (reference) {
      return this.reference(value, reference, at.path);
    }
    if (at.parameter !== undefined && isSelector(schema)) {
      return selector(value, at.path);
    }
    const fields = fieldNamesOf(schema).sort();
    const field = at.propPath.endsWith(`.${ANY_KEY}`) ? '' : at.path.filter((step) => typeof step === 'string').at(-1)!;
    if (!takesSecret(this.type.definition, field, schema)) {
      return record(this.members(value, schema, fields, at));
    }
    const { name, namespace, ...rest } = presentIn(value, at.path);
    const others = fields.filter((each) => !SECRET_IDENTITY.includes(each));
    return record([
      ['secret', secretCode(this.context, value, 'local', at.path)],
      ...this.members(rest, schema, others, at),
    ]);
  }

  private members(value: unknown, schema: Schema, fields: readonly string[], at: Position): Entry[] {
    const given = only(value, fields, at.path);
    const missing = fields.find((field) => isRequired(schema, field) && !Object.hasOwn(given, field));
    expectFit(missing === undefined, [...at.path, missing!]);
    // Where the schema allows null it is a value, for which the types have no place.
    const nulled = fields.find(
      (field) => mappingOf(value)[field] === null && mappingOf(fieldOf(schema, field)).nullable === true,
    );
    expectFit(nulled === undefined, [...at.path, nulled!]);
    const props = memberNamesOf(fields);
    return Object.entries(given).map(([field, each]) => {
      const prop = props[fields.indexOf(field)];
      return [prop, this.write(each, fieldOf(schema, field)!, below(at, field, prop))];
    });
  }

  private reference(value: unknown, { target }: ReferenceFacts, path: FieldPath): Code {
    const { context } = this;
    const policy = referencePolicy(only(value, ['name', 'namespace', 'policy'], path).policy, [...path, 'policy']);
    const { name, namespace } = namesIn(value, path);
    expectFit(target, path);
    expectFit(keepsNamespace(context, namespace), [...path, 'namespace']);

    const type = context.kinds.mainClassOf(target);
    const identity = { ...target, name, namespace: namespace ?? context.chartNamespace };
    const defined = referableConstruct(context, context.model.index.find(identity));
    if (!defined) {
      return call(joined(type, '.fromName'), data(name), optionalRecord({ namespace: optional(namespace), policy }));
    }
    return defined.isGenerated && !policy
      ? variable(defined)
      : call(joined(type, '.fromResource'), variable(defined), policy);
  }
}

function selector(value: unknown, path: FieldPath): Code {
  const fields = only(value, ['matchLabels', 'matchControllerRef', 'namespace', 'policy'], path);
  const { matchLabels = {}, matchControllerRef = false, namespace = '' } = fields;
  expectFit(isTextMap(matchLabels) && typeof matchControllerRef === 'boolean' && typeof namespace === 'string', path);
  return record(
    Object.entries(fields).map(([field, each]): Entry => [
      field,
      field === 'policy' ? referencePolicy(each, [...path, field])! : data(each),
    ]),
  );
}

function below({ path, propPath, parameter }: Position, field: string, prop: string): Position {
  return {
    path: [...path, field],
    propPath: `${propPath}.${prop}`,
    parameter: parameter ? `${parameter}.${field}` : parameter === '' ? field : undefined,
  };
}
