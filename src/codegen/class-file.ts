import { AtProviderTypes, writeAtProvider } from './at-provider';
import { ClassPlace, INTERFACES_FOLDER, interfacesFileOf, KindPlace, Layout } from './layout';
import { NameSpace, wordsOf } from './names';
import { writeProps } from './props-writer';
import { commentText, docComment, literal } from './source-text';
import { isRequired, TypeWriter } from './type-writer';
import { KindDefinition, VersionDefinition } from '../catalog/definitions';
import { Category, GroupKind, groupKindKey, PlainFacts } from '../catalog/facts';
import { IMPORT_FORMAT, ImportedKindData } from '../catalog/imported-kind-data';
import { descriptionOf, fieldNamesOf, fieldOf, Schema } from '../catalog/schema';
import { storeFacts } from '../catalog/stored-facts';

const LIBRARY_IMPORT = 'import * as crossplane from "cdk8s-crossplane";\n';

const BASES: Record<Category, { readonly base: string; readonly options: string }> = {
  managed: { base: 'ManagedResource', options: 'ManagedResourceOptions' },
  config: { base: 'ProviderConfig', options: 'CrossplaneObjectOptions' },
  composite: { base: 'CrossplaneObject', options: 'CrossplaneObjectOptions' },
  other: { base: 'CrossplaneObject', options: 'CrossplaneObjectOptions' },
};

const CONFIG_FACTORY = `  /** Refers to a config that is defined elsewhere. */
  public static fromName(name: string): crossplane.IProviderConfig {
    return KIND.configFromName(name);
  }

`;

/** One version of an imported kind. */
export interface ClassInput extends ClassPlace {
  readonly definition: KindDefinition;
  readonly version: VersionDefinition;
  /** Where versions disagree, these are this version's. */
  readonly facts: PlainFacts;
  readonly descriptions: boolean;
}

/**
 * Names the interfaces that one file uses, and imports their modules. Only types are imported, so nothing is loaded at
 * run time.
 */
class InterfaceImports {
  private readonly aliases = new Map<string, string>();
  private readonly names = new NameSpace();

  public constructor(private readonly layout: Layout) {}

  public nameOf(kind: GroupKind): string {
    let alias = this.aliases.get(kind.group);
    if (alias === undefined) {
      alias = this.names.claim(`${wordsOf(kind.group)[0].replace(/^(?=\d)/, 'group')}Kinds`);
      this.aliases.set(kind.group, alias);
    }
    return `${alias}.${this.layout.placeOf(kind).interfaceName}`;
  }

  /** An extension suits both module systems here, since no loader ever sees an import of types. */
  public toString(): string {
    return [...this.aliases]
      .map(
        ([group, alias]) => `import type * as ${alias} from "../${INTERFACES_FOLDER}/${interfacesFileOf(group)}.js";\n`,
      )
      .join('');
  }
}

