import type { ISecret } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import { configNamed, configProps } from './typed-props';
import { commonCredentials, credentialsSpec, required } from '../resources/configs/credentials';
import { ProviderConfig, type ProviderConfigOptions } from '../resources/configs/provider-config';
import type { IProviderConfig, ProviderConfigReferenceOptions } from '../resources/configs/provider-config-reference';
import type { Json } from '../resources/render';

const API_VERSION = 'gcp.m.upbound.io/v1beta1';

/**
 * How the GCP provider signs in.
 *
 * @example
 * // A service account's JSON key in a Secret:
 * GcpCredentials.fromSecret(Secrets.fromName('gcp-login'), 'key.json');
 *
 * // The Workload Identity of the provider's pod:
 * GcpCredentials.injectedIdentity();
 */
export class GcpCredentials {
  /** Reads a service account's JSON key from a key of a Secret. */
  public static fromSecret(secret: ISecret, key: string): GcpCredentials {
    return new GcpCredentials(commonCredentials.secret(secret, key));
  }

  /** Reads an OAuth access token from a key of a Secret. */
  public static fromAccessToken(secret: ISecret, key: string): GcpCredentials {
    return new GcpCredentials({ ...commonCredentials.secret(secret, key), source: 'AccessToken' });
  }

  /** Reads a JSON key from an environment variable of the provider's pod. */
  public static fromEnvironment(name: string): GcpCredentials {
    return new GcpCredentials(commonCredentials.environment(name));
  }

  /** Reads a JSON key from a file in the provider's pod. */
  public static fromFile(path: string): GcpCredentials {
    return new GcpCredentials(commonCredentials.file(path));
  }

  /** Uses the Workload Identity of the provider's pod. */
  public static injectedIdentity(): GcpCredentials {
    return new GcpCredentials(commonCredentials.injectedIdentity());
  }

  /** Impersonates a service account, named by its email address, with the pod's identity. */
  public static impersonate(serviceAccount: string): GcpCredentials {
    return new GcpCredentials({
      source: 'ImpersonateServiceAccount',
      impersonateServiceAccount: { name: required('service account', serviceAccount) },
    });
  }

  /** Uses a workload identity pool provider that trusts Upbound's identity provider. */
  public static upbound(providerId: string, serviceAccount: string): GcpCredentials {
    const federation = {
      providerID: required('provider id', providerId),
      serviceAccount: required('service account', serviceAccount),
    };
    return new GcpCredentials({ source: 'Upbound', upbound: { federation } });
  }

  /** Uses no credentials. */
  public static none(): GcpCredentials {
    return new GcpCredentials(commonCredentials.none());
  }

  /** @internal */
  public readonly _type = 'GcpCredentials';
  /** @internal */
  public readonly _spec: Json;

  private constructor(credentials: Json) {
    this._spec = { credentials };
  }
}

/** Properties of `GcpProviderConfig`. */
export interface GcpProviderConfigProps extends ProviderConfigOptions {
  /** How the provider signs in. */
  readonly credentials: GcpCredentials;

  /** The project for resources that do not set their own. */
  readonly projectId: string;

  /**
   * Fields of the spec that have no prop here, such as `billingProject`.
   * @default - none
   */
  readonly spec?: { [key: string]: any };
}

/**
 * A config for provider-upjet-gcp.
 *
 * @example
 * new GcpProviderConfig(chart, 'prod', {
 *   projectId: 'acme-prod',
 *   credentials: GcpCredentials.injectedIdentity(),
 * });
 */
export class GcpProviderConfig extends ProviderConfig {
  /** Refers to a config that is defined elsewhere. */
  public static fromName(name: string, options: ProviderConfigReferenceOptions = {}): IProviderConfig {
    return configNamed(API_VERSION, name, options);
  }

  public constructor(parent: Construct, id: string, props: GcpProviderConfigProps) {
    super(
      parent,
      id,
      configProps(API_VERSION, props, ['spec'], {
        ...credentialsSpec(props.credentials, 'GcpCredentials'),
        projectID: required('projectId', props.projectId),
      }),
    );
  }
}
