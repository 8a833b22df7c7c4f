import { ApiObject, ApiObjectMetadata, ApiObjectProps } from 'cdk8s';
import { Construct } from 'constructs';
import { healthCustomizations } from './argo-cd-health';
import { BACKGROUND_FINALIZER, BACKGROUND_PRUNE } from '../model/engines/argo-cd';
import { misuseAt } from '../resources/misuse';
import { kebabCase, nameProblem } from '../resources/names';
import { countOnlyOwnInstances } from '../synth/cdk8s-compat/api-objects';
import { Synthesis } from '../synth/synthesis';

/** Properties of `ArgoCdApplication`. */
export interface ArgoCdApplicationProps {
  /** The Git repository that holds the synthesized manifests. */
  readonly repoUrl: string;

  /** Their folder in the repository, such as `dist`. Its subfolders are read too. */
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
   * The namespace of objects that name none.
   * @default - none
   */
  readonly destinationNamespace?: string;

  /**
   * Sync every commit, and undo changes made in the cluster.
   * @default true
   */
  readonly automated?: boolean;

  /**
   * Have an automated sync delete what left Git, which destroys the external resources that are not orphaned.
   * @default true
   */
  readonly prune?: boolean;

  /**
   * Name, namespace, labels and annotations.
   * @default - named after the construct id, in the namespace `argocd`
   */
  readonly metadata?: ApiObjectMetadata;
}

/** API groups that Argo CD should judge beside those under crossplane.io and upbound.io. `*` is a wildcard. */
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
 * An Argo CD Application that deletes in the background, since a foreground delete strands resources, and that retries
 * a failed sync. Define it in another App than the one it syncs.
 */
export class ArgoCdApplication extends ApiObject {
  /**
   * Entries for the ConfigMap argocd-cm, which is where Argo CD keeps health checks. With them a wave ends when its
   * resources are both Ready and Synced; the built-in checks pass a resource that has no status yet.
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
    // Of several resources finalizers, Argo CD obeys the first.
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
