import type { ISecret } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import { isQualifiedPackage } from '../../model/names';
import { CrossplaneObject, type CrossplaneObjectOptions } from '../crossplane-object';
import { misuse } from '../misuse';
import type { IDeploymentRuntimeConfig } from './runtime-config';
import { checkSecret } from '../configs/secrets';

/** Properties of `Provider`. */
export interface ProviderProps extends CrossplaneObjectOptions {
  /**
   * The package, with its registry and a tag or digest, such as
   * `xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2.6.0`.
   */
  readonly package: string;

  /**
   * The runtime config that says how the provider's pod runs.
   *
   * @default - the runtime config named `default`
   */
  readonly runtimeConfig?: IDeploymentRuntimeConfig;

  /**
   * Kinds to serve, as globs over `<plural>.<group>`, such as `*.s3.aws.m.upbound.io`. Needs Crossplane 2.
   * @default - no activation policy; Crossplane's chart installs one that activates everything
   */
  readonly activate?: string[];

  /**
   * Secrets for pulling the package. They must be in Crossplane's namespace.
   * @default - none
   */
  readonly packagePullSecrets?: ISecret[];

  /**
   * Other fields of the spec, such as `revisionHistoryLimit`.
   * @default - none
   */
  readonly spec?: { [key: string]: any };
}

/**
 * Installs a provider package, and activates its kinds.
 *
 * @example
 * new Provider(chart, 'provider-aws-s3', {
 *   package: 'xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2.6.0',
 *   activate: ['*.s3.aws.m.upbound.io'],
 * });
 */
export class Provider extends CrossplaneObject {
  /** The ManagedResourceActivationPolicy, if `activate` was given. */
  public readonly activationPolicy?: CrossplaneObject;

  public constructor(scope: Construct, id: string, props: ProviderProps) {
    const { metadata, runtimeConfig, packagePullSecrets, activate } = props;
    const spec = {
      ...props.spec,
      package: props.package,
      ...(runtimeConfig && { runtimeConfigRef: { name: runtimeConfig.name } }),
      ...(packagePullSecrets && {
        packagePullSecrets: packagePullSecrets.map((secret) => ({ name: checkSecret(secret).name })),
      }),
    };
    super(scope, id, { apiVersion: 'pkg.crossplane.io/v1', kind: 'Provider', metadata, namespaced: false, spec });
    if (!props.package || !isQualifiedPackage(props.package)) {
      throw misuse(
        this,
        `Crossplane 2 refuses the package "${props.package}": write it as registry.example/path:tag, or with a digest`,
      );
    }
    if (activate?.length === 0) {
      throw misuse(
        this,
        'the API server refuses an empty activation policy: list a kind in activate, or drop the prop',
      );
    }
    this.activationPolicy =
      activate &&
      new CrossplaneObject(this, 'ActivationPolicy', {
        apiVersion: 'apiextensions.crossplane.io/v1alpha1',
        kind: 'ManagedResourceActivationPolicy',
        metadata: { name: this.name },
        namespaced: false,
        spec: { activate },
      });
  }
}
