import { type ApiObjectMetadata, Lazy } from 'cdk8s';
import { Construct } from 'constructs';
import { Composite, type CompositeOptions } from './composite';
import { type Field, handleOn } from './field';
import { FieldNode } from './field-node';
import { FieldGroup } from './fields';
import { valueProblem } from './values';
import { CrossplaneObject } from '../../resources/crossplane-object';
import { checkOptionNames, misuseAt } from '../../resources/misuse';
import { nameProblem } from '../../resources/names';
import type { Json } from '../../resources/render';
import { Mistake } from '../../synth/mistake';
import type { Composition } from '../composition';
import { reconcile, type Reconciliation, type RenderOptions } from '../reconcile';
import { refuseStrayTokens, warnOfLostTokens } from '../stray-tokens';

/** Properties of `CompositeApi`. */
export interface CompositeApiProps {
  /** The API group, such as `platform.acme.io`. */
  readonly group: string;
  /** The kind of its composite resources, such as `Database`. */
  readonly kind: string;

  /**
   * The plural of the kind, in lowercase. It cannot be changed later.
   * @default - the regular English plural
   */
  readonly plural?: string;

  /**
   * The version that composites are stored in, and that the Compositions name.
   * @default "v1alpha1"
   */
  readonly version?: string;

  /**
   * Whether composites are namespaced. The resources of a namespaced composite are all in its namespace.
   * @default true
   */
  readonly namespaced?: boolean;

  /**
   * What the API is for. `kubectl explain` shows it.
   * @default - none
   */
  readonly description?: string;

  /**
   * What follows a composite's name in the name of its connection Secret.
   * @default "-connection"
   */
  readonly connectionSecretSuffix?: string;

  /**
   * The namespace of the connection Secrets of cluster-scoped composites.
   * @default - they cannot have one
   */
  readonly connectionSecretNamespace?: string;

  /**
   * Labels and annotations of the XRD. Its name follows from the plural and the group.
   * @default - none
   */
  readonly metadata?: ApiObjectMetadata;
}

/** Options of a further version of an API. */
export interface ApiVersionOptions {
  /**
   * Marks the version as deprecated. The API server shows this text to whoever uses it.
   * @default - it is not deprecated
   */
  readonly deprecationWarning?: string;
}

const PROPS = [
  'group',
  'kind',
  'plural',
  'version',
  'namespaced',
  'description',
  'connectionSecretSuffix',
  'connectionSecretNamespace',
  'metadata',
];
const VERSION = /^v[1-9]\d*((alpha|beta)[1-9]\d*)?$/;

/**
 * An API of your platform. It writes a CompositeResourceDefinition (XRD), and each `Composition` in it says what a
 * composite resource of that kind is made of.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const region = api.spec.text('region', { immutable: true });
 * api.addColumn('REGION', region);
 */
export class CompositeApi extends Construct {
  /** The API group. */
  public readonly group: string;
  /** The kind of its composite resources. */
  public readonly kind: string;
  /** The version that composites are stored in. */
  public readonly version: string;
  /** Whether composites are namespaced. */
  public readonly namespaced: boolean;
  /** The fields that a composite's author sets. */
  public readonly spec: FieldGroup;
  /** The fields that a Composition fills with `publish`. */
  public readonly status: FieldGroup;
  /** The XRD. */
  public readonly definition: CrossplaneObject;

  /** @internal */
  public readonly _compositions: Composition[] = [];
  /** @internal */
  public readonly _versions = new Map<string, ApiVersionOptions>();

  private readonly columns: Json[] = [];

  public constructor(
    scope: Construct,
    id: string,
    private readonly props: CompositeApiProps,
  ) {
    super(scope, id);
    checkOptionNames('CompositeApi', props, PROPS);
    const problem = propsProblem(props);
    if (problem) {
      throw this.misuse(problem);
    }
    this.group = props.group;
    this.kind = props.kind;
    this.version = props.version ?? 'v1alpha1';
    this.namespaced = props.namespaced ?? true;
    this.addVersion(this.version);
    this.spec = handleOn(FieldGroup, new FieldNode(this, undefined, 'spec', 'group'));
    this.status = handleOn(FieldGroup, new FieldNode(this, undefined, 'status', 'group'));

    const plural = props.plural ?? pluralOf(this.kind.toLowerCase());
    this.definition = new CrossplaneObject(this, 'Resource', {
      apiVersion: 'apiextensions.crossplane.io/v2',
      kind: 'CompositeResourceDefinition',
      namespaced: false,
      metadata: { ...props.metadata, name: `${plural}.${this.group}` },
      spec: {
        group: this.group,
        names: { kind: this.kind, plural },
        scope: this.namespaced ? 'Namespaced' : 'Cluster',
        defaultCompositionRef: Lazy.any({ produce: () => this.defaultCompositionRef() }),
        versions: Lazy.any({ produce: () => this.renderVersions() }),
      },
    });
    refuseStrayTokens(this);
    warnOfLostTokens(this.spec._node);
  }

  /** Serves the API under one more version. Crossplane does not convert, so every version has the same fields. */
  public addVersion(version: string, options: ApiVersionOptions = {}): void {
    checkOptionNames('CompositeApi.addVersion', options, ['deprecationWarning']);
    if (!VERSION.test(version) || this._versions.has(version)) {
      throw this.misuse(`"${version}" cannot be added as a version: use a new one, such as v1 or v1beta1`);
    }
    this._versions.set(version, options);
  }

