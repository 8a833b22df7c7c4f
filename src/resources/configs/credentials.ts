import type { ISecret } from 'cdk8s-plus-28';
import type { Json } from '../render';
import { secretKey } from './secrets';
import { oneLineError } from '../../synth/mistake';

/** The `credentials` blocks that crossplane-runtime defines for every provider. */
export const commonCredentials = {
  secret: (secret: ISecret, key: string): Json => ({ source: 'Secret', secretRef: secretKey(secret, key) }),
  environment: (name: string): Json => ({ source: 'Environment', env: { name: required('variable name', name) } }),
  file: (path: string): Json => ({ source: 'Filesystem', fs: { path: required('path', path) } }),
  injectedIdentity: (): Json => ({ source: 'InjectedIdentity' }),
  none: (): Json => ({ source: 'None' }),
};

/** Refuses a missing value that no schema would catch, such as an unset environment variable. */
export function required(what: string, value: string): string {
  if (!value) {
    throw oneLineError(`these credentials have no ${what}, so the provider could not sign in: give one`);
  }
  return value;
}

/** The spec fields of credentials, after making sure that they are for this provider. */
export function credentialsSpec(
  credentials: { readonly _type: string; readonly _spec: Json } | undefined,
  type: string,
): Json {
  if (credentials?._type === type) {
    return credentials._spec;
  }
  throw oneLineError(
    `expected ${type}, got ${credentials?._type ?? typeof credentials}: use one of the factories of ${type}`,
  );
}

/**
 * Credentials for a provider that has no class of its own.
 *
 * Each method sets `credentials.source` together with the fields that this source requires.
 *
 * @example
 * ProviderCredentials.fromSecret(Secrets.fromName('gitlab-token'), 'token');
 */
export class ProviderCredentials {
  /** Reads them from a key of a Secret. */
  public static fromSecret(secret: ISecret, key: string): ProviderCredentials {
    return new ProviderCredentials(commonCredentials.secret(secret, key));
  }

  /** Reads them from an environment variable of the provider's pod. */
  public static fromEnvironment(name: string): ProviderCredentials {
    return new ProviderCredentials(commonCredentials.environment(name));
  }

  /** Reads them from a file in the provider's pod. */
  public static fromFile(path: string): ProviderCredentials {
    return new ProviderCredentials(commonCredentials.file(path));
  }

  /** Uses the identity of the provider's pod. */
  public static injectedIdentity(): ProviderCredentials {
    return new ProviderCredentials(commonCredentials.injectedIdentity());
  }

  /** Uses no credentials. */
  public static none(): ProviderCredentials {
    return new ProviderCredentials(commonCredentials.none());
  }

  /** @internal */
  public readonly _type = 'ProviderCredentials';
  /** @internal */
  public readonly _spec: Json;

  private constructor(credentials: Json) {
    this._spec = { credentials };
  }
}
