import { Deletion, Fate, whenDeleted } from '../deletion/deletion';
import { EXTERNAL_NAME_ANNOTATION, MUST_CREATE_LABEL } from '../keys';
import { Management } from './management';
import { cloudOf, configGroupCandidates } from '../../catalog/groups';
import { Fields, fieldsOf, hasPlaceholder, isFields, textOf, valueAt } from '../manifest';
import { ModelObject } from '../model-object';
import { ObjectIndex } from '../object-index';
import { Action, allows } from './policies';
import { Link, readParameters, Reference, SecretInput } from '../parameters/parameters';

/** A managed resource as its provider reads it. */
export class Managed extends Management {
  public readonly forProvider: Fields;
  /** The config it uses, declared or not. Undefined if `providerConfigRef` is malformed. */
  public readonly config?: ModelObject;
  /** The Secret it writes its connection details to. */
  public readonly connectionSecret?: ModelObject;
  public readonly links: readonly Link[];
  public readonly references: readonly Reference[];
  public readonly secrets: readonly SecretInput[];
  private verdict?: Deletion;

  /** @param inCluster its copy in a snapshot of the cluster, with its status and what the provider has filled in */
  constructor(
    object: ModelObject,
    index: ObjectIndex,
    public readonly inCluster?: ModelObject,
  ) {
    super(object);
    this.forProvider = fieldsOf(object.spec.forProvider);
    this.config = findConfig(object, index);
    this.connectionSecret = connectionSecretOf(object, index);
    ({ links: this.links, references: this.references, secrets: this.secrets } = readParameters(object, index));
  }

  public allows(action: Action): boolean {
    return this.actions !== undefined && allows(this.actions, action);
  }

  public get mustCreate(): boolean {
    return this.object.label(MUST_CREATE_LABEL) === 'true';
  }

  /** What `whenDeleted` says of it. */
  public get deletion(): Deletion {
    return (this.verdict ??= whenDeleted(this.object));
  }

  public get fate(): Fate | undefined {
    return this.deletion.fate;
  }

  /** Whether it can change the external resource in any way. */
  public get writes(): boolean {
    return this.allows('Create') || this.allows('Update') || this.allows('Delete');
  }

  public get connectsToDelete(): boolean {
    return this.deletion.connects;
  }

  public get needsConfigToDelete(): boolean {
    return this.deletion.needsConfig;
  }

  /**
   * `name`: the external name defaults to `metadata.name`. `provider`: the provider sets it, and needs it from then on.
   * `parameters`: it plays no part, as for a wrapped Kubernetes object or a SQL grant, which their parameters identify.
   */
  public get naming(): 'name' | 'provider' | 'parameters' | 'unknown' {
    const naming = this.object.facts?.naming ?? 'unknown';
    return naming === 'provider' && !cloudOf(this.object.group) ? 'parameters' : naming;
  }

  /** The external name in the annotation. */
  public get writtenExternalName(): string | undefined {
    return textOf(this.object.annotation(EXTERNAL_NAME_ANNOTATION));
  }

  /** The external name that it has in the cluster, if a snapshot shows one and does not hide it. */
  public get liveExternalName(): string | undefined {
    const name = textOf(this.inCluster?.annotation(EXTERNAL_NAME_ANNOTATION));
    return hasPlaceholder(name) ? undefined : name;
  }

  /** The external name: written, seen in the cluster, or defaulted. Undefined if only the provider knows it. */
  public get externalName(): string | undefined {
    return this.writtenExternalName ?? this.liveExternalName ?? this.externalNameByManifest;
  }

  /** The external name that the manifest alone gives it. */
  public get externalNameByManifest(): string | undefined {
    return this.writtenExternalName ?? (this.naming === 'name' ? textOf(this.object.name) : undefined);
  }
}

function findConfig(resource: ModelObject, index: ObjectIndex): ModelObject | undefined {
  const reference = resource.spec.providerConfigRef ?? { kind: 'ClusterProviderConfig', name: 'default' };
  if (!isFields(reference)) {
    return undefined;
  }
  const kind = resource.namespaced ? textOf(reference.kind) : 'ProviderConfig';
  const name = textOf(reference.name);
  if (!name || (kind !== 'ProviderConfig' && kind !== 'ClusterProviderConfig')) {
    return undefined;
  }
  const namespace = kind === 'ProviderConfig' ? resource.namespace : undefined;
  const identities = configGroupCandidates(resource.group).map((group) => ({ group, kind, namespace, name }));
  return index.node(
    identities.length === 1 ? identities[0] : (identities.find((identity) => index.find(identity)) ?? identities[0]),
  );
}

/** The Secret that a managed or composite resource writes its connection details to. */
export function connectionSecretOf(resource: ModelObject, index: ObjectIndex): ModelObject | undefined {
  const reference = resource.spec.writeConnectionSecretToRef;
  const name = textOf(valueAt(reference, 'name'));
  const namespace = resource.namespaced
    ? resource.namespace
    : (textOf(valueAt(reference, 'namespace')) ?? resource.namespace);
  return name ? index.node({ group: '', kind: 'Secret', namespace, name }) : undefined;
}
