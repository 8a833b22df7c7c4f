import { GroupKind } from './facts';
import { StoredFacts } from './stored-facts';

/** Increase this when the library can no longer read what an earlier `import` wrote. */
export const IMPORT_FORMAT = 1;

/** Stands for every key of a map in a path. */
export const ANY_KEY = '*';

/** What a generated class tells the library about its kind. */
export interface ImportedKindData extends GroupKind {
  readonly format: number;
  /** Missing, like `facts`, for a kind that is only referred to. */
  readonly version?: string;
  readonly facts?: StoredFacts;
  /** Given only with no `facts`. */
  readonly namespaced?: boolean;
  /**
   * The name in the schema of each renamed prop, by the prop's dotted path from the top of the manifest. Children come
   * before their parents.
   */
  readonly wireNames?: Readonly<Record<string, string>>;
  /** Props that are top-level fields of the manifest, other than `spec`. */
  readonly topLevel?: readonly string[];
  /** Set for a managed kind whose schema has no forProvider. */
  readonly parameterless?: true;
  /** Set for a managed kind whose schema has no managementPolicies. */
  readonly policyless?: true;
  /** Set when the API server wants a spec, even an empty one. */
  readonly needsSpec?: true;
  /** A config's Secret fields that have no namespace, by their dotted path of props from the top of the manifest. */
  readonly localSecrets?: readonly string[];
}

/** The type of each field of `status.atProvider` that a generated class has a token for. */
export interface AtProviderShape {
  readonly [field: string]: 'text' | 'number' | 'list' | 'flag' | AtProviderShape;
}
