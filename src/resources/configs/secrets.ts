import type { EnvValue, EnvValueFromSecretOptions, ISecret } from 'cdk8s-plus-28';
import { Construct } from 'constructs';
import { oneLineError } from '../../synth/mistake';
import { checkOptionNames } from '../misuse';
import { checkReferencedName } from '../names';

/** The value of a field that takes a whole Secret. */
export interface SecretReference {
  /** A cdk8s-plus Secret, `Secrets.fromName(...)`, or a resource's `connectionSecret`. */
  readonly secret: ISecret;
}

/** The value of a field that takes one key of a Secret. */
export interface SecretKeyReference extends SecretReference {
  /** The key that holds the value. */
  readonly key: string;
}

/** Options of a Secret that is defined elsewhere. */
export interface SecretOptions {
  /**
   * The namespace of the Secret. It is required if a cluster-scoped object reads the Secret.
   * @default - the namespace of the object that reads it
   */
  readonly namespace?: string;
}

/**
 * Refers to Secrets that are defined elsewhere.
 *
 * @example
 * const login = Secrets.fromName('aws-login', { namespace: 'crossplane-system' });
 * new AwsProviderConfig(chart, 'shared', {
 *   scope: ProviderConfigScope.CLUSTER,
 *   credentials: AwsCredentials.fromSecret(login, 'ini'),
 * });
 */
export class Secrets {
  /** Refers to a Secret by name. Unlike `Secret.fromSecretName` of cdk8s-plus, this can also give its namespace. */
  public static fromName(name: string, options: SecretOptions = {}): ISecret {
    checkOptionNames('Secrets.fromName', options, ['namespace']);
    checkReferencedName('Secret', name, options.namespace);
    return new NamedSecret(name, options.namespace);
  }

  private constructor() {}
}

/** `ISecret` demands a construct, but this one emits nothing and so needs no place in the app. */
class NamedSecret extends Construct implements ISecret {
  public readonly apiVersion = 'v1';
  public readonly apiGroup = '';
  public readonly kind = 'Secret';
  public readonly resourceType = 'secrets';
  public readonly resourceName: string;
  public readonly metadata: { readonly namespace?: string };

  public constructor(
    public readonly name: string,
    namespace?: string,
  ) {
    super(undefined as never, '');
    this.resourceName = name;
    this.metadata = { namespace };
  }

  public envValue(key: string, options?: EnvValueFromSecretOptions): EnvValue {
    // Loaded here, because only an app that defines containers has a use for cdk8s-plus.
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    const plus: typeof import('cdk8s-plus-28') = require('cdk8s-plus-28');
    return plus.EnvValue.fromSecretValue({ secret: this, key }, options);
  }
}

/** A Secret of any cdk8s-plus version, a plain ApiObject, or one of ours. */
export interface SecretLike {
  readonly name: string;
  readonly metadata?: { readonly namespace?: string };
}

export function isSecret(value: unknown): value is SecretLike {
  if (!Construct.isConstruct(value)) {
    return false;
  }
  const { apiVersion, kind } = value as Partial<ISecret>;
  return kind === 'Secret' && apiVersion === 'v1';
}

/** Checks the arguments of a credentials factory, where a name in place of the Secret would render as nonsense. */
export function secretKey(secret: ISecret, key: string): SecretKeyReference {
  if (!key) {
    throw oneLineError(`no key was given for Secret "${checkSecret(secret).name}": name the key that holds the value`);
  }
  return { secret: checkSecret(secret), key };
}

export function checkSecret(secret: ISecret): ISecret {
  if (isSecret(secret)) {
    return secret;
  }
  throw new Error(
    'expected a Secret: pass a cdk8s-plus Secret, Secrets.fromName(name), ' +
      'or the connectionSecret of a managed resource',
  );
}
