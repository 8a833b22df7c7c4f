import { ApiObject, type ApiObjectMetadata, type ApiObjectProps, Chart, JsonPatch } from 'cdk8s';
import type { Construct, IConstruct } from 'constructs';
import { composerOf } from './composing';
import type { IProviderConfig } from './configs/provider-config-reference';
import type { SecretLike } from './configs/secrets';
import type { KindQuirks } from './kind-quirks';
import type { IManagedResource, Referable } from './managed/references';
import { checkInChart, misuse, misuseAt } from './misuse';
import { kebabCase, nameProblem, namespaceProblem, namespacesDiffer } from './names';
import { qualifiedSecretRef } from './qualified-secret';
import { checkReferences, type Json, type Path, Renderer } from './render';
import { protectionOf, type Usage, usageOf } from './usages/usage';
import { formatPath } from '../model/manifest';
import { scopeOf } from '../model/scope';
import { countOnlyOwnInstances, placeIn } from '../synth/cdk8s-compat/api-objects';
import { Synthesis } from '../synth/synthesis';

/** The properties that every object has. */
export interface CrossplaneObjectOptions {
  /**
   * Name, namespace, labels and annotations.
   * @default - the name is the construct id in kebab-case; a namespaced kind is in the chart's namespace
   */
  readonly metadata?: ApiObjectMetadata;
}

/** Properties of `CrossplaneObject`. */
export interface CrossplaneObjectProps extends CrossplaneObjectOptions {
  /** The API group and version. */
  readonly apiVersion: string;
  /** The kind. */
  readonly kind: string;

  /**
   * Whether the kind is namespaced.
   * @default - the kind's real scope if it belongs to Kubernetes, Crossplane or a built-in provider, or else true
   */
  readonly namespaced?: boolean;

  /**
   * The spec. A managed resource or Secret anywhere in it is written as a reference.
   * @default - no spec
   */
  readonly spec?: { [key: string]: any };
}

/**
 * A Kubernetes object whose name does not depend on its construct path, and which has `uses` and `protect`.
 *
 * It is the base class of the other constructs. Use it directly for a composite resource, a claim, or any other kind
 * that has no class.
 *
 * @example
 * const database = new CrossplaneObject(chart, 'orders-db', {
 *   apiVersion: 'platform.example.org/v1alpha1',
 *   kind: 'Database',
 *   spec: { size: 'small' },
 * });
 * database.protect('it stores every order');
 */
export class CrossplaneObject extends ApiObject {
  /** Whether the kind is namespaced. */
  public readonly namespaced: boolean;

  /**
   * Set by `ImportedKind`. Generated classes cannot override the internal methods below.
   * @internal
   */
  public _quirks?: KindQuirks;

  private readonly givenSpec?: Json;
  private ownPatches?: JsonPatch[];

  public constructor(scope: Construct, id: string, props: CrossplaneObjectProps) {
    super(scope, id, identityOf(scope, id, props));
    this.namespaced = isNamespaced(props);
    this.givenSpec = props.spec;
    if (!this.namespaced) {
      placeIn(this, undefined);
    }
    const problem = namespaceProblem(this.namespace);
    if (problem) {
      throw misuse(this, problem);
    }
    checkReferences(this, props.spec, ['spec']);
    Synthesis.of(this);
    if (this.namespaced && this.namespace === undefined) {
      warnIfNestedInNamespace(this.chart);
    }
  }

  /** The namespace. It is undefined if the kind is cluster-scoped, or if neither the object nor its chart has one. */
  public get namespace(): string | undefined {
    return this.metadata.namespace;
  }

  /**
   * Creates a Usage that blocks the deletion of `target` until this object is gone.
   * @param target a managed resource, a config, a cdk8s-plus object, any ApiObject, or a reference to one that is
   * defined elsewhere
   */
  public uses(target: IConstruct | IManagedResource | IProviderConfig): Usage {
    return usageOf(this, target);
  }

  /**
   * Creates a Usage that blocks every deletion of this object, until the Usage itself is deleted.
   * @param reason shown to anyone who tries to delete the object
   */
  public protect(reason: string): Usage {
    return protectionOf(this, reason);
  }

  /** Applies RFC 6902 patches to the rendered manifest. */
  public addJsonPatch(...ops: JsonPatch[]): void {
    (this.ownPatches ??= []).push(...ops);
  }

  /** Renders the manifest. */
  public toJson(): any {
    const usual = this._body();
    const body = new Renderer(this).render(this._quirks?.body(usual) ?? usual) as Json;
    const manifest = { apiVersion: this.apiVersion, kind: this.kind, metadata: this.metadata.toJson(), ...body };
    this._quirks?.complete(manifest);
    this._complete(manifest);
    return this.ownPatches ? this._patch(manifest) : manifest;
  }

