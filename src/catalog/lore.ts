/**
 * The shape of the files in providers/. Lore is what we know of a provider that its CRDs do not say; what they do say is
 * in `KindFacts`. Every optional field is left out when the usual answer holds.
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
   * Whether it is an upjet family: one package for each service, such as `provider-NAME-SERVICE`, beside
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
  /** The fields that each of its own sources reads. A field that starts with a dot is beside the source; any other is under `spec`. */
  readonly sourceNeeds?: Readonly<Record<string, readonly string[]>>;
  /** The fields of a config that state its account, the most telling first. */
  readonly accountFields?: readonly AccountField[];
  /** The field of a config that sends its requests to another cloud altogether, such as an emulator. */
  readonly endpointField?: string;

  /** Whether it looks up the config before anything else, even for a resource that it will orphan. */
  readonly needsConfigToOrphan?: boolean;
  /** Whether it reads a resource's input Secrets on every Observe, which includes the last one before a delete. */
  readonly readsSecretsToDelete?: boolean;

  /** How its full ids begin. */
  readonly fullId?: RegExp;
  /** The parameter that takes the place of the config's account. */
  readonly accountParameter?: string;
  /** Parameters that say where a resource is, but that the provider does not find it by. */
  readonly notInAddress?: readonly string[];
  /** The parameters that identify a resource whose external name plays no part. */
  readonly identifyingParameters?: readonly string[];
  /** The kind, in the same group, that each reference field points at, if the CRDs do not say. */
  readonly referenceTargets?: Readonly<Record<string, string>>;

  /** Lore for every kind whose key in `kinds` would match. Its `immutable` fields add to the kind's own, and the rest yields. */
  readonly kindPatterns?: readonly (readonly [RegExp, KindLore])[];
  /** By `SERVICE/Kind`, where SERVICE is the group without the root group. A kind of the root group is just `Kind`. */
  readonly kinds: Readonly<Record<string, KindLore>>;
}

/** One API group in which a provider keeps its configs. */
export interface ConfigLore {
  /** In its legacy spelling. */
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
 * Where a namespaced config's provider looks for a Secret. `local`: the field has no namespace. `replaced`: the schema
 * demands one, but the provider uses the config's. `written`: it uses the one written.
 */
export type SecretLookup = 'local' | 'replaced' | 'written';

/** A field of a config that states its account. */
export interface AccountField {
  /** From below `spec`. Of a list on the way, the last item counts. */
  readonly path: readonly string[];
  /** Its first group is the account, where the field holds more than that. */
  readonly pattern?: RegExp;
}

/** What we know of one kind that its CRD does not say. */
export interface KindLore {
  /** Nothing outside the cluster stands behind it, so there is nothing to destroy or to leave behind. */
  readonly noExternalResource?: boolean;
  /** It only fetches the credentials of a cluster of this kind and its own group, which this parameter names. */
  readonly fetchesCredentialsOf?: { readonly kind: string; readonly parameter: string };
  /** The key under which its connection Secret holds a kubeconfig. */
  readonly kubeconfigKey?: string;
  /** It is a cluster whose connection Secret has no kubeconfig. A resource of this kind writes one for it. */
  readonly kubeconfigWriter?: string;
  /** What it puts into a cluster: the one object in `forProvider.manifest`, or a release in `forProvider.namespace`. */
  readonly delivers?: 'manifest' | 'release';
  /** Its schema has no `forProvider`. */
  readonly noForProvider?: boolean;
  /** A version that has one `managementPolicy` in place of the list, and the version to move to. */
  readonly singlePolicy?: { readonly apiVersion: string; readonly successor: string };
  /** It is a config that no controller keeps in the cluster while resources use it. */
  readonly noInUseFinalizer?: boolean;

  /** Who sets its external name. Only for a provider that is not in the file of external names that data/ is made from. */
  readonly naming?: 'name' | 'provider';
  /** Its names are unique in the whole cloud, whatever the account and region. */
  readonly globalName?: boolean;
  /** Names that differ only in case are one name. */
  readonly ignoresCase?: boolean;
  /** The provider names it, but there can be only one for each value of this parameter. */
  readonly nameField?: string;
  /** What the ids that the cloud assigns look like. */
  readonly idShape?: RegExp;
  /** The parameters that can be changed only by replacing the external resource, which a provider refuses to do. */
  readonly immutable?: readonly string[];

  /** The parameter that makes the cloud refuse a delete unless it is set to false. */
  readonly guardedByDefault?: string;
  /** The parameter that, when true, lifts the resource's own deletion protection. */
  readonly guardLiftedBy?: string;
  /** The parameters, with their values, that tell the provider to leave the external resource when it deletes. */
  readonly sparedBy?: Readonly<Record<string, readonly unknown[]>>;
  /** It cannot be deleted until it names or skips a final snapshot. */
  readonly finalSnapshot?: FinalSnapshot;

  /** What the cloud does when it is deleted while other resources are in it or attached to it. */
  readonly withChildren?: 'refuses' | 'deletes-them';
  /** It is only a setting of its parent. It vanishes with the parent, and never blocks the parent's deletion. */
  readonly isSetting?: boolean;
  /** The children that hold its data, by their keys in `ProviderLore.kinds`. Kept without them, it is empty. */
  readonly dataIn?: readonly string[];
  /** The cloud refuses to delete it while a child holds data, unless this parameter is true. */
  readonly emptiedBy?: string;
  /** The parameter that names its parent, if the CRD has no reference for it. */
  readonly parentParameter?: string;
  /** It holds data in the database server that its config logs in to. */
  readonly holdsServerData?: boolean;
  /** Another provider's databases can live in it. */
  readonly isDatabaseServer?: boolean;
  /** It stores nothing, and serves the data of the resource that it refers to, which is of this kind and its own group. */
  readonly servesDataOf?: string;
}

/** The parameters that decide about a database's final snapshot. */
export interface FinalSnapshot {
  readonly name: string;
  readonly skip: string;
  /** How the parameters begin that make it a replica, which takes no snapshot. */
  readonly replica: string;
}
