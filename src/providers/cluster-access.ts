import type { ISecret } from 'cdk8s-plus-28';
import { commonCredentials, credentialsSpec } from '../resources/configs/credentials';
import type { ProviderConfigOptions } from '../resources/configs/provider-config';
import type { Json } from '../resources/render';

/**
 * How the Kubernetes and Helm providers reach a cluster.
 *
 * @example
 * // Another cluster, through a kubeconfig in a Secret:
 * KubernetesCredentials.fromSecret(Secrets.fromName('shop-kubeconfig'));
 *
 * // The cluster that Crossplane runs in:
 * KubernetesCredentials.injectedIdentity();
 */
export class KubernetesCredentials {
  /** Reads a kubeconfig from a Secret, such as a cluster's `connectionSecret`. */
  public static fromSecret(secret: ISecret, key: string = 'kubeconfig'): KubernetesCredentials {
    return new KubernetesCredentials(commonCredentials.secret(secret, key));
  }

  /** Reads a kubeconfig from an environment variable of the provider's pod. */
  public static fromEnvironment(name: string): KubernetesCredentials {
    return new KubernetesCredentials(commonCredentials.environment(name));
  }

  /** Reads a kubeconfig from a file in the provider's pod. */
  public static fromFile(path: string): KubernetesCredentials {
    return new KubernetesCredentials(commonCredentials.file(path));
  }

  /** Works in Crossplane's own cluster, as the provider's ServiceAccount. */
  public static injectedIdentity(): KubernetesCredentials {
    return new KubernetesCredentials(commonCredentials.injectedIdentity());
  }

  /** @internal */
  public readonly _type = 'KubernetesCredentials';
  /** @internal */
  public readonly _spec: Json;

  private constructor(credentials: Json) {
    this._spec = { credentials };
  }
}

/** The cloud whose tokens a cluster accepts. */
export enum KubernetesIdentityType {
  /** Google application credentials, for GKE. */
  GOOGLE_APPLICATION = 'GoogleApplicationCredentials',
  /** An Azure service principal, for AKS. */
  AZURE_SERVICE_PRINCIPAL = 'AzureServicePrincipalCredentials',
  /** Azure Workload Identity, for AKS. */
  AZURE_WORKLOAD_IDENTITY = 'AzureWorkloadIdentityCredentials',
  /** An AWS web identity, for EKS. */
  AWS_WEB_IDENTITY = 'AWSWebIdentityCredentials',
  /** An Upbound token. */
  UPBOUND_TOKENS = 'UpboundTokens',
  /** A Nebius service account. Only the Helm provider has it. */
  NEBIUS_SERVICE_ACCOUNT = 'NebiusServiceAccountCredentials',
}

/**
 * A cloud identity that signs in to a cluster whose kubeconfig holds no credentials.
 *
 * @example
 * new HelmProviderConfig(chart, 'gke', {
 *   credentials: KubernetesCredentials.fromSecret(Secrets.fromName('gke-kubeconfig')),
 *   identity: KubernetesIdentity.injectedIdentity(KubernetesIdentityType.GOOGLE_APPLICATION),
 * });
 */
export class KubernetesIdentity {
  /** Reads the identity from a key of a Secret. */
  public static fromSecret(identityType: KubernetesIdentityType, secret: ISecret, key: string): KubernetesIdentity {
    return new KubernetesIdentity(identityType, commonCredentials.secret(secret, key));
  }

  /** Reads the identity from an environment variable of the provider's pod. */
  public static fromEnvironment(identityType: KubernetesIdentityType, name: string): KubernetesIdentity {
    return new KubernetesIdentity(identityType, commonCredentials.environment(name));
  }

  /** Reads the identity from a file in the provider's pod. */
  public static fromFile(identityType: KubernetesIdentityType, path: string): KubernetesIdentity {
    return new KubernetesIdentity(identityType, commonCredentials.file(path));
  }

  /** Uses the identity of the provider's pod. */
  public static injectedIdentity(identityType: KubernetesIdentityType): KubernetesIdentity {
    return new KubernetesIdentity(identityType, commonCredentials.injectedIdentity());
  }

  /** @internal */
  public readonly _type = 'KubernetesIdentity';
  /** @internal */
  public readonly _spec: Json;

  private constructor(type: KubernetesIdentityType, source: Json) {
    this._spec = { identity: { ...source, type } };
  }
}

/** Properties of `KubernetesProviderConfig` and `HelmProviderConfig`. */
export interface KubernetesProviderConfigProps extends ProviderConfigOptions {
  /** The cluster to work in. */
  readonly credentials: KubernetesCredentials;

  /**
   * A cloud identity to sign in with.
   * @default - the user in the kubeconfig
   */
  readonly identity?: KubernetesIdentity;
}

export function clusterAccessSpec({ credentials, identity }: KubernetesProviderConfigProps): Json {
  return {
    ...credentialsSpec(credentials, 'KubernetesCredentials'),
    ...(identity && credentialsSpec(identity, 'KubernetesIdentity')),
  };
}