  /**
   * Applies the user's patches, in place.
   * @internal
   */
  public _patch(manifest: Json): Json {
    return (this.ownPatches ?? []).reduce<Json>(
      (patched, patch, index) => this.applyPatch(patched, patch, index),
      manifest,
    );
  }

  private applyPatch(manifest: Json, patch: JsonPatch, index: number): Json {
    try {
      return JsonPatch.apply(manifest, patch);
    } catch (error) {
      // The lines after the first hold the whole manifest, and so any Secret that it wraps.
      const [cause] = (error as Error).message.split('\n');
      throw misuse(
        this,
        `JSON patch number ${index + 1} does not apply (${cause}): ` +
          'check that its path, or for an add its parent, exists',
      );
    }
  }

  /** @internal */
  public get _isPatched(): boolean {
    return this.ownPatches !== undefined;
  }

  /**
   * The top-level fields after `metadata`, before rendering.
   * @internal
   */
  public _body(): { spec?: Json } {
    return { spec: this.givenSpec };
  }

  /**
   * Makes the last changes to the rendered manifest, before the user's patches are applied.
   *
   * @internal
   */
  public _complete(_manifest: Json): void {}

  /** @internal */
  public _resourceRef(resource: Referable, path: Path): Json {
    this._quirks?.checkReference(resource, path);
    const { name, namespace, policy } = resource;
    return { name, namespace: namespace === this.namespace ? undefined : namespace, policy };
  }

  /**
   * A namespaced object reads Secrets from its own namespace. A cluster-scoped one has to name the namespace.
   *
   * @internal
   */
  public _secretRef(secret: SecretLike, path: Path): Json {
    const namespace = secret.metadata?.namespace;
    if (!this.namespaced) {
      return qualifiedSecretRef(this, secret.name, namespace, path);
    }
    if (!namespacesDiffer(namespace, this.namespace)) {
      return { name: secret.name };
    }
    throw misuse(
      this,
      `${formatPath(path)} names Secret "${secret.name}" in namespace "${namespace}", but the provider looks only in ` +
        `"${this.namespace}" and would not find it: keep both in one namespace`,
    );
  }
}

countOnlyOwnInstances(CrossplaneObject);

function isNamespaced({ apiVersion, kind, namespaced }: CrossplaneObjectProps): boolean {
  return namespaced ?? scopeOf({ apiVersion, kind }, 'known') ?? true;
}

const chartsSeen = new WeakSet<Chart>();

/** A nested chart does not inherit the namespace of the outer chart, although it looks as if it would. */
function warnIfNestedInNamespace(chart: Chart): void {
  if (chartsSeen.has(chart)) {
    return;
  }
  chartsSeen.add(chart);
  const outer = chart.node.scopes
    .reverse()
    .find((each): each is Chart => Chart.isChart(each) && each.namespace !== undefined);
  if (!outer) {
    return;
  }
  const synthesis = Synthesis.of(chart);
  synthesis.onPrepare(() =>
    synthesis.warn(
      `Chart at ${chart.node.path}: a chart does not inherit the namespace "${outer.namespace}", so its ` +
        'objects have none, and would miss the configs and Secrets there: give this chart a namespace',
    ),
  );
}

function identityOf(scope: Construct, id: string, props: CrossplaneObjectProps): ApiObjectProps {
  const { apiVersion, kind, metadata } = props;
  if (!kind || typeof apiVersion !== 'string' || !/^([^/\s]+\/)?v[^/\s.]*$/.test(apiVersion)) {
    throw misuseAt(
      scope,
      id,
      kind || 'object',
      `the API server needs a kind and an apiVersion of the form group/version, got "${kind}" and "${apiVersion}"`,
    );
  }
  checkInChart(scope, id, kind);
  const namespaced = isNamespaced(props);
  if (namespaced !== (scopeOf({ apiVersion, kind }, 'catalogued') ?? namespaced)) {
    throw misuseAt(
      scope,
      id,
      kind,
      `this kind is ${namespaced ? 'cluster-scoped' : 'namespaced'} in ${apiVersion}, so the object would be ` +
        'written in the wrong shape: drop namespaced, or use the API group of the other generation',
    );
  }
  const name = metadata?.name ?? composerOf(scope)?.defaultName(scope, id) ?? kebabCase(id);
  const problem = nameProblem(name);
  if (problem) {
    throw misuseAt(
      scope,
      id,
      kind,
      metadata?.name === undefined ? `${problem}; it comes from the id, so set metadata.name` : problem,
    );
  }
  if (!namespaced && metadata?.namespace !== undefined) {
    throw misuseAt(
      scope,
      id,
      kind,
      `this kind is cluster-scoped, so namespace "${metadata.namespace}" would be ignored: drop metadata.namespace`,
    );
  }
  return { apiVersion, kind, metadata: { ...metadata, name } };
}
