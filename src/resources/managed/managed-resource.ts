import type { ISecret } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import type { ManagementPolicy } from './management-policy';
import { guardedFieldsOf, patchProblem } from './patch-guard';
import { annotate, checkExternalName, checkFieldPlacement, connectionSecretOf } from './prop-checks';
import { type IManagedResource, REFERABLE, type Referable } from './references';
import { generationOf, splitApiVersion } from '../../catalog/groups';
import { loreOf } from '../../catalog/lore/kind-lore';
import {
  ACCEPTED_POLICIES_ANNOTATION,
  EXTERNAL_NAME_ANNOTATION,
  MUST_CREATE_LABEL,
  PAUSED_ANNOTATION,
  PROVIDER_CONFIG_LABEL,
} from '../../model/keys';
import { formatPath, textOf, valueAt } from '../../model/manifest';
import { composerReading, statusPathOf, type StatusType } from '../composing';
import { configProblem, type IProviderConfig, serves } from '../configs/provider-config-reference';
import { Secrets } from '../configs/secrets';
import { CrossplaneObject, type CrossplaneObjectOptions } from '../crossplane-object';
import { misuse } from '../misuse';
import { labelValueOf } from '../names';
import { checkReferences, type Json, type Path } from '../render';
import { defaultConfigAt, settingAt } from '../settings';

/** The Secret that a provider writes a resource's connection details to. */
export interface ConnectionSecretOptions {
  /** The name of the Secret. */
  readonly name: string;

  /**
   * The namespace of the Secret. Only a legacy resource can choose it.
   * @default - the namespace of the resource; for a legacy resource, the namespace of its chart
   */
  readonly namespace?: string;
}

/** The properties that every managed resource has. */
export interface ManagedResourceOptions extends CrossplaneObjectOptions {
  /**
   * The config that says which account the resource is in.
   * @default - the one in `Defaults`, or else the ClusterProviderConfig (or legacy ProviderConfig) named `default`
   */
  readonly providerConfig?: IProviderConfig;

  /**
   * What the provider may do to the external resource.
   * @default - the one in `Defaults`, or else full control
   */
  readonly managementPolicy?: ManagementPolicy;

  /**
   * The name or id of the external resource.
   * @default - `metadata.name`, or for many kinds an id that the cloud assigns
   */
  readonly externalName?: string;

  /**
   * Whether to pause reconciliation, without changing the management policy. A paused resource cannot finish deleting.
   *
   * @default false
   */
  readonly paused?: boolean;

  /**
   * Where the provider writes connection details. Others can then read them through `connectionSecret`.
   * @default - they are not written
   */
  readonly writeConnectionSecretToRef?: ConnectionSecretOptions;
}

/** Properties of `ManagedResource`. */
export interface ManagedResourceProps extends ManagedResourceOptions {
  /** The API group and version, such as `s3.aws.m.upbound.io/v1beta1`. */
  readonly apiVersion: string;
  /** The kind, such as `Bucket`. */
  readonly kind: string;

  /**
   * Whether the kind is namespaced.
   * @default - true if the API group has `.m.` in it
   */
  readonly namespaced?: boolean;

  /**
   * The desired state. A managed resource or Secret anywhere in it is written as a reference.
   * @default - empty
   */
  readonly forProvider?: { [key: string]: any };

  /**
   * Fields that are set when the external resource is created, and are not enforced afterwards.
   *
   * @default - none
   */
  readonly initProvider?: { [key: string]: any };

  /**
   * Fields of the spec that have no prop here, such as a Helm release's `rollbackLimit`.
   * @default - none
   */
  readonly spec?: { [key: string]: any };
}

/**
 * A managed resource of any kind, in either API generation.
 *
 * @example
 * const vpc = new ManagedResource(chart, 'main', {
 *   apiVersion: 'ec2.aws.m.upbound.io/v1beta1',
 *   kind: 'VPC',
 *   providerConfig: AwsProviderConfig.fromName('prod'),
 *   forProvider: { region: 'eu-west-1', cidrBlock: '10.0.0.0/16' },
 * });
 * new ManagedResource(chart, 'private-a', {
 *   apiVersion: 'ec2.aws.m.upbound.io/v1beta1',
 *   kind: 'Subnet',
 *   providerConfig: AwsProviderConfig.fromName('prod'),
 *   forProvider: { region: 'eu-west-1', cidrBlock: '10.0.1.0/24', vpcIdRef: vpc },
 * });
 */
