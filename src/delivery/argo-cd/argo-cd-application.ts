import { ApiObject, ApiObjectMetadata, ApiObjectProps } from 'cdk8s';
import { Construct } from 'constructs';
import { healthCustomizations } from './argo-cd-health';
import { BACKGROUND_FINALIZER, BACKGROUND_PRUNE } from '../../model/engines/argo-cd';
import { misuseAt } from '../../resources/misuse';
import { kebabCase, nameProblem } from '../../resources/names';
import { countOnlyOwnInstances } from '../../synth/cdk8s-compat/api-objects';
import { Synthesis } from '../../synth/synthesis';

/** Properties of `ArgoCdApplication`. */
export interface ArgoCdApplicationProps {
  /** The Git repository that holds the synthesized manifests. */
  readonly repoUrl: string;

  /** The folder of the manifests within the repository, such as `dist`. Its subfolders are read too. */
  readonly path: string;

  /**
   * The branch, tag or commit to follow.
   * @default "HEAD"
   */
  readonly targetRevision?: string;

  /**
   * The Argo CD project.
   * @default "default"
   */
  readonly project?: string;

  /**
   * The API server of the cluster that runs Crossplane.
   * @default - the cluster that Argo CD runs in
   */
  readonly destinationServer?: string;

  /**
   * The namespace for objects whose manifests do not set one.
   *
   * @default - none
   */
  readonly destinationNamespace?: string;

  /**
   * Sync every commit, and undo changes made in the cluster.
   * @default true
   */
  readonly automated?: boolean;

  /**
   * Whether an automated sync deletes objects that were removed from Git. Deleting a managed resource destroys its
   * external resource, unless it is orphaned.
   *
   * @default true
   */
  readonly prune?: boolean;

  /**
   * Name, namespace, labels and annotations.
   * @default - named after the construct id, in the namespace `argocd`
   */
  readonly metadata?: ApiObjectMetadata;
}

/**
 * More API groups to write health checks for.
 *
 * The groups under crossplane.io and upbound.io are always covered. `*` is a wildcard.
 */
export interface ArgoCdHealthCheckOptions {
  /**
   * Groups of other providers, such as `*.example.org`.
   * @default - none
   */
  readonly providerGroups?: string[];

  /**
   * Groups that hold only your composite resources and claims.
   * @default - none
   */
  readonly compositeGroups?: string[];
}

/**
 * An Argo CD Application with settings that are safe for Crossplane.
 *
 * It deletes in the background, because a foreground delete can leave managed resources stuck, and it retries a failed
 * sync. Define it in a different App from the one that it syncs.
 *
 * @example
 * const bootstrap = new App({ outdir: 'bootstrap' });
 * new ArgoCdApplication(new Chart(bootstrap, 'apps'), 'orders', {
 *   repoUrl: 'https://example.org/infra.git',
 *   path: 'dist',
 * });
 */
export class ArgoCdApplication extends ApiObject {
  /**
   * Returns health checks for Crossplane's kinds, as entries to add to the ConfigMap argocd-cm.
   *
   * With them, a sync wave ends only when its resources are both Ready and Synced. Argo CD's built-in checks count a
   * resource that has no status yet as healthy.
   */
  public static healthChecks(options: ArgoCdHealthCheckOptions = {}): { [key: string]: string } {
    return {
      'resource.customizations': healthCustomizations(options.providerGroups ?? [], options.compositeGroups ?? []),
    };
  }

  public constructor(scope: Construct, id: string, props: ArgoCdApplicationProps) {
    super(scope, id, define(scope, id, props));
    Synthesis.of(this);
  }
}

countOnlyOwnInstances(ArgoCdApplication);

function define(scope: Construct, id: string, props: ArgoCdApplicationProps): ApiObjectProps {
  const name = props.metadata?.name ?? kebabCase(id);
  const problem =
    nameProblem(name) ??
    (props.repoUrl && props.path ? undefined : 'it would sync nothing: give both repoUrl and path');
  if (problem) {
    throw misuseAt(scope, id, 'Application', problem);
  }
  for (const prop of ['automated', 'prune'] as const) {
    if (typeof (props[prop] ?? true) !== 'boolean') {
      throw misuseAt(scope, id, 'Application', `${prop} is ${JSON.stringify(props[prop])}: use true or false`);
    }
  }
  return {
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    // If an Application has several resources finalizers, Argo CD obeys the first, so ours goes first.
    metadata: {
      ...props.metadata,
      name,
      namespace: props.metadata?.namespace ?? 'argocd',
      finalizers: [...new Set([BACKGROUND_FINALIZER, ...(props.metadata?.finalizers ?? [])])],
    },
    spec: {
      project: props.project ?? 'default',
      source: {
        repoURL: props.repoUrl,
        path: props.path,
        targetRevision: props.targetRevision ?? 'HEAD',
        directory: { recurse: true },
      },
      destination: {
        server: props.destinationServer ?? 'https://kubernetes.default.svc',
        namespace: props.destinationNamespace,
      },
      syncPolicy: {
        automated: props.automated === false ? undefined : { prune: props.prune ?? true, selfHeal: true },
        syncOptions: [BACKGROUND_PRUNE],
        // A guard or a Usage refuses a delete until the object's last user is gone, and each refusal fails the sync.
        retry: { limit: 20, refresh: true, backoff: { duration: '5s', factor: 2, maxDuration: '3m' } },
      },
    },
  };
}
