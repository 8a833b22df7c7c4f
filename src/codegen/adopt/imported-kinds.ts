import { Code, joined } from './code';
import { KindDefinition } from '../../catalog/definitions';
import { GroupKind, groupKindKey, KindFacts, ReferenceFacts, toKindFacts } from '../../catalog/facts';
import { fieldOf, Schema } from '../../catalog/schema';
import { ModelObject } from '../../model/model-object';
import { generate, Generated } from '../generate';
import { writeProps } from '../props-writer';
import { TypeWriter } from '../type-writer';

/** The generated class of one version of a kind. */
export interface ImportedClass {
  readonly code: Code;
  readonly definition: KindDefinition;
  readonly specSchema?: Schema;
  readonly references: readonly ReferenceFacts[];
  /** @param propPath dotted props, from the top of the manifest */
  enumNameAt(propPath: string): string;
}

/** What `import` generates for a project, and how its code names that. */
export class ImportedKinds {
  private readonly generated: Generated;
  private readonly definitions: ReadonlyMap<string, KindDefinition>;
  private readonly classes = new Map<string, ImportedClass | undefined>();

  public constructor(definitions: readonly KindDefinition[], knownKinds?: ReadonlySet<string>) {
    this.generated = generate(definitions, { descriptions: true, knownKinds });
    this.definitions = new Map(definitions.map((definition) => [groupKindKey(definition), definition]));
  }

  /** By their paths in the folder of the imports. */
  public get files(): ReadonlyMap<string, Buffer> {
    return this.definitions.size ? this.generated.files : new Map();
  }

  public get facts(): KindFacts[] {
    return [...this.generated.factsByKind.values()].map(([main]) => toKindFacts(main));
  }

  /** Undefined if the object's kind or version was not imported. */
  public classOf(object: ModelObject): ImportedClass | undefined {
    const key = `${object.apiVersion} ${object.kind}`;
    if (!this.classes.has(key)) {
      this.classes.set(key, this.readClass(object));
    }
    return this.classes.get(key);
  }

  /** The class whose static methods make references to a kind. Every target of an imported kind has one. */
  public mainClassOf(kind: GroupKind): Code {
    return this.codeOf(kind, 0);
  }

  private codeOf(kind: GroupKind, version: number): Code {
    const { className } = this.generated.layout.placeOf(kind).classes[version];
    return joined({ form: 'group', group: kind.group }, `.${className}`);
  }

  private readClass(object: ModelObject): ImportedClass | undefined {
    const definition = this.definitions.get(groupKindKey(object));
    const version = definition?.versions.findIndex(({ name }) => name === object.version) ?? -1;
    if (!definition || version < 0 || definition.namespaced !== object.namespaced) {
      return undefined;
    }
    const { schema } = definition.versions[version];
    const { references } = this.generated.factsByKind.get(definition)![version];
    const { className } = this.generated.layout.placeOf(definition).classes[version];
    let types: TypeWriter | undefined;
    // The name of an enum depends on the types before it, so only writing them all tells it.
    const enumNameAt = (propPath: string): string => {
      if (!types) {
        types = new TypeWriter({ definition, className, references, descriptions: false, interfaceOf: groupKindKey });
        writeProps({ category: definition.category, schema, requiredParameters: [], descriptions: false }, types);
      }
      return types.enumNames.get(propPath)!;
    };
    return {
      code: this.codeOf(definition, version),
      definition,
      specSchema: fieldOf(schema, 'spec'),
      references,
      enumNameAt,
    };
  }
}
