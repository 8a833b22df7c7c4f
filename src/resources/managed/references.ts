import { generationOf, splitApiVersion } from '../../catalog/groups';
import { scopeOf } from '../../model/scope';
import { oneLineError } from '../../synth/mistake';
import { checkOptionNames } from '../misuse';
import { checkReferencedName } from '../names';

/** A managed resource that others can refer to, defined in this app or elsewhere. */
export interface IManagedResource {
  /** Its API group and version. */
  readonly apiVersion: string;
  /** Its API group. */
  readonly apiGroup: string;
  /** Its kind. */
  readonly kind: string;
  /** Its `metadata.name`. */
  readonly name: string;
}

/** When the provider resolves a reference or selector. */
export enum ResolvePolicy {
  /** On every reconcile, so that changing the reference changes the value. */
  ALWAYS = 'Always',
  /** Only while the value is empty. Later changes to the reference do nothing. */
  IF_NOT_PRESENT = 'IfNotPresent',
}

/** Whether a reference or selector has to resolve. */
export enum ResolutionPolicy {
  /** Reconciling fails until it resolves. */
  REQUIRED = 'Required',
  /** Reconciling goes on without the value. */
  OPTIONAL = 'Optional',
}

/** How the provider treats a reference or selector. */
export interface ReferencePolicy {
  /**
   * When it is resolved.
   * @default ResolvePolicy.IF_NOT_PRESENT
   */
  readonly resolve?: ResolvePolicy;

  /**
   * Whether it has to resolve.
   * @default ResolutionPolicy.REQUIRED
   */
  readonly resolution?: ResolutionPolicy;
}

/** The value of a `...Selector` field: finds a managed resource by its labels. */
export interface ResourceSelector {
  /**
   * Labels that the resource must have.
   * @default - any labels
   */
  readonly matchLabels?: { [key: string]: string };

  /**
   * Match only resources with the same controller. It never matches outside a composition.
   * @default false
   */
  readonly matchControllerRef?: boolean;

  /**
   * The namespace to look in. Legacy kinds have none.
   * @default - that of the selecting resource
   */
  readonly namespace?: string;

  /**
   * How the provider treats the selector.
   * @default - resolved once, and required
   */
  readonly policy?: ReferencePolicy;
}

/** Options of a reference by name. */
export interface ReferenceOptions {
  /**
   * The namespace of the resource. Legacy kinds have none.
   * @default - that of the referring resource
   */
  readonly namespace?: string;

  /**
   * How the provider treats the reference.
   * @default - resolved once, and required
   */
  readonly policy?: ReferencePolicy;
}

/** Identifies a managed resource that is defined elsewhere. */
export interface ResourceAttributes extends ReferenceOptions {
  /** Its API group and version. */
  readonly apiVersion: string;
  /** Its kind. */
  readonly kind: string;
  /** Its `metadata.name`. */
  readonly name: string;

  /**
   * Whether its kind is namespaced.
   * @default - the kind's real scope if it belongs to Kubernetes, Crossplane or a built-in provider. Otherwise true if
   * `namespace` is given, or if the API group has `.m.` in it.
   */
  readonly namespaced?: boolean;
}

/** Marks what renders as a reference. It is a global symbol so that a second copy of this library is recognised. */
export const REFERABLE = Symbol.for('cdk8s-crossplane.Referable');

/** What `ManagedResource` and `ResourceReference` have in common at run time. */
export interface Referable extends IManagedResource {
  readonly namespaced: boolean;
  readonly namespace?: string;
  readonly policy?: ReferencePolicy;
}

export function isReferable(value: object): value is Referable {
  return REFERABLE in value;
}

/**
 * A reference to a managed resource, for use in a `...Ref` field or a Usage.
 *
 * You can usually pass the resource itself. Use this class if the resource is defined elsewhere, or if the reference
 * needs a policy.
 *
 * @example
 * // A resource that another app defines:
 * const vpc = new ResourceReference({ apiVersion: 'ec2.aws.m.upbound.io/v1beta1', kind: 'VPC', name: 'shared' });
 *
 * // The same reference, resolved again on every reconcile:
 * ResourceReference.to(vpc, { resolve: ResolvePolicy.ALWAYS });
 */
export class ResourceReference implements IManagedResource {
  /** Refers to a resource with a policy, such as resolving on every reconcile. */
  public static to(resource: IManagedResource, policy: ReferencePolicy): ResourceReference {
    const { apiVersion, kind, name, namespace, namespaced } = resource as Referable;
    return new ResourceReference({ apiVersion, kind, name, namespace, namespaced, policy });
  }

  /** The resource's API group and version. */
  public readonly apiVersion: string;
  /** The resource's API group. */
  public readonly apiGroup: string;
  /** The resource's kind. */
  public readonly kind: string;
  /** The resource's `metadata.name`. */
  public readonly name: string;
  /** Whether the resource's kind is namespaced. */
  public readonly namespaced: boolean;
  /** The resource's namespace, if one was given. */
  public readonly namespace?: string;
  /** How the provider treats the reference, if that was given. */
  public readonly policy?: ReferencePolicy;

  public constructor(attributes: ResourceAttributes) {
    checkReferencedName(attributes.kind, attributes.name, attributes.namespace);
    checkOptionNames('ReferencePolicy', attributes.policy ?? {}, ['resolve', 'resolution']);
    this.apiVersion = attributes.apiVersion;
    this.apiGroup = splitApiVersion(attributes.apiVersion).group;
    this.kind = attributes.kind;
    this.name = attributes.name;
    this.namespaced =
      attributes.namespaced ??
      scopeOf({ apiVersion: attributes.apiVersion, kind: attributes.kind }, 'known') ??
      (attributes.namespace !== undefined || generationOf(this.apiGroup) === 'namespaced');
    this.namespace = attributes.namespace;
    this.policy = attributes.policy;
    if (!this.namespaced && this.namespace !== undefined) {
      throw oneLineError(
        `${this.kind} "${this.name}" of ${this.apiGroup} is cluster-scoped, so it is not in "${this.namespace}": ` +
          'drop the namespace',
      );
    }
  }
}

Object.defineProperty(ResourceReference.prototype, REFERABLE, { value: true });
