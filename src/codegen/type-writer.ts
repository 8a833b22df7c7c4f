import { createHash } from 'node:crypto';
import { canNameType, enumMemberNamesOf, memberNamesOf, NameSpace, pascalCase, withLowercase } from './names';
import { isLocalSecret, SECRET_IDENTITY, takesSecret } from './secret-fields';
import { commentText, docComment, literal } from './source-text';
import { KindDefinition } from '../catalog/definitions';
import { GroupKind, ReferenceFacts } from '../catalog/facts';
import { ANY_KEY } from '../catalog/imported-kind-data';
import { REFUSALS } from '../catalog/lore/cloud-lore';
import { loreOf } from '../catalog/lore/kind-lore';
import { isSelector } from '../catalog/references';
import { descriptionOf, fieldNamesOf, fieldOf, isMapping, listOf, Schema } from '../catalog/schema';

const OPEN_MAP = '{ [key: string]: any }';
/** Java makes a file of each type, and file names are bounded. */
const MAX_NAME_LENGTH = 100;
/** Names that collide with a class's statics, or with something in Java or Python. */
const RESERVED_TYPES = [
  'Builder',
  'FromAttributes',
  'FromName',
  'FromResource',
  'IsApiObject',
  'IsConstruct',
  'Of',
  'Object',
  'None',
  'True',
  'False',
];

export interface TypeContext {
  readonly definition: KindDefinition;
  readonly className: string;
  readonly descriptions: boolean;
  readonly references: readonly ReferenceFacts[];
  /** The source text that names the interface of a reference's target. */
  interfaceOf(target: GroupKind): string;
}

/** A top-level prop whose type comes from a schema. */
export interface Block {
  /** Its dotted path from the top of the manifest. */
  readonly path: string;
  readonly typeName: string;
  /** What the names of the types below it start with. */
  readonly prefix: string;
  /** Whether it is forProvider or initProvider, the only places where references are resolved. */
  readonly parameters: boolean;
  /** Our own remarks on its direct fields, by wire name. */
  readonly remarks?: ReadonlyMap<string, string>;
}

/** Where a value is below its block. */
interface Position {
  readonly block: Block;
  /** Dotted wire names, empty for the block itself. */
  readonly wirePath: string;
  /** Dotted props, from the top of the manifest. */
  readonly propPath: string;
}

/** Writes the structs and enums of one class. They live in its namespace, so that no two kinds can collide. */
export class TypeWriter {
  public readonly declarations: string[] = [];
  public readonly wireNames: Record<string, string> = {};
  public readonly localSecrets: string[] = [];
  /** By dotted props, from the top of the manifest. */
  public readonly enumNames = new Map<string, string>();

  private readonly names: NameSpace;
  private readonly references: ReadonlyMap<string, ReferenceFacts>;
  /** By path and shape, which lets initProvider share the types that it has in common with forProvider. */
  private readonly written = new Map<string, string>();

  public constructor(private readonly context: TypeContext) {
    this.names = new NameSpace([context.className, 'ForProvider', 'InitProvider', 'Spec', ...RESERVED_TYPES]);
    this.references = new Map(context.references.map((reference) => [reference.path, reference]));
  }

  /** The type of a block, as it is named from outside the namespace. */
  public typeOfBlock(schema: Schema, block: Block): string {
    return this.typeOf(schema, '', { block, wirePath: '', propPath: block.path }, `${this.context.className}.`);
  }

  private typeOf(schema: Schema, field: string, at: Position, qualifier = ''): string {
    const form = formOf(schema);
    switch (form) {
      case 'int-or-string':
        return '(number | string)';
      case 'list':
        return `${isMapping(schema.items) ? this.typeOf(schema.items, field, at, qualifier) : 'any'}[]`;
      case 'enum':
        return qualifier + this.writeEnum(enumValuesOf(schema), at);
      case 'map': {
        const valueType = this.typeOf(
          schema.additionalProperties as Schema,
          '',
          below(at, ANY_KEY, ANY_KEY),
          qualifier,
        );
        return `{ [key: string]: ${valueType} }`;
      }
      case 'open':
        return OPEN_MAP;
      case 'struct':
        return (
          this.sharedTypeOf(schema, field, at) ?? qualifier + this.writeStruct(schema, fieldNamesOf(schema).sort(), at)
        );
      default:
        return form;
    }
  }

  private sharedTypeOf(schema: Schema, field: string, at: Position): string | undefined {
    const reference = at.block.parameters ? this.references.get(at.wirePath) : undefined;
    if (reference) {
      return reference.target ? this.context.interfaceOf(reference.target) : 'crossplane.IManagedResource';
    }
    if (at.block.parameters && isSelector(schema)) {
      return 'crossplane.ResourceSelector';
    }
    if (!takesSecret(this.context.definition, field, schema)) {
      return undefined;
    }
    if (isLocalSecret(this.context.definition, schema)) {
      this.localSecrets.push(at.propPath);
    }

    const others = fieldNamesOf(schema)
      .filter((name) => !SECRET_IDENTITY.includes(name))
      .sort();
    if (others.length === 0) {
      return 'crossplane.SecretReference';
    }
    if (others.length === 1 && isRequired(schema, 'key')) {
      return 'crossplane.SecretKeyReference';
    }
    return this.writeStruct(schema, others, at, ' extends crossplane.SecretReference');
  }

