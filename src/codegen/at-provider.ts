import { memberNamesOf, NameSpace, pascalCase } from './names';
import type { AtProviderShape } from '../catalog/imported-kind-data';
import { fieldNamesOf, fieldOf, mappingOf, Schema } from '../catalog/schema';

/** Deeper fields are rare, and each level makes the name of a type longer. `observed` reads them. */
const DEEPEST = 3;
/** A flag is a token too, which no language would accept as a boolean. */
const TYPES = { text: 'string', number: 'number', list: 'string[]', flag: 'any' };

/** The structs for what a kind reports, and the same in the form that `ImportedKind` reads at run time. */
export interface AtProviderTypes {
  readonly name: string;
  readonly shape: AtProviderShape;
  readonly declarations: readonly string[];
}

/**
 * Types the fields of `status.atProvider` that a token can stand for. Maps, lists of objects and fields whose names
 * jsii refuses are left to `observed`.
 *
 * @param declared the types of the props, which keep their names
 */
export function writeAtProvider(
  schema: Schema | undefined,
  className: string,
  declared: readonly string[],
): AtProviderTypes | undefined {
  const taken = declared.flatMap((declaration) => /^ {2}export \w+ (\w+)/.exec(declaration)?.[1] ?? []);
  return writeStruct(schema, new NameSpace([className, ...taken]), 'AtProvider', 1);
}

function writeStruct(
  schema: Schema | undefined,
  names: NameSpace,
  wanted: string,
  depth: number,
): AtProviderTypes | undefined {
  const fields = fieldNamesOf(schema ?? {}).sort();
  const props = memberNamesOf(fields);
  const shape: Record<string, AtProviderShape[string]> = {};
  const declarations: string[] = [];
  let members = '';
  for (const field of fields.filter((name, index) => name === props[index])) {
    const child = mappingOf(fieldOf(schema, field));
    const type = tokenTypeOf(child);
    const nested =
      !type && depth < DEEPEST
        ? writeStruct(child, names, wanted + pascalCase(field).slice(0, 40), depth + 1)
        : undefined;
    if (type || nested) {
      shape[field] = type ?? nested!.shape;
      members += `    readonly ${field}: ${type ? TYPES[type] : nested!.name};\n`;
      declarations.push(...(nested?.declarations ?? []));
    }
  }
  if (!members) {
    return undefined;
  }
  const name = names.claim(wanted);
  return { name, shape, declarations: [...declarations, `  export interface ${name} {\n${members}  }\n`] };
}

function tokenTypeOf({ type, items }: Schema): keyof typeof TYPES | undefined {
  if (type === 'array') {
    return mappingOf(items).type === 'string' ? 'list' : undefined;
  }
  return type === 'string'
    ? 'text'
    : type === 'boolean'
      ? 'flag'
      : type === 'integer' || type === 'number'
        ? 'number'
        : undefined;
}
