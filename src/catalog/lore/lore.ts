import { CloudLore } from './cloud-lore';

/**
 * The type of the files in providers/. "Lore" is what we know about a provider that its CRDs do not say. What they do
 * say is in `KindFacts`. Leave out an optional field if the provider behaves in the usual way.
 */
export interface ProviderLore {
  /** Its short name, as in `provider-NAME`. Also the name of its file in data/. */
  readonly name: string;
  readonly repository: string;
  /** The release that we have read. */
  readonly version: string;
  /** Its groups are this one and those below it, in both generations. */
  readonly rootGroup: string;
  /**
   * Whether it is an upjet family, which has a package `provider-NAME-SERVICE` for each service, plus
   * `provider-family-NAME`. The external names of such a provider are the cloud's own, and its kinds must be activated.
   */
  readonly family?: boolean;
  /** The first major version of its packages that serves namespaced kinds. */
  readonly namespacedSince?: number;
  /** What its resources live inside, when that can itself be a managed resource. */
  readonly hostedIn?: 'cluster' | 'server';

  readonly configs: readonly ConfigLore[];
  /** The places where its configs can name a Secret, besides those that all providers share. */
  readonly secretSlots?: readonly SecretSlot[];
  /** Where a namespaced config looks for the Secrets that it names under `credentials`. Usually `written`. */
  readonly credentialsLookup?: SecretLookup;
  /** Its own credentials sources that never read the `secretRef` beside them. */
  readonly secretFreeSources?: readonly string[];
  /**
   * The fields that each of its own credentials sources requires. One that starts with a dot is a sibling of `source`.
   * Any other is directly under `spec`.
   */
  readonly sourceNeeds?: Readonly<Record<string, readonly string[]>>;
  /** The fields of a config that state its cloud account, the most reliable first. */
  readonly accountFields?: readonly AccountField[];
  /** The field of a config that sends its requests to another cloud altogether, such as an emulator. */
  readonly endpointField?: string;

  /** Whether it looks up the config before anything else, even for a resource that it will orphan. */
  readonly needsConfigToOrphan?: boolean;
  /** Whether it reads a resource's input Secrets on every Observe, which includes the last one before a delete. */
  readonly readsSecretsToDelete?: boolean;
  /** Parameters that are secret when the field beside them has a certain value. `plan` never prints them. */
  readonly secretParameters?: readonly SecretParameters[];

  /** Matches the start of a fully qualified id in its cloud, such as an ARN. */
  readonly fullId?: RegExp;
  /** The parameter with which a resource overrides the account of its config. */
  readonly accountParameter?: string;
  /** Parameters that say where a resource is, but that the provider does not use to look it up. */
  readonly notInAddress?: readonly string[];
  /** The parameters that identify a resource if the provider does not use its external name. */
  readonly identifyingParameters?: readonly string[];
  /** The kind, in the same group, that each reference field points at, if the CRDs do not say. */
  readonly referenceTargets?: Readonly<Record<string, string>>;

  /**
   * Lore that applies to every kind whose key in `kinds` would match the pattern. The kind's own lore wins over it.
   */
  readonly kindPatterns?: readonly (readonly [RegExp, KindLore])[];
  /** By `SERVICE/Kind`, where SERVICE is the group without the root group. A kind of the root group is just `Kind`. */
  readonly kinds: Readonly<Record<string, KindLore>>;
}

/** One API group in which a provider keeps its configs. */
export interface ConfigLore {
  /** The legacy group, without `.m`. */
  readonly group: string;
  readonly version: string;
  /** The values of `spec.credentials.source`. */
  readonly sources: readonly string[];
}

/** A place in a config's spec that can name a Secret. */
export interface SecretSlot {
  /** From below `spec`. */
  readonly path: readonly string[];
  /** Whether the provider reads it only when the `source` beside it is one that takes a Secret. */
  readonly bySource: boolean;
}

