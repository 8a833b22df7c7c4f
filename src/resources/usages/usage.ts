import { ApiObject, type ApiObjectMetadata, type ApiObjectProps, Chart } from 'cdk8s';
import { Construct, type IConstruct } from 'constructs';
import { apiObjectOf, describeEnd, type End, endOf, isAttached } from './usage-ends';
import { endSpec, usageName, usageShape } from './usage-shape';
import { COMPOSITE_LABEL, OWN_COMPOSITE } from '../../model/keys';
import { countOnlyOwnInstances, placeIn } from '../../synth/cdk8s-compat/api-objects';
import { Synthesis } from '../../synth/synthesis';
import type { ProviderConfig } from '../configs/provider-config';
import type { IProviderConfig } from '../configs/provider-config-reference';
import type { ManagedResource } from '../managed/managed-resource';
import type { IManagedResource } from '../managed/references';
import { misuse, misuseAt } from '../misuse';
import { nameProblem } from '../names';
import { markUsageCreated, settingAt } from '../settings';

// `of` and `by` also list the two classes that implement two of the interfaces. Without them, Java could not choose
// among its overloads.
/** Properties of `Usage`. */
export interface UsageProps {
  /** The target, whose deletion is blocked: a construct, a Secret, or a resource or config defined elsewhere. */
  readonly of: IConstruct | IManagedResource | IProviderConfig | ManagedResource | ProviderConfig;

  /**
   * The user, which needs the target. Crossplane deletes the Usage when the user is deleted.
   *
   * @default - none: deletion is refused until the Usage is deleted
   */
  readonly by?: IConstruct | IManagedResource | IProviderConfig | ManagedResource | ProviderConfig;

  /**
   * Shown to whoever tries to delete the object. Required without `by`.
   * @default - Crossplane's message names the `by` object
   */
  readonly reason?: string;

  /**
   * Have Crossplane repeat a refused delete of `of` once this Usage is gone.
   *
   * Crossplane remembers a refused delete for ever, even a dry run. With this on, removing only the user can destroy a
   * target that is still in the manifests, so the checks warn about it. It cannot be set without `by`.
   *
   * @default false
   */
  readonly replayDeletion?: boolean;

  /**
   * Name, labels and annotations. The namespace follows from the two ends.
   * @default - a name derived from the two ends
   */
  readonly metadata?: ApiObjectMetadata;
}

/**
 * A Crossplane Usage, which blocks the deletion of an object, either until its user is gone or until the Usage is.
 *
 * It picks the kind of Usage that works for the scopes of the two objects. The methods `uses` and `protect` are
 * shorter, so use this class for objects that are not constructs of this library.
 *
 * @example
 * const flags = new kplus.ConfigMap(chart, 'flags', { metadata: { name: 'flags' } });
 * new Usage(chart, 'keep-flags', { of: flags, reason: 'every service reads it' });
 */
export class Usage extends ApiObject {
  /** Whether this kind of Usage is namespaced. */
  public readonly namespaced: boolean;

  /** The reason, if one was given. */
  public readonly reason?: string;

  /** @internal */
  public readonly _ends: { readonly of: object; readonly by?: object };

  public constructor(scope: Construct, id: string, props: UsageProps) {
    const { manifest, namespaced } = define(scope, id, props);
    super(scope, id, manifest);
    placeIn(this, manifest.metadata?.namespace);
    this.namespaced = namespaced;
    this.reason = props.reason;
    this._ends = { of: props.of, by: props.by };
    markUsageCreated(this);
    Synthesis.of(this);
  }

  /**
   * Allows this Usage to be removed while its user stays.
   *
   * Deliver this call one commit before you remove the Usage. Without it, a deleted Usage waits for its user, and keeps
   * blocking the deletion of the target. After this call, the Usage no longer orders the deletion if it is pruned
   * together with its user and its target.
   */
  public allowRemoval(): void {
    // cdk8s cannot remove a label, but leaves out one that has no value.
    this.metadata.addLabel(COMPOSITE_LABEL, undefined as never);
  }
}

countOnlyOwnInstances(Usage);