export class ManagedResource extends CrossplaneObject implements IManagedResource {
  /** @internal */
  public readonly _connectionSecret?: ConnectionSecretOptions;

  private readonly ownConfig?: IProviderConfig;
  private readonly ownPolicy?: ManagementPolicy;
  private readonly forProvider?: Json;
  private readonly initProvider?: Json;

  public constructor(scope: Construct, id: string, props: ManagedResourceProps) {
    const { apiVersion, kind, metadata, spec } = props;
    const namespaced = props.namespaced ?? generationOf(splitApiVersion(apiVersion ?? '').group) === 'namespaced';
    super(scope, id, { apiVersion, kind, metadata, namespaced, spec });
    this.ownConfig = props.providerConfig;
    this.ownPolicy = props.managementPolicy;
    this.forProvider = props.forProvider ?? (hasForProvider(this) ? {} : undefined);
    this.initProvider = props.initProvider;
    this._connectionSecret =
      props.writeConnectionSecretToRef && connectionSecretOf(this, props.writeConnectionSecretToRef);
    if (props.externalName !== undefined) {
      annotate(this, EXTERNAL_NAME_ANNOTATION, checkExternalName(this, props.externalName), metadata?.annotations);
    }
    if (props.paused) {
      annotate(this, PAUSED_ANNOTATION, 'true', metadata?.annotations);
    }
    checkFieldPlacement(this, props);
    // Defaults are only checked at synth, because a nearer one may still be set.
    checkReferences(this, this.bodyWith(this.ownConfig, this.ownPolicy), []);
  }

  /** The config that it uses, from its props or from `Defaults`. It is undefined if neither sets one. */
  public get providerConfig(): IProviderConfig | undefined {
    return this.ownConfig ?? defaultConfigAt(this, (config) => serves(config, this));
  }

  /** Its management policy, from its props or from `Defaults`. It is undefined if neither sets one. */
  public get managementPolicy(): ManagementPolicy | undefined {
    return this.ownPolicy ?? settingAt(this, 'managementPolicy');
  }

  /** The Secret named by `writeConnectionSecretToRef`, for use as credentials or wherever cdk8s-plus takes a Secret. */
  public get connectionSecret(): ISecret {
    if (!this._connectionSecret) {
      throw misuse(
        this,
        'it writes no connection Secret, so there would be nothing to read: set writeConnectionSecretToRef',
      );
    }
    return Secrets.fromName(this._connectionSecret.name, {
      namespace: this._connectionSecret.namespace ?? this.namespace,
    });
  }

  /**
   * In a Composition, a token for a field that the provider reports. Whatever uses it is created once it is known.
   * @param path the field below `status.atProvider`, such as `arn`, `endpoints[0].address` or `tags["team"]`
   */
  public observed(path: string): string {
    return this._observed(path, 'any') as string;
  }

  /** Like `observed`, for a number. */
  public observedNumber(path: string): number {
    return this._observed(path, 'number') as number;
  }

  /** Like `observed`, for a list of texts. */
  public observedList(path: string): string[] {
    return this._observed(path, 'list') as string[];
  }

  /** Like `observed`, for a map of texts such as `tagsAll`. It can be spread into a larger map. */
  public observedMap(path: string): { [key: string]: string } {
    return this._observed(path, 'map') as { [key: string]: string };
  }

  /** In a Composition, a token for one key of its connection Secret. It can be written only into another Secret. */
  public connectionDetail(key: string): string {
    if (!this._connectionSecret) {
      throw misuse(this, 'Crossplane reads connection details from its Secret: set writeConnectionSecretToRef');
    }
    return composerReading(this).connectionDetail(this, key);
  }

  /** @internal */
  public _observed(path: string, type: StatusType): unknown {
    return composerReading(this).status(this, ['atProvider', ...statusPathOf(path)], type);
  }

