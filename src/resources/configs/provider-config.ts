import { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import { usersOfConfig } from './config-users';
import { credentialsSpec, type ProviderCredentials } from './credentials';
import {
  configKindOf,
  defaultScopeOf,
  type IProviderConfig,
  type ProviderConfigAttributes,
  ProviderConfigScope,
  referToConfig,
  scopeProblem,
} from './provider-config-reference';
import type { SecretLike } from './secrets';
import { splitApiVersion } from '../../catalog/groups';
import { secretLookupOf } from '../../catalog/lore/credentials';
import { CrossplaneObject, type CrossplaneObjectOptions, type CrossplaneObjectProps } from '../crossplane-object';
import { checkOptionNames, misuseAt } from '../misuse';
import { qualifiedSecretRef } from '../qualified-secret';
import type { Json, Path } from '../render';
import { ownSettings } from '../settings';
import { strayConfigPropProblem } from '../stray-props';
import { enrolConfig } from '../usages/automatic-usages';

/** The properties that every provider config has. */
export interface ProviderConfigOptions extends CrossplaneObjectOptions {
  /**
   * Which resources can use it. This decides its kind.
   *
   * @default - `NAMESPACED`, or `LEGACY` if an `apiVersion` without `.m.` is given
   */
  readonly scope?: ProviderConfigScope;

  /**
   * Whether to add Usages that block the deletion of its Secrets while it exists.
   *
   * For a Helm, Kubernetes or SQL config, Usages also block the deletion of the cluster or database that writes the
   * Secret, while any resource uses the config.
   *
   * @default - the value in `Defaults`, or else true
   */
  readonly automaticUsages?: boolean;
}

/** Properties of `ProviderConfig`. */
export interface ProviderConfigProps extends ProviderConfigOptions {
  /** The API group and version of the provider's configs, such as `gitlab.m.crossplane.io/v1beta1`. */
  readonly apiVersion: string;

  /**
   * How the provider signs in.
   * @default - whatever `spec` says
   */
  readonly credentials?: ProviderCredentials;

  /**
   * The other fields of the spec. A Secret anywhere in it is written as a reference.
   * @default - none
   */
  readonly spec?: { [key: string]: any };
}

/**
 * A config for any provider: it tells managed resources which account to work in, and how to sign in.
 *
 * @example
 * new ProviderConfig(chart, 'gitlab', {
 *   apiVersion: 'gitlab.m.crossplane.io/v1beta1',
 *   credentials: ProviderCredentials.fromSecret(Secrets.fromName('gitlab-token'), 'token'),
 *   spec: { baseURL: 'https://git.example.com' },
 * });
 */
export class ProviderConfig extends CrossplaneObject implements IProviderConfig {
  /** Refers to a config that is defined elsewhere. */
  public static fromAttributes(attributes: ProviderConfigAttributes): IProviderConfig {
    checkOptionNames('ProviderConfig.fromAttributes', attributes, ['apiVersion', 'name', 'scope', 'namespace']);
    return referToConfig(attributes);
  }

  /** Which resources can use it. */
  public readonly scope: ProviderConfigScope;

  // The parameter is not called `scope`, here or in subclasses, because Python turns the prop of that name into a
  // second parameter.
  public constructor(parent: Construct, id: string, props: ProviderConfigProps) {
    super(parent, id, define(parent, id, props));
    this.scope = props.scope ?? defaultScopeOf(this.apiGroup);
    ownSettings(this).automaticUsages = props.automaticUsages;
    enrolConfig(this);
  }

  /**
   * Every object in the app that uses this config, whichever library defined the object. This includes objects that
   * refer to the config by name, and those that get it as a default.
   */
  public get users(): ApiObject[] {
    return usersOfConfig(this);
  }

  /** @internal */
  public _secretRef(secret: SecretLike, path: Path): Json {
    if (!this.namespaced || this._quirks?.isLocalSecret(path)) {
      return super._secretRef(secret, path);
    }
    const lookup = secretLookupOf(this.apiGroup, path.slice(1));
    if (lookup === 'local') {
      return super._secretRef(secret, path);
    }
    const namespace = secret.metadata?.namespace ?? this.namespace;
    // Where the provider ignores the namespace, any value satisfies the schema.
    if (lookup === 'replaced') {
      return { ...super._secretRef(secret, path), namespace: namespace ?? 'default' };
    }
    return qualifiedSecretRef(this, secret.name, namespace, path);
  }
}

function define(parent: Construct, id: string, props: ProviderConfigProps): CrossplaneObjectProps {
  const { group } = splitApiVersion(props.apiVersion ?? '');
  const scope = props.scope ?? defaultScopeOf(group);
  const kind = configKindOf(scope);
  const problem = scopeProblem(group, scope) ?? strayConfigPropProblem(props, ['apiVersion', 'spec']);
  if (problem) {
    throw misuseAt(parent, id, kind, problem);
  }
  if (props.credentials && props.spec?.credentials) {
    throw misuseAt(parent, id, kind, 'credentials are given twice, and one would be lost: drop spec.credentials');
  }
  return {
    apiVersion: props.apiVersion,
    kind,
    metadata: props.metadata,
    namespaced: scope === ProviderConfigScope.NAMESPACED,
    spec: { ...props.spec, ...(props.credentials && credentialsSpec(props.credentials, 'ProviderCredentials')) },
  };
}