  /** Shows a field as a column of `kubectl get`. */
  public addColumn(name: string, field: Field): void {
    const { api, list, type } = field._node;
    if (api !== this || list || ['list', 'map', 'group'].includes(type)) {
      throw this.misuse(`${field.path} cannot be a column: pass a text, number or flag of this API, outside any list`);
    }
    this.columns.push({ name, type: field._node.toSchema().type, jsonPath: `.${field.path}` });
  }

  /**
   * Makes a composite resource. Synth fails if the values do not fit the fields.
   * @param values its spec
   */
  public create(
    scope: Construct,
    id: string,
    values: { [field: string]: any } = {},
    options: CompositeOptions = {},
  ): Composite {
    return Composite._create(this, scope, id, values, options);
  }

  /**
   * The manifests that Crossplane would compose, for unit tests. It runs the very template that synth writes.
   *
   * @param values the spec of a composite
   * @param observed the resources that exist already, by entry name. Each is a manifest or a part of one, such as
   * `{ status: { atProvider: { arn: '...' } } }`, and may also have `connectionDetails` in plain text.
   */
  public render(
    values: { [field: string]: any },
    observed: { [entry: string]: any } = {},
    options: RenderOptions = {},
  ): any[] {
    return Object.values(this.reconcile(values, observed, options).resources);
  }

  /** Like `render`, but it also gives the composite's status and readiness. */
  public reconcile(
    values: { [field: string]: any },
    observed: { [entry: string]: any } = {},
    options: RenderOptions = {},
  ): Reconciliation {
    checkOptionNames('CompositeApi.render', options, ['composition', 'name', 'namespace']);
    const only = this._compositions.length === 1 ? this._compositions[0] : undefined;
    const composition = options.composition ?? this._compositions.find(({ isDefault }) => isDefault) ?? only;
    if (composition?.api !== this) {
      throw this.misuse('there is no Composition to render: pass one of this API as the option composition');
    }
    const problem = valueProblem(this.spec._node, values);
    if (problem) {
      throw this.misuse(`the values do not fit the API, because ${problem}`);
    }
    return reconcile(composition, values, observed, options);
  }

  /** @internal */
  public _connectionSecretOf(compositeName: string): { name: string; namespace?: string } {
    const { connectionSecretSuffix = '-connection', connectionSecretNamespace: namespace } = this.props;
    if (!this.namespaced && namespace === undefined) {
      throw this.misuse('a cluster-scoped composite has no namespace for its Secret: set connectionSecretNamespace');
    }
    return { name: compositeName + connectionSecretSuffix, namespace };
  }

  private defaultCompositionRef(): Json | undefined {
    const composition = this._compositions.find(({ isDefault }) => isDefault);
    return composition && { name: composition.name };
  }

  private renderVersions(): Json[] {
    [this.spec._node, this.status._node].forEach((root) => this.checkDefaults(root));
    const openAPIV3Schema = {
      type: 'object',
      description: this.props.description,
      properties: { spec: this.spec._node.toSchema(), status: this.status._node.toSchema() },
      required: ['spec'],
    };
    return Array.from(this._versions, ([name, { deprecationWarning }]) => ({
      name,
      served: true,
      referenceable: name === this.version,
      ...(deprecationWarning !== undefined && { deprecated: true, deprecationWarning }),
      additionalPrinterColumns: this.columns.length ? this.columns : undefined,
      schema: { openAPIV3Schema },
    }));
  }

  /** This waits for synth, because the items of a list get their fields after the list has its default. */
  private checkDefaults(field: FieldNode): void {
    const { defaultValue } = field.settings;
    const problem = defaultValue !== undefined && valueProblem(field, defaultValue);
    if (problem) {
      const message = `the API server would refuse the XRD, because the default of ${problem}`;
      throw new Mistake(this, message, 'change the defaultValue, or the bounds of the field');
    }
    [...field.children.values(), ...(field.item ? [field.item] : [])].forEach((child) => this.checkDefaults(child));
  }

  private misuse(problem: string): Error {
    return misuseAt(this.node.scope!, this.node.id, 'CompositeApi', problem);
  }
}

function propsProblem({ group, kind, plural, namespaced = true, ...props }: CompositeApiProps): string | undefined {
  if (nameProblem(group) || !group.includes('.')) {
    return `the API server would refuse the group "${group}": use a domain name, such as platform.acme.io`;
  }
  if (!/^[A-Z][A-Za-z0-9]*$/.test(kind ?? '') || !/^[a-z][a-z0-9]*$/.test(plural ?? 'plural')) {
    return 'the API server would refuse the kind or its plural: write them like Database and databases';
  }
  if (typeof namespaced !== 'boolean') {
    return `namespaced is ${JSON.stringify(namespaced)}: use true or false`;
  }
  if (namespaced && props.connectionSecretNamespace !== undefined) {
    return 'the Secret of a namespaced composite is always beside it: drop connectionSecretNamespace';
  }
  return props.metadata?.name === undefined ? undefined : 'an XRD is named after its plural: drop metadata.name';
}

/** It is a part of the XRD's name, so it must never change. */
function pluralOf(word: string): string {
  if (/[^aeiou]y$/.test(word)) {
    return `${word.slice(0, -1)}ies`;
  }
  return /(s|x|z|ch|sh)$/.test(word) ? `${word}es` : `${word}s`;
}