/** The source of a class, its props and its types. */
export function writeClassFile(input: ClassInput, layout: Layout): string {
  const { definition, version, facts, className, descriptions } = input;
  const { group, kind, category } = definition;
  const imports = new InterfaceImports(layout);
  const own = category === 'managed' ? imports.nameOf(definition) : undefined;
  const interfaceOf = (target: GroupKind): string => imports.nameOf(target);
  const types = new TypeWriter({ definition, className, descriptions, references: facts.references, interfaceOf });
  const requiredParameters = facts.requiredByVersion.get(version.name) ?? [];
  const props = writeProps({ category, schema: version.schema, requiredParameters, descriptions }, types);

  const reported = own ? fieldOf(fieldOf(version.schema, 'status'), 'atProvider') : undefined;
  const atProvider = writeAtProvider(reported, className, types.declarations);
  types.declarations.push(...(atProvider?.declarations ?? []));

  const spec = fieldOf(version.schema, 'spec');
  const data: ImportedKindData = {
    format: IMPORT_FORMAT,
    group,
    kind,
    version: version.name,
    facts: storeFacts(withSchemaRequired(facts, definition)),
    ...(Object.keys(types.wireNames).length > 0 && { wireNames: types.wireNames }),
    ...(props.topLevel.length > 0 && { topLevel: props.topLevel }),
    ...(types.localSecrets.length > 0 && { localSecrets: types.localSecrets }),
    ...(category === 'managed' && !fieldOf(spec, 'forProvider') && { parameterless: true }),
    ...(category === 'managed' && !fieldOf(spec, 'managementPolicies') && { policyless: true }),
    ...((category === 'composite' || (category === 'other' && requiresObjectSpec(version.schema))) && {
      needsSpec: true,
    }),
  };
  const summary = docComment('', [
    `\`${kind}\` of \`${group}/${version.name}\`.`,
    descriptions && commentText(descriptionOf(version.schema)),
    version.deprecated && '@deprecated the provider has deprecated this version',
  ]);
  const factories = own ? referenceFactories(own) : category === 'config' && CONFIG_FACTORY;
  const brand =
    own &&
    '  /** Tells this kind from every other in a reference. */\n' +
      `  public readonly groupKind = ${literal(groupKindKey(definition))};\n\n`;
  const propsParameter = `props: ${className}Props${props.allOptional ? ' = {}' : ''}`;

  return `${LIBRARY_IMPORT}import type * as constructs from "constructs";
${imports}
const KIND = new crossplane.ImportedKind(${literal(data)});

/** Properties of \`${className}\`. */
export interface ${className}Props extends crossplane.${BASES[category].options} {
${props.members}}

${summary}export class ${className} extends crossplane.${BASES[category].base}${own ? ` implements ${own}` : ''} {
${factories || ''}${brand ?? ''}  public constructor(scope: constructs.Construct, id: string, ${propsParameter}) {
    super(scope, id, KIND.baseProps(scope, id, props));
    KIND.adopt(this, props);
  }
${atProvider ? atProviderGetter(className, atProvider) : ''}}
${types.declarations.length > 0 ? `\nexport namespace ${className} {\n${types.declarations.join('\n')}}\n` : ''}`;
}

/**
 * The source of the class for a kind that is referred to but not imported. It has the same name and static methods as
 * the full class would.
 */
export function writeStandInFile(place: KindPlace, namespaced: boolean, layout: Layout): string {
  const {
    group,
    kind,
    classes: [{ className }],
  } = place;
  const imports = new InterfaceImports(layout);
  const factories = referenceFactories(imports.nameOf(place));
  const data: ImportedKindData = { format: IMPORT_FORMAT, group, kind, namespaced };
  const notImported = `${kind} of ${group} was not imported, so this class would define nothing: import that kind`;
  return `${LIBRARY_IMPORT}${imports}
const KIND = new crossplane.ImportedKind(${literal(data)});

/** Refers to a \`${kind}\` of \`${group}\`. To define one, import that kind. */
export class ${className} {
${factories}  private constructor() {
    throw new globalThis.Error(${literal(notImported)});
  }
}
`;
}

function atProviderGetter(className: string, { name, shape }: AtProviderTypes): string {
  return `
  /** In a Composition, tokens for what the provider reports. Read any other field with \`observed\`. */
  public get atProvider(): ${className}.${name} {
    return KIND.atProvider(this, ${literal(shape)});
  }
`;
}

function referenceFactories(interfaceName: string): string {
  const resourceParameters = 'resource: crossplane.IManagedResource, policy?: crossplane.ReferencePolicy';
  return `  /** Refers to one that is defined elsewhere. */
  public static fromName(name: string, options?: crossplane.ReferenceOptions): ${interfaceName} {
    return KIND.fromName(name, options);
  }

  /** Refers to a resource of this kind that has another class, or to any with a reference policy. */
  public static fromResource(${resourceParameters}): ${interfaceName} {
    return KIND.fromResource(resource, policy);
  }

`;
}

function requiresObjectSpec(schema: Schema = {}): boolean {
  return isRequired(schema, 'spec') && fieldOf(schema, 'spec')?.type === 'object';
}

/**
 * Adds the fields that the schema always requires to the required parameters. The types require them already, but this
 * makes synth check them in code that is not type-checked.
 */
function withSchemaRequired(facts: PlainFacts, definition: KindDefinition): PlainFacts {
  const requiredByVersion = new Map(facts.requiredByVersion);
  for (const { name, schema } of definition.versions) {
    const known = requiredByVersion.get(name);
    const forProvider = fieldOf(fieldOf(schema, 'spec'), 'forProvider');
    if (!known || !forProvider) {
      continue;
    }
    const outright = fieldNamesOf(forProvider).filter((field) => isRequired(forProvider, field));
    const others = known.filter(({ field }) => !outright.includes(field));
    requiredByVersion.set(name, [...outright.map((field) => ({ field, initProvider: false })), ...others]);
  }
  return { ...facts, requiredByVersion };
}
