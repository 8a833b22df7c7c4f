import { ApiObject, Lazy } from 'cdk8s';
import { Construct, type IConstruct } from 'constructs';
import { splitApiVersion } from '../../catalog/groups';
import { type Identity, keyOf as keyOfIdentity } from '../../model/model-object';
import { scopeOf } from '../../model/scope';
import { composerOf } from '../composing';

/** An object as a Usage names it. */
export interface End {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly namespaced: boolean;
  /** Absent when cluster-scoped, or left to the deployment. */
  readonly namespace?: string;
  /** Whether the kind is unknown, so that its scope was guessed from whether the object has a namespace. */
  readonly isScopeGuessed?: boolean;
}

/** The ApiObject behind a construct, if there is one. */
export function apiObjectOf(construct: IConstruct): ApiObject | undefined {
  let current: IConstruct | undefined = construct;
  while (current && !ApiObject.isApiObject(current)) {
    current = current.node.defaultChild;
  }
  return current as ApiObject | undefined;
}

/** Whether the construct is still in its app. One that a `KubernetesObject` wraps is not. */
export function isAttached(construct: IConstruct): boolean {
  return construct.node.scopes.every(
    (each) =>
      !each.node.scope || composerOf(each)?.scope === each || each.node.scope.node.tryFindChild(each.node.id) === each,
  );
}

/** Identifies a construct or a stand-in. Undefined if it is not one Kubernetes object. */
export function endOf(target: object): End | undefined {
  const found = (Construct.isConstruct(target) && apiObjectOf(target)) || target;
  const {
    apiVersion,
    kind,
    name,
    namespaced: stated,
    namespace: own,
    metadata,
  } = found as Partial<End & Pick<ApiObject, 'metadata'>>;
  if (!apiVersion || !kind || !name) {
    return undefined;
  }
  const namespace = own ?? metadata?.namespace;
  const known = stated ?? isNamespacedKind(found as ApiObject);
  const namespaced = known ?? namespace !== undefined;
  return {
    apiVersion,
    kind,
    name,
    namespaced,
    namespace: namespaced ? namespace : undefined,
    isScopeGuessed: known === undefined,
  };
}

/** cdk8s gives every object the chart's namespace, so having one proves nothing. Only the kind decides. */
export function isNamespacedKind(object: ApiObject): boolean | undefined {
  const { apiVersion, kind } = object;
  const known = scopeOf({ apiVersion, kind });
  if (known !== undefined || !ApiObject.isApiObject(object)) {
    return known;
  }
  return scopeOf(object.toJson()) ?? (object.metadata.namespace === object.chart.namespace ? undefined : true);
}

type NamedEnd = Pick<End, 'apiVersion' | 'kind' | 'name' | 'namespace'>;

export function identityOf({ apiVersion, kind, name, namespace }: NamedEnd): Identity {
  return { group: splitApiVersion(apiVersion).group, kind, namespace: textOf(namespace ?? ''), name: textOf(name) };
}

/** Equal for two ends that are one object, whatever API version they are written in. */
export function keyOf(end: NamedEnd): string {
  return keyOfIdentity(identityOf(end));
}

export function describeEnd(end: End): string {
  return `${end.kind} "${textOf(end.name)}"`;
}

export function textOf(name: string | Lazy): string {
  return name instanceof Lazy ? name.produce() : name;
}
