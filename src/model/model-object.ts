import { ComposedOrigin, shownEntry } from './composed';
import {
  Fields,
  fieldsOf,
  hasPlaceholder,
  Manifest,
  NO_FIELDS,
  Origin,
  scalarText,
  SourceDocument,
  textOf,
} from './manifest';
import { KindFacts } from '../catalog/facts';
import { splitApiVersion } from '../catalog/groups';

/** The part an object plays in the graph. `definition` is a CRD, an MRD or an XRD. */
export type Role =
  | 'managed'
  | 'config'
  | 'usage'
  | 'secret'
  | 'namespace'
  | 'provider'
  | 'definition'
  | 'composition'
  | 'composite'
  | 'other';

export interface Classification {
  readonly role: Role;
  /** Undefined for a kind we know nothing about. */
  readonly namespaced: boolean | undefined;
  readonly facts?: KindFacts;
}

/** What makes an object one object in a cluster. The API version is no part of it. */
export interface Identity {
  readonly group: string;
  readonly kind: string;
  /** Undefined if cluster-scoped, or if the manifest leaves the namespace to whatever applies it. */
  readonly namespace?: string;
  readonly name: string;
}

export function keyOf({ group, kind, namespace, name }: Identity): string {
  return `${group}/${kind}/${namespace ?? ''}/${name}`;
}

/** A node of the graph: a manifest in the input, or an object that one of them names. */
export class ModelObject implements Identity {
  /** A manifest outside any graph, for reading its annotations or naming it in a finding. */
  public static apart(document: SourceDocument): ModelObject {
    return new ModelObject(document, { role: 'other', namespaced: undefined }, true);
  }

  public readonly manifest: Manifest;
  public readonly origin: Origin;
  public readonly group: string;
  public readonly version: string;
  public readonly kind: string;
  /** Empty for an object that has only `generateName`. */
  public readonly name: string;
  public readonly namespace?: string;
  public readonly key: string;
  public readonly role: Role;
  public readonly namespaced: boolean | undefined;
  public readonly facts?: KindFacts;
  public readonly metadata: Fields;
  public readonly spec: Fields;
  public readonly labels: Fields;
  public annotations: Fields;
  private annotated?: Record<string, unknown>;

  /**
   * @param declared false for an object that is named but is not in the input; its manifest holds only its identity.
   */
  constructor(
    { manifest, origin }: SourceDocument,
    { role, namespaced, facts }: Classification,
    public readonly declared: boolean,
  ) {
    this.manifest = manifest;
    this.origin = origin;
    ({ group: this.group, version: this.version } = splitApiVersion(manifest.apiVersion));
    this.kind = manifest.kind;
    this.metadata = fieldsOf(manifest.metadata);
    this.name = scalarText(this.metadata.name) ?? '';
    // The API server ignores a namespace on a cluster-scoped object, and cdk8s stamps one on everything.
    const written = namespaced === false ? undefined : textOf(scalarText(this.metadata.namespace));
    this.namespace = written ?? (namespaced && !origin.composed ? origin.unit?.namespace : undefined);
    this.key = keyOf(this);
    this.role = role;
    this.namespaced = namespaced;
    this.facts = facts;
    this.spec = fieldsOf(manifest.spec);
    this.labels = fieldsOf(this.metadata.labels);
    this.annotations = fieldsOf(this.metadata.annotations);
  }

  public get apiVersion(): string {
    return this.manifest.apiVersion;
  }

  public get composed(): ComposedOrigin | undefined {
    return this.origin.composed;
  }

  /**
   * The object that a delivery engine applies and prunes: this one, or the outermost composite that it is composed for.
   */
  public get delivered(): ModelObject {
    return this.origin.composed?.composite.delivered ?? this;
  }

  /** Whether only a snapshot has it. A composed object is not one if its composite or its Composition is in the input. */
  public get isOutsider(): boolean {
    const { live, composed } = this.origin;
    return live ?? (composed?.composition?.origin.live === true && composed.composite.isOutsider);
  }

  /**
   * The name for reports. Only the cluster knows one that Crossplane generates, so that is shown as `east-<photos>`.
   */
  public get shownName(): string {
    const { composed, sample } = this.origin;
    if (!hasPlaceholder(this.name) || !(composed || sample)) {
      return this.name;
    }
    return composed ? `${composed.composite.shownName}-<${shownEntry(composed)}>` : '<sample>';
  }

  public get hasAnnotations(): boolean {
    return this.annotations !== NO_FIELDS;
  }

  public label(key: string): string | undefined {
    return this.labels === NO_FIELDS ? undefined : scalarText(this.labels[key]);
  }

  public annotation(key: string): string | undefined {
    return this.annotations === NO_FIELDS ? undefined : scalarText(this.annotations[key]);
  }

  /** Sets an annotation on this node and leaves the manifest alone. */
  public annotate(key: string, value: string): void {
    this.annotations = this.annotated ??= { ...this.annotations };
    this.annotated[key] = value;
  }

  /** As messages name it: `Bucket orders/receipts`, or `Bucket "photos" of Studio pottery/east`. */
  public toString(): string {
    const { composed, sample, live } = this.origin;
    if (composed) {
      return `${this.kind} ${JSON.stringify(shownEntry(composed))} of ${composed.composite}`;
    }
    if (sample) {
      return `a sample ${this.kind}`;
    }
    return `${this.kind} ${this.namespace ? `${this.namespace}/` : ''}${this.name}${live ? ' (in the cluster)' : ''}`;
  }
}