  /** @internal */
  public _patch(manifest: Json): Json {
    const [guarded, configLabel] = [guardedFieldsOf(manifest), configLabelOf(manifest)];
    const patched = super._patch(manifest);
    const problem = patchProblem(patched, guarded, this);
    if (problem) {
      throw misuse(this, problem);
    }
    // A patch may name another config, and the label has to match.
    const labels = valueAt(patched, 'metadata', 'labels') as Json | undefined;
    if (labels?.[PROVIDER_CONFIG_LABEL] === configLabel) {
      labels[PROVIDER_CONFIG_LABEL] = configLabelOf(patched);
    }
    return patched;
  }

  /** @internal */
  public _body(): { spec: Json } {
    return this.bodyWith(this.providerConfig, this.managementPolicy);
  }

  private bodyWith(config: IProviderConfig | undefined, policy: ManagementPolicy | undefined): { spec: Json } {
    const problem = config && configProblem(config, this);
    if (problem) {
      throw misuse(this, problem);
    }
    if (policy && !policy._actions) {
      throw misuse(this, 'managementPolicy would be ignored: build it with a factory of ManagementPolicy');
    }
    const spec: Json = {
      ...super._body().spec,
      forProvider: this.forProvider,
      initProvider: this.initProvider,
      managementPolicies: policy && actionsToWrite(this, policy),
      providerConfigRef: config && { kind: this.namespaced ? config.kind : undefined, name: config.name },
      writeConnectionSecretToRef: this._connectionSecret,
    };
    if (policy?._legacy && this.namespaced) {
      throw misuse(
        this,
        'a namespaced resource has no deletionPolicy, so the provider would ignore it: ' +
          'use ManagementPolicy.full(), with orphan to keep the external resource',
      );
    }
    const deletionPolicy = policy?._legacy?.deletionPolicy ?? (policy?.orphan && !this.namespaced && 'Orphan');
    if (deletionPolicy && (spec.deletionPolicy ??= deletionPolicy) !== deletionPolicy) {
      const source = policy?._legacy ? 'management' : 'orphan';
      throw misuse(this, `spec.deletionPolicy contradicts the ${source} policy: drop one of them`);
    }
    return { spec };
  }

  /** @internal */
  public _complete(manifest: Json): void {
    const metadata = manifest.metadata as { labels?: Json; annotations?: Json };
    const policy = this.managementPolicy;
    if (policy?.mustCreate) {
      (metadata.labels ??= {})[MUST_CREATE_LABEL] = 'true';
    }
    if (settingAt(this, 'providerConfigLabel') ?? true) {
      (metadata.labels ??= {})[PROVIDER_CONFIG_LABEL] = configLabelOf(manifest);
    }
    // A tool that drops empty lists would turn this pause into full control.
    if (policy?._actions.length === 0) {
      (metadata.annotations ??= {})[PAUSED_ANNOTATION] ??= 'true';
    }
    if (policy?._needsOverride) {
      (metadata.annotations ??= {})[ACCEPTED_POLICIES_ANNOTATION] = policy._actions.join(',');
    }
  }

  /** @internal */
  public _resourceRef(resource: Referable, path: Path): Json {
    if (resource.namespaced === this.namespaced) {
      return super._resourceRef(resource, path);
    }
    throw misuse(
      this,
      `${formatPath(path)} names ${resource.kind} "${resource.name}" of ${resource.apiGroup}, ` +
        'which is of the other API generation, so the provider would never resolve it: ' +
        'use kinds of one generation, or set the value itself',
    );
  }
}

Object.defineProperty(ManagedResource.prototype, REFERABLE, { value: true });

function actionsToWrite(resource: ManagedResource, policy: ManagementPolicy): readonly string[] | undefined {
  if (policy._legacy?.hasActions === false) {
    return undefined;
  }
  return (settingAt(resource, 'verbatim') && policy._actionsAsGiven) || policy._actions;
}

function configLabelOf(manifest: Json): string {
  return labelValueOf(textOf(valueAt(manifest, 'spec', 'providerConfigRef', 'name')) ?? 'default');
}

/** Schemas demand `forProvider` even when it is empty, except for the few kinds that have no such field. */
function hasForProvider({ kind, apiGroup }: ManagedResource): boolean {
  return !loreOf({ group: apiGroup, kind }).noForProvider;
}
