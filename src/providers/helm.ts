import { Chart } from 'cdk8s';
import type { ISecret } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import { clusterAccessSpec, type KubernetesProviderConfigProps } from './cluster-access';
import { configNamed, configProps, mergeFields, resourceProps } from './typed-props';
import { ProviderConfig } from '../resources/configs/provider-config';
import type { IProviderConfig, ProviderConfigReferenceOptions } from '../resources/configs/provider-config-reference';
import { checkSecret, secretKey, type SecretKeyReference } from '../resources/configs/secrets';
import { ManagedResource, type ManagedResourceOptions } from '../resources/managed/managed-resource';
import { misuseAt } from '../resources/misuse';
import type { Json } from '../resources/render';

const API_VERSION = 'helm.m.crossplane.io/v1beta1';

/**
 * A config for provider-helm: the cluster that releases are installed in.
 *
 * @example
 * new HelmProviderConfig(chart, 'shop', {
 *   credentials: KubernetesCredentials.fromSecret(Secrets.fromName('shop-kubeconfig')),
 * });
 */
export class HelmProviderConfig extends ProviderConfig {
  /** Refers to a config that is defined elsewhere. */
  public static fromName(name: string, options: ProviderConfigReferenceOptions = {}): IProviderConfig {
    return configNamed(API_VERSION, name, options);
  }

  public constructor(parent: Construct, id: string, props: KubernetesProviderConfigProps) {
    super(parent, id, configProps(API_VERSION, props, ['identity'], clusterAccessSpec(props)));
  }
}

/** Where a Helm chart comes from: a repository and a name, or a URL. */
export interface HelmChartSource {
  /**
   * The repository, `https://` or `oci://`.
   * @default - `url` is used
   */
  readonly repository?: string;

  /**
   * The name of the chart in the repository.
   * @default - `url` is used
   */
  readonly name?: string;

  /**
   * The version of the chart.
   * @default - the latest at installation
   */
  readonly version?: string;

  /**
   * The digest of a chart in an OCI repository.
   * @default - not pinned
   */
  readonly digest?: string;

  /**
   * The URL of a packaged chart.
   * @default - `repository` and `name` are used
   */
  readonly url?: string;

  /**
   * A Secret with the `username` and `password` for the repository.
   * @default - none
   */
  readonly pullSecret?: ISecret;
}

/** Properties of `HelmRelease`. */
export interface HelmReleaseProps extends ManagedResourceOptions {
  /** The chart to install. */
  readonly chart: HelmChartSource;

  /**
   * The namespace to install into, in the target cluster.
   * @default - the namespace of this object; for a legacy release, the namespace of its cdk8s chart
   */
  readonly targetNamespace?: string;

  /**
   * The values to install the chart with. A `null` removes one of the chart's defaults.
   * @default - the chart's own default values
   */
  readonly values?: { [key: string]: any };

  /**
   * Secret keys that each hold a values file.
   * @default - none
   */
  readonly valuesFromSecrets?: SecretKeyReference[];

  /**
   * Single values to read from Secrets, by their path, such as `auth.password`.
   * @default - none
   */
  readonly setFromSecrets?: { [path: string]: SecretKeyReference };

  /**
   * Whether the release becomes Ready only after its workloads are ready.
   *
   * @default false
   */
  readonly wait?: boolean;

  /**
   * Use the legacy, cluster-scoped kind.
   * @default - true if its provider config, whether set here or in `Defaults`, has the scope `LEGACY`
   */
  readonly legacy?: boolean;

  /**
   * Fields of `forProvider` that have no prop here, such as `skipCRDs`.
   * @default - none
   */
  readonly forProvider?: { [key: string]: any };

  /**
   * Fields of the spec that have no prop here, such as `rollbackLimit`.
   * @default - none
   */
  readonly spec?: { [key: string]: any };
}

/**
 * A Helm release that provider-helm installs. Its name in the target cluster is the external name.
 *
 * @example
 * new HelmRelease(chart, 'podinfo', {
 *   providerConfig: HelmProviderConfig.fromName('shop'),
 *   chart: { repository: 'https://stefanprodan.github.io/podinfo', name: 'podinfo', version: '6.7.1' },
 *   values: { replicaCount: 2 },
 * });
 */
export class HelmRelease extends ManagedResource {
  public constructor(scope: Construct, id: string, props: HelmReleaseProps) {
    const common = resourceProps(scope, props, 'Release', API_VERSION, 'helm.crossplane.io/v1beta1');
    const { pullSecret, ...chart } = props.chart ?? {};
    if (!chart.url && !(chart.repository && chart.name)) {
      throw misuseAt(
        scope,
        id,
        'Release',
        'the provider could not find the chart: give chart.repository and chart.name, or chart.url',
      );
    }
    const forProvider = mergeFields('forProvider', props.forProvider, {
      chart: { ...chart, pullSecretRef: pullSecret && checkSecret(pullSecret) },
      namespace: props.targetNamespace,
      values: props.values,
      valuesFrom: props.valuesFromSecrets?.map(({ secret, key }) => ({ secretKeyRef: secretKey(secret, key) })),
      set: props.setFromSecrets && Object.entries(props.setFromSecrets).map(valueFromSecret),
      wait: props.wait,
    });
    if (!common.namespaced && (forProvider.namespace ??= Chart.of(scope).namespace) === undefined) {
      throw misuseAt(
        scope,
        id,
        'Release',
        'the API server refuses a legacy release with no namespace to install into: set targetNamespace',
      );
    }
    super(scope, id, { ...common, forProvider, spec: props.spec });
  }
}

function valueFromSecret([name, { secret, key }]: [string, SecretKeyReference]): Json {
  return { name, valueFrom: { secretKeyRef: secretKey(secret, key) } };
}
