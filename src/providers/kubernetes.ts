import { ApiObject, Lazy } from 'cdk8s';
import { Construct, type IConstruct } from 'constructs';
import { clusterAccessSpec, KubernetesIdentityType, type KubernetesProviderConfigProps } from './cluster-access';
import { configNamed, configProps, mergeFields, resourceProps } from './typed-props';
import { MUST_CREATE_LABEL } from '../model/keys';
import { valueAt } from '../model/manifest';
import { ProviderConfig } from '../resources/configs/provider-config';
import type { IProviderConfig, ProviderConfigReferenceOptions } from '../resources/configs/provider-config-reference';
import { ManagedResource, type ManagedResourceOptions } from '../resources/managed/managed-resource';
import { misuse, misuseAt } from '../resources/misuse';
import { settingAt } from '../resources/settings';
import { apiObjectOf, isNamespacedKind } from '../resources/usages/usage-ends';
import { placeIn } from '../synth/cdk8s-compat/api-objects';

const API_VERSION = 'kubernetes.m.crossplane.io/v1alpha1';

/**
 * A config for provider-kubernetes: the cluster that objects are applied to.
 *
 * @example
 * new KubernetesProviderConfig(chart, 'local', { credentials: KubernetesCredentials.injectedIdentity() });
 */
export class KubernetesProviderConfig extends ProviderConfig {
  /** Refers to a config that is defined elsewhere. */
  public static fromName(name: string, options: ProviderConfigReferenceOptions = {}): IProviderConfig {
    return configNamed(API_VERSION, name, options);
  }

  public constructor(parent: Construct, id: string, props: KubernetesProviderConfigProps) {
    super(parent, id, configProps(API_VERSION, props, ['identity'], clusterAccessSpec(props)));
    if (valueAt(props.identity?._spec, 'identity', 'type') === KubernetesIdentityType.NEBIUS_SERVICE_ACCOUNT) {
      throw misuse(
        this,
        'only provider-helm has Nebius identities, so the API server would refuse this config: use another identity',
      );
    }
  }
}

/** When a `KubernetesObject` counts as Ready. */
export enum ReadinessPolicy {
  /** Once the object has been created. */
  SUCCESSFUL_CREATE = 'SuccessfulCreate',
  /** When the object's own Ready condition is true. */
  DERIVE_FROM_OBJECT = 'DeriveFromObject',
  /** When all of the object's conditions are true. */
  ALL_TRUE = 'AllTrue',
}

/** Properties of `KubernetesObject`. */
export interface KubernetesObjectProps extends ManagedResourceOptions {
  /**
   * The object to apply: a cdk8s or cdk8s-plus object that has a `metadata.name`.
   *
   * It is removed from its chart, so that it is applied only to the target cluster. Changes that you make to it later
   * are still included.
   */
  readonly manifest: IConstruct;

  /**
   * When it counts as Ready. For a CEL query, use `spec.readiness`.
   * @default ReadinessPolicy.SUCCESSFUL_CREATE
   */
  readonly readiness?: ReadinessPolicy;

  /**
   * Use the legacy, cluster-scoped kind.
   * @default - true if its provider config, whether set here or in `Defaults`, has the scope `LEGACY`
   */
  readonly legacy?: boolean;

  /**
   * Fields of the spec that have no prop here, such as `references`.
   * @default - none
   */
  readonly spec?: { [key: string]: any };
}

/**
 * An object that provider-kubernetes applies to a cluster.
 *
 * @example
 * const settings = new kplus.ConfigMap(chart, 'settings-map', {
 *   metadata: { name: 'settings' },
 *   data: { currency: 'EUR' },
 * });
 * new KubernetesObject(chart, 'settings', {
 *   providerConfig: KubernetesProviderConfig.fromName('shop'),
 *   manifest: settings,
 * });
 */
export class KubernetesObject extends ManagedResource {
  public constructor(scope: Construct, id: string, props: KubernetesObjectProps) {
    const wrapped = takeOutOfChart(props.manifest, (problem) => misuseAt(scope, id, 'Object', problem));
    const manifest = Lazy.any({ produce: () => this.renderWrapped(props.manifest, wrapped) });
    super(scope, id, {
      ...resourceProps(scope, props, 'Object', API_VERSION, 'kubernetes.crossplane.io/v1alpha2'),
      forProvider: { manifest },
      spec: mergeFields('spec', props.spec, { readiness: props.readiness && { policy: props.readiness } }),
    });
  }

  /**
   * The wrapped construct is no longer in the app, so only this method validates it and notices objects that it has
   * added under itself.
   */
  private renderWrapped(construct: IConstruct, wrapped: ApiObject): unknown {
    for (const each of construct.node.findAll()) {
      if (each !== wrapped && ApiObject.isApiObject(each)) {
        throw misuse(
          this,
          `its manifest also holds the ${each.kind} at ${each.node.path}, which would be lost: ` +
            'wrap that in a KubernetesObject of its own',
        );
      }
      const [problem] = each.node.validate();
      if (problem) {
        throw misuse(this, `its manifest is invalid: ${problem}`);
      }
    }
    const manifest = wrapped.toJson();
    if (
      valueAt(manifest, 'metadata', 'labels', MUST_CREATE_LABEL) === 'true' &&
      !settingAt(this, 'assumedGuards')?.includes('must-create')
    ) {
      throw misuse(
        this,
        `its manifest is a ${wrapped.kind} marked mustCreate, which only a gate in the target cluster can enforce: ` +
          'install Guardrails there, and say so by calling Guardrails.assumeInstalled on this object',
      );
    }
    return manifest;
  }
}

function takeOutOfChart(construct: IConstruct, fail: (problem: string) => Error): ApiObject {
  const wrapped = Construct.isConstruct(construct) ? apiObjectOf(construct) : undefined;
  if (!wrapped) {
    throw fail('manifest is not one Kubernetes object: pass a cdk8s-plus object or an ApiObject');
  }
  if (!hasChosenName(wrapped)) {
    throw fail(
      `the name of the ${wrapped.kind} comes from its construct path, ` +
        'so moving it would replace it in the target cluster: give it a metadata.name',
    );
  }
  if (isNamespacedKind(wrapped) === false) {
    placeIn(wrapped, undefined);
  }
  const siblings = construct.node.scope!.node;
  // If several KubernetesObjects wrap it, it has already been removed, and another construct may now have its id.
  if (siblings.tryFindChild(construct.node.id) === construct) {
    siblings.tryRemoveChild(construct.node.id);
  }
  return wrapped;
}

/** A chosen name can equal the generated one. Only the props, which are private in cdk8s, tell the two apart. */
function hasChosenName(object: ApiObject): boolean {
  return (
    valueAt(object, 'props', 'metadata', 'name') !== undefined ||
    object.name !== object.chart.generateObjectName(object)
  );
}