function define(scope: Construct, id: string, props: UsageProps): { manifest: ApiObjectProps; namespaced: boolean } {
  const fail = (problem: string): Error => misuseAt(scope, id, 'Usage', problem);
  const [of, by] = endsOf(scope, props, fail);
  if (!by && !props.reason?.trim()) {
    throw fail(
      `the API server refuses a Usage with neither a user nor a reason: say why ${describeEnd(of)} is protected`,
    );
  }
  if (!by && props.replayDeletion) {
    throw fail(
      `with replayDeletion, lifting the protection would delete ${describeEnd(of)} if anyone had ever tried to: ` +
        'drop replayDeletion',
    );
  }
  const shape = usageShape(of, by, settingAt(scope, 'legacyUsages') ?? false);
  if ('problem' in shape) {
    throw fail(shape.problem);
  }
  const given = props.metadata?.namespace;
  if (given !== undefined && given !== shape.namespace) {
    throw fail(
      `in namespace "${given}" it would protect nothing: drop metadata.namespace, which follows from the two ends`,
    );
  }
  const name = props.metadata?.name ?? usageName(of, by);
  const problem = nameProblem(name);
  if (problem) {
    throw fail(problem);
  }
  // Only with this label does a Usage that is pruned together with its ends go on blocking until its user is gone.
  const labels = by ? { [COMPOSITE_LABEL]: OWN_COMPOSITE, ...props.metadata?.labels } : props.metadata?.labels;
  const spec = {
    of: endSpec(of, shape.namespace),
    by: by && endSpec(by, shape.namespace),
    reason: props.reason,
    // False is written out so that it overwrites a true in the cluster, however the manifest is applied.
    replayDeletion: by && (props.replayDeletion ?? (settingAt(scope, 'verbatim') ? undefined : false)),
  };
  const metadata = { ...props.metadata, name, namespace: shape.namespace, labels };
  return { manifest: { apiVersion: shape.apiVersion, kind: shape.kind, metadata, spec }, namespaced: shape.namespaced };
}

/**
 * Identifies the target and the user. If one is defined elsewhere and has no namespace, it is taken to be in the
 * namespace of the other, or else in the Usage's default namespace.
 */
function endsOf(scope: Construct, props: UsageProps, fail: (problem: string) => Error): [End, End | undefined] {
  const given = props.by === undefined ? [props.of] : [props.of, props.by];
  const ends = given.map((target) => {
    const end = target && endOf(target);
    if (!end) {
      throw fail(
        'each end must be one Kubernetes object: ' +
          'pass a managed resource, a config, a cdk8s-plus object or an ApiObject',
      );
    }
    if (Construct.isConstruct(target) && !isAttached(apiObjectOf(target) ?? target)) {
      throw fail(
        `${describeEnd(end)} is not applied to this cluster, so the Usage would protect nothing: ` +
          'name the KubernetesObject that wraps it',
      );
    }
    if (end.isScopeGuessed) {
      throw fail(
        `cannot tell whether ${describeEnd(end)} is namespaced, and the wrong kind of Usage would protect nothing: ` +
          'define it as a CrossplaneObject, ' +
          'or name it with new ResourceReference({ apiVersion, kind, name, namespaced })',
      );
    }
    return end;
  });
  const fallback = ends[1]?.namespace ?? ends[0].namespace ?? props.metadata?.namespace ?? Chart.of(scope).namespace;
  const [of, by] = ends.map((end, index) => {
    const target = given[index];
    const isStandIn = !Construct.isConstruct(target) || !apiObjectOf(target);
    return isStandIn && end.namespaced ? { ...end, namespace: end.namespace ?? fallback } : end;
  });
  return [of, by];
}

/** The Usage behind `by.uses(of)`. Asking twice gives the same one. */
export function usageOf(by: ApiObject, of: UsageProps['of']): Usage {
  const props = { of, by };
  const id = usageName(...endsOf(by, props, (problem) => misuse(by, problem)));
  return (by.node.tryFindChild(id) as Usage | undefined) ?? new Usage(by, id, props);
}

/** The Usage behind `of.protect(reason)`. Asking twice gives the same one. */
export function protectionOf(of: ApiObject, reason: string): Usage {
  const usage =
    (of.node.tryFindChild('Protection') as Usage | undefined) ?? new Usage(of, 'Protection', { of, reason });
  if (usage.reason !== reason) {
    throw misuse(
      of,
      `it is already protected because of "${usage.reason}", and a second reason would be lost: give both in one call`,
    );
  }
  return usage;
}
