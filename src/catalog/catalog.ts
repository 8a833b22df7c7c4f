import { isDeepStrictEqual } from 'node:util';
import { builtInFacts, builtInKinds, isBuiltIn } from './built-in';
import { BadDefinition, KindDefinition, readDefinition, VersionDefinition } from './definitions';
import { GroupKind, groupKindKey, KindFacts, toKindFacts } from './facts';
import { readFacts } from './read-facts';

interface KnownDefinition extends KindDefinition {
  /** Set when the input has two different definitions of the kind, as a repository of alternative setups may. */
  readonly disputed?: boolean;
  /**
   * Set if the definition is probably from another release than the manifests were written for. Its schema and its
   * required parameters are then not enforced.
   */
  readonly doubted?: boolean;
}

/** Facts about kinds. They come from the definitions that it was given, or else from the built-in data. */
export class Catalog {
  /** The facts that ship with the library. Nothing is read until a kind is asked for. */
  public static builtIn(): Catalog {
    return Catalog.BUILT_IN;
  }

  private static readonly BUILT_IN = new Catalog(new Map(), new Map());

  private readonly definedGroups: ReadonlySet<string>;
  private readonly facts = new Map<string, KindFacts | undefined>();

  private constructor(
    private readonly definitions: ReadonlyMap<string, KnownDefinition>,
    private readonly givenFacts: ReadonlyMap<string, KindFacts>,
  ) {
    this.definedGroups = new Set([...definitions.values(), ...givenFacts.values()].map(({ group }) => group));
  }

  /**
   * A catalogue that also knows the CRDs, ManagedResourceDefinitions and XRDs among the manifests. These override what
   * was known, except for the built-in `naming`, which no definition states. Other manifests and unreadable definitions
   * are skipped. A kind that is defined in two different ways has facts, but no schema or versions.
   */
  public withDefinitions(manifests: readonly unknown[]): Catalog {
    const added = markDisputed(manifests.flatMap(readUnlessBad));
    if (added.length === 0) {
      return this;
    }
    return new Catalog(extend(this.definitions, added), this.givenFacts);
  }

  /**
   * A catalogue that also knows these facts. They override the built-in facts, except for `naming`. A definition of the
   * kind overrides them in turn.
   */
  public withFacts(facts: readonly KindFacts[]): Catalog {
    return facts.length === 0 ? this : new Catalog(this.definitions, extend(this.givenFacts, facts));
  }

  /** What is known of a kind. */
  public factsOf(group: string, kind: string): KindFacts | undefined {
    const key = groupKindKey({ group, kind });
    if (!this.facts.has(key)) {
      this.facts.set(key, this.read({ group, kind }));
    }
    return this.facts.get(key);
  }

  /** The schema of a whole object, from definitions only. For an XRD it includes the fields that Crossplane adds. */
  public schemaOf(group: string, kind: string, version: string): object | undefined {
    return this.undisputedOf({ group, kind })?.versions.find(({ name }) => name === version)?.schema;
  }

  /** The served versions, the storage version first, from definitions only. */
  public servedVersions(group: string, kind: string): readonly string[] | undefined {
    return this.undisputedOf({ group, kind })?.versions.map(({ name }) => name);
  }

  /** The same versions with their schemas. */
  public versionsOf(kind: GroupKind): readonly VersionDefinition[] | undefined {
    return this.undisputedOf(kind)?.versions;
  }

  /**
   * Whether the user has described the kind, by a definition or an imported class. If so, the built-in schema is not
   * used.
   */
  public defines(kind: GroupKind): boolean {
    return this.definitions.has(groupKindKey(kind)) || this.givenFacts.has(groupKindKey(kind));
  }

  /** A catalogue in which the definitions of some groups still give a kind's scope and role, but validate nothing. */
  public doubting(isDoubted: (group: string) => boolean): Catalog {
    const doubted = [...this.definitions.values()].filter(({ group }) => isDoubted(group));
    const marked = doubted.map((definition) => ({ ...definition, doubted: true }));
    return marked.length ? new Catalog(extend(this.definitions, marked), this.givenFacts) : this;
  }

  /** Whether any kind of the group is known. */
  public knowsGroup(group: string): boolean {
    return this.definedGroups.has(group) || builtInKinds(group).length > 0;
  }

  /** The known kinds of a group. */
  public kindsOf(group: string): string[] {
    const defined = [...this.definitions.values(), ...this.givenFacts.values()].filter(
      (known) => known.group === group,
    );
    return [...new Set([...defined.map(({ kind }) => kind), ...builtInKinds(group)])];
  }

  private definitionOf(kind: GroupKind): KnownDefinition | undefined {
    return this.definitions.get(groupKindKey(kind));
  }

  /** Undefined if the kind has two different definitions, since checking against either could give false errors. */
  private undisputedOf(kind: GroupKind): KindDefinition | undefined {
    const definition = this.definitionOf(kind);
    return definition?.disputed || definition?.doubted ? undefined : definition;
  }

  private read(kind: GroupKind): KindFacts | undefined {
    const builtIn = builtInFacts(kind);
    const definition = this.definitionOf(kind);
    if (!definition) {
      const given = this.givenFacts.get(groupKindKey(kind));
      return given ? { ...given, naming: builtIn?.naming ?? given.naming } : builtIn && toKindFacts(builtIn);
    }
    const exists = (target: GroupKind): boolean => this.definitionOf(target) !== undefined || isBuiltIn(target);
    const facts = readFacts(definition, builtIn?.naming ?? 'unknown', exists);
    return toKindFacts(definition.doubted ? { ...facts, requiredByVersion: new Map() } : facts);
  }
}

function markDisputed(definitions: readonly KindDefinition[]): KnownDefinition[] {
  const byKind = new Map<string, KnownDefinition>();
  for (const definition of definitions) {
    const earlier = byKind.get(groupKindKey(definition));
    byKind.set(
      groupKindKey(definition),
      !earlier || isDeepStrictEqual(earlier, definition) ? definition : { ...definition, disputed: true },
    );
  }
  return [...byKind.values()];
}

function extend<T extends GroupKind>(known: ReadonlyMap<string, T>, added: readonly T[]): Map<string, T> {
  return new Map([...known, ...added.map((entry) => [groupKindKey(entry), entry] as const)]);
}

function readUnlessBad(manifest: unknown): KindDefinition[] {
  try {
    return readDefinition(manifest);
  } catch (error) {
    if (error instanceof BadDefinition) {
      return [];
    }
    throw error;
  }
}
