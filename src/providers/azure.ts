import type { ISecret } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import { configNamed, configProps } from './typed-props';
import { commonCredentials, credentialsSpec, required } from '../resources/configs/credentials';
import { ProviderConfig, type ProviderConfigOptions } from '../resources/configs/provider-config';
import type { IProviderConfig, ProviderConfigReferenceOptions } from '../resources/configs/provider-config-reference';
import type { Json } from '../resources/render';

const API_VERSION = 'azure.m.upbound.io/v1beta1';

/** The subscription that an identity works in. */
export interface AzureSubscriptionOptions {
  /** The id of the subscription. */
  readonly subscriptionId: string;

  /** The id of its Entra tenant. */
  readonly tenantId: string;
}

/** An identity that has a client id. */
export interface AzureIdentityOptions extends AzureSubscriptionOptions {
  /** The client id of the managed identity or application. */
  readonly clientId: string;
}

/** An identity that signs in with a federated token. */
export interface AzureOidcOptions extends AzureIdentityOptions {
  /**
   * The file in the provider's pod that holds the token.
   * @default - the file that Azure Workload Identity mounts
   */
  readonly tokenFile?: string;
}

/**
 * How the Azure provider signs in.
 *
 * @example
 * AzureCredentials.oidcTokenFile({
 *   subscriptionId: 'my-subscription-id',
 *   tenantId: 'my-tenant-id',
 *   clientId: 'my-client-id',
 * });
 */
export class AzureCredentials {
  /** Reads a service principal's JSON from a key of a Secret. */
  public static fromSecret(secret: ISecret, key: string): AzureCredentials {
    return new AzureCredentials(commonCredentials.secret(secret, key));
  }

  /** Reads a service principal's JSON from a file in the provider's pod. */
  public static fromFile(path: string): AzureCredentials {
    return new AzureCredentials(commonCredentials.file(path));
  }

  /** Uses the managed identity of the provider's node. */
  public static systemAssignedIdentity(options: AzureSubscriptionOptions): AzureCredentials {
    return new AzureCredentials({ source: 'SystemAssignedManagedIdentity' }, subscription(options));
  }

  /** Uses a managed identity that is assigned to the provider's node. */
  public static userAssignedIdentity(options: AzureIdentityOptions): AzureCredentials {
    return new AzureCredentials({ source: 'UserAssignedManagedIdentity' }, identity(options));
  }

  /** Uses a federated token, as Azure Workload Identity provides. */
  public static oidcTokenFile(options: AzureOidcOptions): AzureCredentials {
    return new AzureCredentials(
      { source: 'OIDCTokenFile' },
      { ...identity(options), oidcTokenFilePath: options.tokenFile },
    );
  }

  /** Uses an application that trusts Upbound's identity provider. */
  public static upbound(options: AzureIdentityOptions): AzureCredentials {
    return new AzureCredentials({ source: 'Upbound' }, identity(options));
  }

  /** Uses no credentials. */
  public static none(): AzureCredentials {
    return new AzureCredentials(commonCredentials.none());
  }

  /** @internal */
  public readonly _type = 'AzureCredentials';
  /** @internal */
  public readonly _spec: Json;

  private constructor(credentials: Json, fields: Json = {}) {
    this._spec = { credentials, ...fields };
  }
}

/** Properties of `AzureProviderConfig`. */
export interface AzureProviderConfigProps extends ProviderConfigOptions {
  /** How the provider signs in. */
  readonly credentials: AzureCredentials;

  /**
   * The Azure cloud, such as `usgovernment` or `china`.
   * @default - the public cloud
   */
  readonly environment?: string;

  /**
   * Fields of the spec that have no prop here, such as `storageUseAzureAD`.
   * @default - none
   */
  readonly spec?: { [key: string]: any };
}

/**
 * A config for provider-upjet-azure.
 *
 * @example
 * new AzureProviderConfig(chart, 'prod', {
 *   credentials: AzureCredentials.fromSecret(Secrets.fromName('azure-login'), 'credentials'),
 * });
 */
export class AzureProviderConfig extends ProviderConfig {
  /** Refers to a config that is defined elsewhere. */
  public static fromName(name: string, options: ProviderConfigReferenceOptions = {}): IProviderConfig {
    return configNamed(API_VERSION, name, options);
  }

  public constructor(parent: Construct, id: string, props: AzureProviderConfigProps) {
    super(
      parent,
      id,
      configProps(API_VERSION, props, ['environment', 'spec'], {
        ...credentialsSpec(props.credentials, 'AzureCredentials'),
        environment: props.environment,
      }),
    );
  }
}

function subscription({ subscriptionId, tenantId }: AzureSubscriptionOptions): Json {
  return { subscriptionID: required('subscriptionId', subscriptionId), tenantID: required('tenantId', tenantId) };
}

function identity(options: AzureIdentityOptions): Json {
  return { ...subscription(options), clientID: required('clientId', options.clientId) };
}
