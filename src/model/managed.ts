import { ACCEPTED_POLICIES_ANNOTATION, EXTERNAL_NAME_ANNOTATION, MUST_CREATE_LABEL, PAUSED_ANNOTATION } from './keys';
import { Fields, fieldsOf, hasPlaceholder, isFields, textOf, valueAt } from './manifest';
import { ModelObject } from './model-object';
import { ObjectIndex } from './object-index';
import { Link, readParameters, Reference, SecretInput } from './parameters';
import { Action, ALL_ACTIONS, allows, deletesExternalResource, isAcceptedSet, sameActions } from './policies';
import { cloudOf, configGroupCandidates } from '../catalog/groups';

/**
 * What deleting the object does to its external resource. `stuck`: the object is paused or its policies are rejected,
 * so it never finishes deleting. `unknown`: a placeholder or a malformed list hides the answer.
 */
export type Fate = 'destroyed' | 'kept' | 'stuck' | 'unknown';

const DEFAULT_ACTIONS: readonly string[] = [ALL_ACTIONS];

const OLD_POLICIES: ReadonlyMap<unknown, readonly Action[]> = new Map<unknown, readonly Action[]>([
  ['ObserveCreateUpdate', ['Observe', 'Create', 'Update']],
  ['ObserveDelete', ['Observe', 'Delete']],
  ['Observe', ['Observe']],
]);

/** Whether this is the first version of provider-kubernetes' Object, which has one `managementPolicy` in place of a list. */
export function hasOldPolicy({ group, kind, version }: ModelObject): boolean {
  return version === 'v1alpha1' && kind === 'Object' && group === 'kubernetes.crossplane.io';
}

/** A managed resource as its provider reads it. */
export class Managed {
  public readonly forProvider: Fields;
  /** `spec.managementPolicies` or its default. Undefined if it is not a list of plain strings. */
  public readonly actions?: readonly string[];
  /** The config it uses, declared or not. Undefined if `providerConfigRef` is malformed. */
  public readonly config?: ModelObject;
  /** The Secret it writes its connection details to. */
  public readonly connectionSecret?: ModelObject;
  public readonly links: readonly Link[];
  public readonly references: readonly Reference[];
  public readonly secrets: readonly SecretInput[];

  constructor(
    public readonly object: ModelObject,
    index: ObjectIndex,
  ) {
    this.forProvider = fieldsOf(object.spec.forProvider);
    const written =
      (hasOldPolicy(object) ? OLD_POLICIES.get(object.spec.managementPolicy) : object.spec.managementPolicies) ??
      DEFAULT_ACTIONS;
    this.actions =
      Array.isArray(written) && written.every((action) => typeof action === 'string' && !hasPlaceholder(action))
        ? written
        : undefined;
    this.config = findConfig(object, index);
    this.connectionSecret = connectionSecretOf(object, index);
    ({ links: this.links, references: this.references, secrets: this.secrets } = readParameters(object, index));
  }

  public allows(action: Action): boolean {
    return this.actions !== undefined && allows(this.actions, action);
  }

  /** Whether the provider accepts the policies: by the runtime's table, or because the user vouches for this very list. */
  public get policiesAccepted(): boolean {
    if (!this.actions || isAcceptedSet(this.actions)) {
      return true;
    }
    return sameActions(
      this.object
        .annotation(ACCEPTED_POLICIES_ANNOTATION)
        ?.split(',')
        .map((action) => action.trim()) ?? [],
      this.actions,
    );
  }

  public get paused(): boolean {
    return this.actions?.length === 0 || this.object.annotation(PAUSED_ANNOTATION) === 'true';
  }

  public get mustCreate(): boolean {
    return this.object.label(MUST_CREATE_LABEL) === 'true';
  }

  /** Namespaced kinds have no `deletionPolicy`, whatever the manifest says. */
  public get deletionPolicy(): string | undefined {
    return this.object.namespaced ? undefined : textOf(this.object.spec.deletionPolicy);
  }

  public get fate(): Fate {
    if (this.paused || !this.policiesAccepted) {
      return 'stuck';
    }
    if (!this.actions || (this.actions.includes(ALL_ACTIONS) && hasPlaceholder(this.deletionPolicy))) {
      return 'unknown';
    }
    return deletesExternalResource(this.actions, this.deletionPolicy) ? 'destroyed' : 'kept';
  }

  /** Whether it can change the external resource in any way. */
  public get writes(): boolean {
    return this.allows('Create') || this.allows('Update') || this.allows('Delete');
  }

  /** Whether finishing its deletion takes a connection, and so credentials. The orphan path never connects. */
  public get connectsToDelete(): boolean {
    return this.fate !== 'kept';
  }

  /**
   * Whether finishing its deletion takes its config and a new ProviderConfigUsage. From v2.6.0 the AWS, GCP and Azure
   * providers look the config up before anything else, even for a resource that they will orphan.
   */
  public get needsConfigToDelete(): boolean {
    return this.connectsToDelete || cloudOf(this.object.group) !== undefined;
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

  /** The external name, written or defaulted. Undefined if only the provider knows it. */
  public get externalName(): string | undefined {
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
  const namespace = resource.namespaced ? resource.namespace : textOf(valueAt(reference, 'namespace'));
  return name ? index.node({ group: '', kind: 'Secret', namespace, name }) : undefined;
}
