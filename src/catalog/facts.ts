import { memoized } from './memoized';

/** Names a kind across all its versions. */
export interface GroupKind {
  readonly group: string;
  readonly kind: string;
}

/** A field that refers to another managed resource, and the two sibling fields that can be set instead. */
export interface ReferenceFacts {
  /**
   * The dotted path of the Ref or Refs field below forProvider or initProvider, such as `vpcConfig.subnetIdRefs`.
   * It has no list indexes, so it fits a version where a block is a list as well as one where it is an object.
   */
  readonly path: string;
  /** The sibling that the provider fills in: `subnetIds`. */
  readonly valueField: string;
  /** The sibling that finds the target by label: `subnetIdSelector`. */
  readonly selectorField: string;
  readonly many: boolean;
  /** Missing when the CRD does not say what the field points at. */
  readonly target?: GroupKind;
}

/** A top-level forProvider field that must be set whenever the policies allow Create or Update. */
export interface RequiredParameter {
  readonly field: string;
  /** Whether setting it in initProvider is enough. */
  readonly initProvider: boolean;
}

export type Category = 'managed' | 'config' | 'composite' | 'other';

/** Who chooses the external name when none is set: it is `metadata.name`, or the provider sets it. */
export type Naming = 'name' | 'provider' | 'unknown';

/** What the checks need to know about a kind. */
export interface KindFacts extends GroupKind {
  readonly plural: string;
  readonly namespaced: boolean;
  readonly category: Category;
  readonly naming: Naming;
  /** The references of all served versions together. */
  readonly references: readonly ReferenceFacts[];
  /** The kind's top-level forProvider fields that tell where a resource lives or guard its deletion. */
  readonly parameters?: ReadonlySet<string>;
  /**
   * The top-level forProvider fields that initProvider lacks. Upjet leaves out the fields that form a resource's id.
   * Missing for a kind without initProvider.
   */
  readonly identifierFields?: readonly string[];
  /** Empty for a version we know nothing of. */
  requiredParameters(version: string): readonly RequiredParameter[];
}

/** Facts as plain data, for storing and for generated code. */
export interface PlainFacts extends Omit<KindFacts, 'parameters' | 'requiredParameters'> {
  readonly parameters: readonly string[];
  readonly requiredByVersion: ReadonlyMap<string, readonly RequiredParameter[]>;
}

/** Wraps stored facts in the interface that the checks read. */
export function toKindFacts({ parameters, requiredByVersion, ...rest }: PlainFacts): KindFacts {
  return {
    ...rest,
    parameters: new Set(parameters),
    requiredParameters: (version) => requiredByVersion.get(version) ?? [],
  };
}

/** `VPC.ec2.aws.m.upbound.io`, as Kubernetes writes a group and kind. */
export function groupKindKey({ group, kind }: GroupKind): string {
  return keysIn(group)(kind);
}

// A string that has been seen before is far cheaper to look up than one that is joined anew.
const keysIn = memoized((group: string) => memoized((kind: string) => `${kind}.${group}`));