  private writeStruct(schema: Schema, fields: readonly string[], at: Position, heritage = ''): string {
    const props = memberNamesOf(fields);
    const signatures = fields.map((field, index) => {
      const position = below(at, field, props[index]);
      const type = this.typeOf(fieldOf(schema, field)!, field, position);
      if (props[index] !== field) {
        this.wireNames[position.propPath] = field;
      }
      return `    readonly ${props[index]}${isRequired(schema, field) ? '' : '?'}: ${type};\n`;
    });
    return this.declare(at, heritage + signatures.join(''), (name) => {
      const members = fields.map((field, index) => this.commentOn(schema, field, props[index], at) + signatures[index]);
      return `  export interface ${name}${heritage} {\n${members.join('')}  }\n`;
    });
  }

  private writeEnum(values: readonly string[], at: Position): string {
    const members = enumMemberNamesOf(values)
      .map((member, index) => `    ${member} = ${literal(values[index])},\n`)
      .join('');
    const declared = this.declare(at, members, (name) => `  export enum ${name} {\n${members}  }\n`);
    this.enumNames.set(at.propPath, declared);
    return declared;
  }

  private declare({ block, wirePath }: Position, shape: string, write: (name: string) => string): string {
    const key = `${block.parameters && wirePath ? '' : block.path}\n${wirePath}\n${shape}`;
    let name = this.written.get(key);
    if (name === undefined) {
      name =
        wirePath === '' && ['ForProvider', 'InitProvider', 'Spec'].includes(block.typeName)
          ? block.typeName
          : this.names.claim(typeNameOf(block, wirePath));
      this.written.set(key, name);
      this.declarations.push(write(name));
    }
    return name;
  }

  /** Says so if the parameter cannot be changed, or if the one that this reference fills cannot. */
  private refusalOf(wirePath: string): string | undefined {
    const { replaceOnly = {} } = loreOf(this.context.definition);
    const reference = this.references.get(wirePath);
    const field = reference ? wirePath.replace(/[^.]+$/, () => reference.valueField) : wirePath;
    return Object.hasOwn(replaceOnly, field) ? REFUSALS[replaceOnly[field]] : undefined;
  }

  private commentOn(parent: Schema, field: string, prop: string, at: Position): string {
    const schema = fieldOf(parent, field)!;
    return docComment('    ', [
      this.context.descriptions && commentText(descriptionOf(schema)),
      at.wirePath === '' && at.block.remarks?.get(field),
      at.block.parameters && this.refusalOf(below(at, field, prop).wirePath),
      prop !== field && `Written as ${commentText(literal(field))}.`,
      schema.default !== undefined && `@default ${commentText(literal(schema.default))}`,
    ]);
  }
}

/** The sort of type that a schema gets. `open` is a mapping of anything, and `map` one of values of a single type. */
export function formOf(
  schema: Schema,
): 'int-or-string' | 'list' | 'enum' | 'string' | 'number' | 'boolean' | 'map' | 'open' | 'any' | 'struct' {
  if (schema['x-kubernetes-int-or-string'] === true) {
    return 'int-or-string';
  }
  if (schema.type === 'array' || isMapping(schema.items)) {
    return 'list';
  }
  if (schema.type === 'string') {
    return schema.enum && enumValuesOf(schema).length > 0 ? 'enum' : 'string';
  }
  if (schema.type === 'integer' || schema.type === 'number') {
    return 'number';
  }
  if (schema.type === 'boolean') {
    return 'boolean';
  }
  if (fieldNamesOf(schema).length === 0) {
    return isMapping(schema.additionalProperties) ? 'map' : schema.type === 'object' ? 'open' : 'any';
  }
  // A struct cannot have an index signature, and would refuse the other fields that such a schema allows.
  return schema['x-kubernetes-preserve-unknown-fields'] === true || schema.additionalProperties ? 'open' : 'struct';
}

/** The values of an enum of texts, sorted. Empty for any other schema. */
export function enumValuesOf(schema: Schema): string[] {
  const values = listOf(schema.enum).filter((value) => value !== null);
  return values.every((value) => typeof value === 'string') ? [...new Set(values)].sort() : [];
}

/** Whether the author has to give the field. The API server fills in a default before it looks. */
export function isRequired(parent: Schema, field: string): boolean {
  return listOf(parent.required).includes(field) && fieldOf(parent, field)?.default === undefined;
}

function below({ block, wirePath, propPath }: Position, field: string, prop: string): Position {
  return { block, wirePath: wirePath ? `${wirePath}.${field}` : field, propPath: `${propPath}.${prop}` };
}

/** Named after the whole path, so that a field which a provider adds renames nothing. */
function typeNameOf(block: Block, wirePath: string): string {
  const path = pascalCase(wirePath);
  const full = wirePath === '' ? block.typeName : block.prefix + path;
  const name = canNameType(full) ? withLowercase(full) : `Field${full}`;
  if (name.length <= MAX_NAME_LENGTH) {
    return name;
  }
  const digest = createHash('sha256').update(name).digest('hex').slice(0, 6);
  return `${name.slice(0, 30)}X${digest}${name.slice(-60).replace(/^[^A-Z]*/, '')}`;
}