/**
 * Where a namespaced config's provider looks for a Secret. `local`: the reference has no namespace field. `replaced`:
 * the schema requires a namespace, but the provider ignores it and uses the config's. `written`: the provider uses the
 * namespace in the reference.
 */
export type SecretLookup = 'local' | 'replaced' | 'written';

/** A field of a config that states its account. */
export interface AccountField {
  /** The path below `spec`. If it passes through a list, the last item is used. */
  readonly path: readonly string[];
  /** If the field contains more than the account, the first capture group of this pattern extracts it. */
  readonly pattern?: RegExp;
}

/**
 * What we know of one kind that its CRD does not say. The fields of `CloudLore` come from data/cloud. A provider's file
 * writes them only to correct or to add to that: field by field, and rival by rival.
 */
export interface KindLore extends CloudLore {
  /** It has no external resource, so deleting it neither destroys nor leaks anything. */
  readonly noExternalResource?: boolean;
  /** It only fetches the credentials of a cluster. `kind` is the cluster's kind, and `parameter` names the cluster. */
  readonly fetchesCredentialsOf?: { readonly kind: string; readonly parameter: string };
  /** The key under which its connection Secret holds a kubeconfig. */
  readonly kubeconfigKey?: string;
  /** Set for a cluster whose connection Secret has no kubeconfig. It is the kind of resource that writes one. */
  readonly kubeconfigWriter?: string;
  /** What it puts into a cluster: the one object in `forProvider.manifest`, or a release in `forProvider.namespace`. */
  readonly delivers?: 'manifest' | 'release';
  /** Its schema has no `forProvider`. */
  readonly noForProvider?: boolean;
  /** A version that has one `managementPolicy` in place of the list, and the version to move to. */
  readonly singlePolicy?: { readonly apiVersion: string; readonly successor: string };
  /** It is a config with no in-use finalizer, so it can be deleted while resources still use it. */
  readonly noInUseFinalizer?: boolean;

  /**
   * Who sets its external name. Needed only for a provider that is missing from the list of external names that data/
   * is generated from.
   */
  readonly naming?: 'name' | 'provider';
  /** Names that differ only in case are one name. */
  readonly ignoresCase?: boolean;
  /** The provider sets its external name, but a new object with the same value of this parameter takes the resource over. */
  readonly nameField?: string;
  /** What the ids that the cloud assigns look like. */
  readonly idShape?: RegExp;

  /** The provider refuses to change these fields unless `parameter` is set, which lets it rotate the machines. */
  readonly rotation?: { readonly parameter: string; readonly fields: readonly string[] };
  /** While the field `by` is on, an autoscaler in the cloud sets the field `size`. */
  readonly autoscaled?: { readonly size: string; readonly by: string };
  /** The inline fields whose conflict with a standalone kind is not certain, so that `two-writers` only warns. */
  readonly doubtfulInline?: readonly string[];

  /** The parameter that, when true, lifts the resource's own deletion protection. */
  readonly guardLiftedBy?: string;
  /** The parameter that makes it a replica of another database. */
  readonly replicaOf?: string;

  /** What the cloud does when it is deleted while other resources are in it or attached to it. */
  readonly withChildren?: 'refuses' | 'deletes-them';
  /** It is only a setting of its parent. It vanishes with the parent, and never blocks the parent's deletion. */
  readonly isSetting?: boolean;
  /** The children that store its data, by their keys in `ProviderLore.kinds`. Without them it is empty. */
  readonly dataIn?: readonly string[];
  /** The parameter that names its parent, if the CRD has no reference for it. */
  readonly parentParameter?: string;
  /** It stores data in the database server that its config logs in to. */
  readonly holdsServerData?: boolean;
  /** Another provider's databases can live in it. */
  readonly isDatabaseServer?: boolean;
  /**
   * It stores nothing itself. It serves the data of the resource that it refers to, which has this kind and the same
   * API group.
   */
  readonly servesDataOf?: string;
}

/** Parameters that hold a secret in plain text when `field` is `value`. */
export interface SecretParameters {
  readonly names: readonly string[];
  readonly field: string;
  readonly value: string;
}
