import type { Construct } from 'constructs';
import { CrossplaneObject, type CrossplaneObjectOptions } from '../crossplane-object';
import { checkReferencedName } from '../names';
import type { Json } from '../render';

/** A runtime config, defined in this app or elsewhere. */
export interface IDeploymentRuntimeConfig {
  /** Its `metadata.name`. */
  readonly name: string;
}

/** Properties of `DeploymentRuntimeConfig`. */
export interface DeploymentRuntimeConfigProps extends CrossplaneObjectOptions {
  /**
   * A fixed name for the provider's ServiceAccount, which a cloud's trust policy can rely on. Two providers must not
   * have the same one.
   *
   * @default - a name that changes with each version of the provider
   */
  readonly serviceAccountName?: string;

  /**
   * Annotations of the ServiceAccount, such as `eks.amazonaws.com/role-arn`.
   * @default - none
   */
  readonly serviceAccountAnnotations?: { [key: string]: string };

  /**
   * Arguments of the provider, such as `--poll=5m`.
   * @default - none
   */
  readonly args?: string[];

  /**
   * Environment variables of the provider.
   * @default - none
   */
  readonly env?: { [name: string]: string };

  /**
   * The number of pods. 0 stops the provider.
   * @default 1
   */
  readonly replicas?: number;

  /**
   * Labels of the pod, such as `azure.workload.identity/use`.
   * @default - only Crossplane's
   */
  readonly podLabels?: { [key: string]: string };

  /**
   * Other fields of the pod's spec, such as `tolerations` or `volumes`.
   * @default - none
   */
  readonly podSpec?: { [key: string]: any };

  /**
   * Other fields of the provider's container, such as `resources` or `volumeMounts`.
   * @default - none
   */
  readonly container?: { [key: string]: any };
}

/**
 * How Crossplane runs a provider's pod. Several providers can share one.
 *
 * @example
 * const irsa = new DeploymentRuntimeConfig(chart, 'irsa', {
 *   serviceAccountAnnotations: { 'eks.amazonaws.com/role-arn': 'arn:aws:iam::111122223333:role/crossplane' },
 * });
 * new Provider(chart, 'provider-aws-s3', {
 *   package: 'xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2.6.0',
 *   runtimeConfig: irsa,
 * });
 */
export class DeploymentRuntimeConfig extends CrossplaneObject implements IDeploymentRuntimeConfig {
  /** Refers to a runtime config that is defined elsewhere. */
  public static fromName(name: string): IDeploymentRuntimeConfig {
    checkReferencedName('DeploymentRuntimeConfig', name);
    return { name };
  }

  public constructor(scope: Construct, id: string, props: DeploymentRuntimeConfigProps = {}) {
    const { metadata, serviceAccountName: name, serviceAccountAnnotations: annotations } = props;
    const serviceAccountTemplate = (name ?? annotations) && { metadata: { name, annotations } };
    const spec = { deploymentTemplate: deploymentTemplate(props), serviceAccountTemplate };
    super(scope, id, {
      apiVersion: 'pkg.crossplane.io/v1beta1',
      kind: 'DeploymentRuntimeConfig',
      metadata,
      namespaced: false,
      spec,
    });
  }
}

function deploymentTemplate({
  args,
  env,
  replicas,
  podLabels,
  podSpec,
  container,
}: DeploymentRuntimeConfigProps): Json | undefined {
  if ([args, env, replicas, podLabels, podSpec, container].every((each) => each === undefined)) {
    return undefined;
  }
  const variables = Object.entries(env ?? {}).map(([name, value]) => ({ name, value }));
  // Crossplane merges only a container of this name into its own; any other becomes a sidecar.
  const runtime = {
    ...container,
    name: 'package-runtime',
    args: joined(args, container?.args),
    env: joined(variables, container?.env),
  };
  const template = {
    metadata: podLabels && { labels: podLabels },
    spec: { ...podSpec, containers: joined([runtime], podSpec?.containers) },
  };
  // The schema demands a selector, although Crossplane overwrites it.
  return { spec: { replicas, selector: {}, template } };
}

function joined(first: readonly unknown[] = [], second: readonly unknown[] = []): unknown[] | undefined {
  return first.length + second.length > 0 ? [...first, ...second] : undefined;
}
