import type { ISecret } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import { configNamed, configProps } from './typed-props';
import { commonCredentials, credentialsSpec, required } from '../resources/configs/credentials';
import { ProviderConfig, type ProviderConfigOptions } from '../resources/configs/provider-config';
import type { IProviderConfig, ProviderConfigReferenceOptions } from '../resources/configs/provider-config-reference';
import { secretKey, type SecretKeyReference } from '../resources/configs/secrets';
import type { Json } from '../resources/render';

const API_VERSION = 'aws.m.upbound.io/v1beta1';

/** A role that is assumed with an OpenID Connect token. */
export interface AwsWebIdentityOptions {
  /** The ARN of the role. */
  readonly roleArn: string;

  /**
   * The name of the session.
   * @default - generated
   */
  readonly roleSessionName?: string;

  /**
   * The Secret key that holds the token.
   * @default - `tokenFile`
   */
  readonly tokenSecret?: SecretKeyReference;

  /**
   * The file in the provider's pod that holds the token.
   * @default - the file named by `AWS_WEB_IDENTITY_TOKEN_FILE`
   */
  readonly tokenFile?: string;
}

/**
 * How the AWS provider signs in.
 *
 * @example
 * // A credentials file in the key `ini` of a Secret:
 * AwsCredentials.fromSecret(Secrets.fromName('aws-login'), 'ini');
 *
 * // The IAM role of the provider's ServiceAccount:
 * AwsCredentials.irsa();
 */
export class AwsCredentials {
  /** Reads an AWS credentials file from a key of a Secret. */
  public static fromSecret(secret: ISecret, key: string): AwsCredentials {
    return new AwsCredentials(commonCredentials.secret(secret, key));
  }

  /** Uses the IAM role that the provider's ServiceAccount is annotated with. */
  public static irsa(): AwsCredentials {
    return new AwsCredentials({ source: 'IRSA' });
  }

  /** Uses EKS Pod Identity. */
  public static podIdentity(): AwsCredentials {
    return new AwsCredentials({ source: 'PodIdentity' });
  }

  /** Assumes a role with an OpenID Connect token. */
  public static webIdentity(options: AwsWebIdentityOptions): AwsCredentials {
    return new AwsCredentials({ source: 'WebIdentity', webIdentity: webIdentity(options) });
  }

  /** Assumes a role that trusts Upbound's identity provider. */
  public static upbound(roleArn: string): AwsCredentials {
    return new AwsCredentials({ source: 'Upbound', upbound: { webIdentity: webIdentity({ roleArn }) } });
  }

  /** Uses no credentials, as for a local emulator. */
  public static none(): AwsCredentials {
    return new AwsCredentials(commonCredentials.none());
  }

  /** @internal */
  public readonly _type = 'AwsCredentials';
  /** @internal */
  public readonly _spec: Json;

  private constructor(credentials: Json) {
    this._spec = { credentials };
  }
}

/** A role to assume after signing in. */
export interface AwsAssumeRole {
  /** The ARN of the role. */
  readonly roleArn: string;

  /**
   * The external id that the role's trust policy asks for.
   * @default - none
   */
  readonly externalId?: string;

  /**
   * Session tags.
   * @default - none
   */
  readonly tags?: { [key: string]: string };

  /**
   * Keys of the tags that carry over to the next role.
   * @default - none
   */
  readonly transitiveTagKeys?: string[];
}

/** Properties of `AwsProviderConfig`. */
export interface AwsProviderConfigProps extends ProviderConfigOptions {
  /** How the provider signs in. */
  readonly credentials: AwsCredentials;

  /**
   * Roles to assume, in order, after signing in.
   * @default - none
   */
  readonly assumeRoleChain?: AwsAssumeRole[];

  /**
   * Fields of the spec that have no prop here, such as `endpoint`.
   * @default - none
   */
  readonly spec?: { [key: string]: any };
}

/**
 * A config for provider-upjet-aws. The region is set on each resource.
 *
 * @example
 * new AwsProviderConfig(chart, 'prod', {
 *   credentials: AwsCredentials.irsa(),
 *   assumeRoleChain: [{ roleArn: 'arn:aws:iam::111122223333:role/crossplane' }],
 * });
 */
export class AwsProviderConfig extends ProviderConfig {
  /** Refers to a config that is defined elsewhere. */
  public static fromName(name: string, options: ProviderConfigReferenceOptions = {}): IProviderConfig {
    return configNamed(API_VERSION, name, options);
  }

  public constructor(parent: Construct, id: string, props: AwsProviderConfigProps) {
    super(
      parent,
      id,
      configProps(API_VERSION, props, ['assumeRoleChain', 'spec'], {
        ...credentialsSpec(props.credentials, 'AwsCredentials'),
        assumeRoleChain: props.assumeRoleChain?.map(assumeRole),
      }),
    );
  }
}

function webIdentity({ roleArn, roleSessionName, tokenSecret, tokenFile }: AwsWebIdentityOptions): Json {
  if (tokenSecret && tokenFile) {
    throw new Error(
      'a web identity has both tokenSecret and tokenFile, and the provider reads only one: drop the other',
    );
  }
  const fromSecret = tokenSecret && { source: 'Secret', secretRef: secretKey(tokenSecret.secret, tokenSecret.key) };
  const tokenConfig = tokenFile === undefined ? fromSecret : commonCredentials.file(tokenFile);
  return { roleARN: required('roleArn', roleArn), roleSessionName, tokenConfig };
}

function assumeRole({ roleArn, externalId, tags, transitiveTagKeys }: AwsAssumeRole): Json {
  return {
    roleARN: required('roleArn', roleArn),
    externalID: externalId,
    tags: tags && Object.entries(tags).map(([key, value]) => ({ key, value })),
    transitiveTagKeys,
  };
}
