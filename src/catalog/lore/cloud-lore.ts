/**
 * The shape of the lines in data/cloud, which come from the Terraform providers that the upjet families wrap. A field
 * is a dotted path from below `spec.forProvider`. It has no list indexes, so it fits every version of the kind.
 */
export interface CloudLore {
  /** The Terraform resource behind the kind. */
  readonly terraform?: string;
  /** The fields that can be changed only by replacing the external resource, which a provider refuses to do. */
  readonly replaceOnly?: Readonly<Record<string, Refusal>>;
  /** The fields that decide what a delete does. */
  readonly deleteSettings?: Readonly<Record<string, DeleteSetting>>;
  readonly identity?: IdentityLore;
  /** The other kinds that write to the same setting. Each pair of kinds is listed on one side only. */
  readonly rivals?: readonly Rival[];
}

/**
 * The ways in which a provider can refuse to change a field, each with the sentence that `explain` and generated code
 * use.
 */
export const REFUSALS = {
  always: 'Cannot be changed after creation.',
  case: 'Cannot be changed after creation, except in letter case.',
  location: 'Cannot be changed after creation, except in letter case and spaces.',
  alias: 'Cannot be changed after creation, except to another name or link for the same thing.',
  json: 'Cannot be changed after creation, except in the layout of the JSON.',
  dnsName: 'Cannot be changed after creation, except in letter case and the final dot.',
  ipProtocol: 'Cannot be changed after creation, except to the name or the number of the same protocol.',
  default: 'Cannot be changed after creation, except by writing out its default.',
  normalized: 'Cannot be changed after creation, unless the provider takes both values to mean the same.',
  conditional: 'Some changes are refused after creation.',
  configured: 'Cannot be changed after creation while it is set.',
  count: 'Adding or removing this block, or an entry of it, may be refused after creation.',
  set: 'A change may be refused after creation, because its entry has a field that cannot be changed.',
  secret: 'The value in the Secret cannot be changed after creation.',
  shrink: 'Can be raised after creation, but not lowered.',
  ignored: 'A change after creation is ignored.',
} as const;
export type Refusal = keyof typeof REFUSALS;

/** The effects that a parameter can have on a delete, each with the words that `explain` uses. */
export const DELETE_EFFECTS = {
  blocks: 'the delete is refused',
  keeps: 'the external resource is left in place',
  wipes: 'what it contains, or what depends on it, is deleted too',
  forces: 'a guard is overridden',
  skipsBackup: 'there is no final snapshot or recovery period',
  recoverable: 'it cannot be purged early',
} as const;
export type DeleteEffect = keyof typeof DELETE_EFFECTS;

/** For each effect, the values of the field that have it. */
export interface DeleteSetting extends Partial<Readonly<Record<DeleteEffect, readonly unknown[]>>> {
  readonly default?: unknown;
  /** Another field that, while it is set, cancels the `blocks` effect. */
  readonly unless?: string;
}

/** Two objects of one kind, in one account, stand for one external resource if either `withName` or `key` says so. */
export interface IdentityLore {
  /** Their external names are equal, and so are these fields. */
  readonly withName?: readonly string[];
  /** These fields are equal, whatever the external names. A field that both leave out counts as equal. */
  readonly key?: readonly string[];
  /** The fields of `key` that both objects must set, or else they are not compared. */
  readonly needs?: readonly string[];
  /** Neither the account nor the region matters. */
  readonly global?: boolean;
  /** It is a setting that exists once for each key, so a second object overwrites the first. */
  readonly singleton?: boolean;
}

export type Rival = PointingRival | MatchingRival;

/** This kind sets one of `fields`, while the other kind points at it through its field `join`. */
export interface PointingRival {
  /** `inline`: the other kind is the standalone form of the fields. `scaled`: it is an autoscaler that changes them. */
  readonly type: 'inline' | 'scaled';
  /** `SERVICE/Kind`, of the same provider. */
  readonly other: string;
  readonly fields: readonly string[];
  readonly join: string;
}

/**
 * Objects of the two kinds conflict if they have equal values in each pair of `on`: this kind's field, then the
 * other's.
 */
export interface MatchingRival {
  /**
   * `authoritative`: this kind removes what the other adds. `same`: both are kinds for one external resource.
   * `mixed`: they are an old and a new kind that do not work well together.
   */
  readonly type: 'authoritative' | 'same' | 'mixed';
  readonly other: string;
  readonly on: readonly (readonly [string, string])[];
}
