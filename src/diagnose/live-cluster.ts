import { Commands } from './commands';
import { deletedAt, errorOf, finalizersOf, isTerminating, waitsForProvider } from './status';
import { splitApiVersion } from '../catalog/groups';
import { groupBy, pushTo } from '../model/collections/multimap';
import { reach } from '../model/collections/traversal';
import { EdgeKind } from '../model/edges';
import { DELETION_ATTEMPT_ANNOTATION } from '../model/keys';
import { Fields, fieldsOf, listOf, textOf, valueAt } from '../model/manifest';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { Coverage } from '../model/sources/coverage';
import { Managed } from '../model/views/managed';
import { USAGE_GROUP, UsageLink } from '../model/views/usages';

export const CONFIG_USAGE = 'ProviderConfigUsage';
/** What the API server answers when a provider tries to record its config usage in a terminating Namespace. */
export const NAMESPACE_IS_CLOSED = 'unable to create new content in namespace';
const USAGES = { group: USAGE_GROUP, kind: 'Usage' };
/** Crossplane puts it on the target of every Usage. */
const IN_USE_LABEL = 'crossplane.io/in-use';
/** A running provider reacts to a deletion within seconds. */
const MINUTES_TO_REACT = 2;
/** Clouds take less than this to delete even a database or a cluster. */
const MINUTES_TO_FINISH = 60;
const PROPAGATION_POLICIES = ['Background', 'Foreground', 'Orphan'];

/** The graph of a snapshot, with the links that only a running cluster has: owners, config usages and finalizers. */
export class LiveCluster {
  private readonly byUid: Map<string, ModelObject[]>;
  private readonly byOwner = new Map<unknown, ModelObject[]>();
  private readonly configUsagesByName: Map<string, ModelObject[]>;
  private readonly configUsagesByConfig: Map<string, ModelObject[]>;
  private readonly usageLinks: Map<ModelObject, UsageLink>;
  /** The Namespaces that a provider reports to be terminating, for a snapshot that lacks them. */
  private readonly reportedClosed: ReadonlySet<string | undefined>;

  constructor(
    public readonly model: Model,
    public readonly coverage: Coverage,
    public readonly commands: Commands,
    public readonly now: Date,
  ) {
    this.byUid = groupBy(model.objects, ({ metadata }) => textOf(metadata.uid));
    for (const object of model.objects) {
      ownerReferencesOf(object).forEach(({ uid }) => pushTo(this.byOwner, uid, object));
    }
    const configUsages = model.objects.filter(({ kind }) => kind === CONFIG_USAGE);
    this.configUsagesByName = groupBy(configUsages, ({ name }) => name);
    this.configUsagesByConfig = groupBy(
      configUsages,
      ({ group, manifest }) => `${group}/${valueAt(manifest, 'providerConfigRef', 'name')}`,
    );
    this.usageLinks = new Map(model.usages.map((link) => [link.object, link]));
    const reporting = model.resources.filter(({ object }) => errorOf(object).includes(NAMESPACE_IS_CLOSED));
    this.reportedClosed = new Set(reporting.map(({ object }) => object.namespace));
  }

  /** Whether the snapshot proves that the object does not exist. */
  public isGone(object: ModelObject): boolean {
    return !object.declared && this.coverage.covers(object);
  }

  public minutesTerminating(object: ModelObject): number {
    return (this.now.getTime() - Date.parse(deletedAt(object) ?? '')) / 60_000 || 0;
  }

  /** Whether a running provider would have reacted to its deletion by now. */
  public isLate(object: ModelObject): boolean {
    return this.minutesTerminating(object) > MINUTES_TO_REACT;
  }

  /** Whether any deletion would have finished by now. */
  public isOverdue(object: ModelObject): boolean {
    return this.minutesTerminating(object) > MINUTES_TO_FINISH;
  }

  public crdOf({ group, facts }: ModelObject): ModelObject | undefined {
    const name = `${facts?.plural}.${group}`;
    return this.model.index.find({ group: 'apiextensions.k8s.io', kind: 'CustomResourceDefinition', name });
  }

  /** What the object needs through edges of this kind. */
  public needed(object: ModelObject, ...kinds: EdgeKind[]): ModelObject[] {
    const edges = this.model.needs(object).filter(({ kind }) => kinds.includes(kind));
    return [...new Set(edges.map(({ to }) => to))];
  }

  /** The objects of the snapshot that need this one through edges of this kind. */
  public needing(object: ModelObject, ...kinds: EdgeKind[]): ModelObject[] {
    const edges = this.model.neededBy(object).filter(({ kind, from }) => kinds.includes(kind) && from.declared);
    return [...new Set(edges.map(({ from }) => from))];
  }

  /** The object's Namespace, if that is being deleted. Nothing can be created there any more. */
  public closedNamespaceOf(object: ModelObject): ModelObject | undefined {
    const [namespace] = this.needed(object, 'namespace');
    const isClosed = namespace?.declared ? isTerminating(namespace) : this.reportedClosed.has(object.namespace);
    return isClosed ? namespace : undefined;
  }

  /** Whether it is terminating, or will be as soon as Kubernetes gets to it in emptying its Namespace. */
  public isLeaving(object: ModelObject): boolean {
    if (isTerminating(object) || !object.declared || !this.closedNamespaceOf(object)) {
      return isTerminating(object);
    }
    // A Usage from another Namespace outlives this one, and keeps protecting the object.
    const users = [...reach(this.model, [object], 'neededBy', ({ kind }) => kind === 'usage')];
    const usages = users.flatMap((user) => this.model.usagesOf(user).map((usage) => usage.object));
    return (
      !this.mayHaveUnseenUsage(object) && [...users, ...usages].every(({ namespace }) => namespace === object.namespace)
    );
  }

  /** Whether Crossplane has refused to delete it, and still would. */
  public isRefused(object: ModelObject): boolean {
    const wasAttempted = PROPAGATION_POLICIES.includes(object.annotation(DELETION_ATTEMPT_ANNOTATION) ?? '');
    const isInUse = (): boolean => this.model.usagesOf(object).length > 0 || this.mayHaveUnseenUsage(object);
    return wasAttempted && !isTerminating(object) && isInUse();
  }

  public isPending(object: ModelObject): boolean {
    return isTerminating(object) || this.isRefused(object);
  }

  /** Whether Kubernetes will delete the object because all its owners are going or gone. */
  public hasLostOwners(object: ModelObject): boolean {
    const isLost = (reference: Fields): boolean => {
      const owner = this.withUid(reference.uid);
      if (owner) {
        return isTerminating(owner) && !finalizersOf(owner).includes('orphan');
      }
      const named = this.referredTo(reference, object.namespace);
      return named !== undefined && this.isGone(named);
    };
    const references = ownerReferencesOf(object);
    return references.length > 0 && references.every(isLost);
  }

  /** These objects and all that goes with them: what they own, and the composite resource of a claim. */
  public withDependents(objects: readonly ModelObject[]): ModelObject[] {
    const all = new Set(objects);
    for (const object of all) {
      [...this.ownedBy(object), this.compositeOfClaim(object)].forEach((each) => each && all.add(each));
    }
    return [...all];
  }

  /** The object as a managed resource, if it is leaving and cannot go without its provider. */
  public leavingResource(object: ModelObject): Managed | undefined {
    return waitsForProvider(object) && this.isLeaving(object) ? this.model.managed(object) : undefined;
  }

  public resourcesAmong(objects: readonly ModelObject[]): Managed[] {
    return objects.flatMap((object) => this.model.managed(object) ?? []);
  }

  public withUid(uid: unknown): ModelObject | undefined {
    return this.byUid.get(String(uid))?.[0];
  }

  public ownedBy({ metadata }: ModelObject): readonly ModelObject[] {
    return (metadata.uid !== undefined && this.byOwner.get(metadata.uid)) || [];
  }

  /** The ProviderConfigUsage of a resource. It is named after the resource's uid. */
  public configUsageOf({ metadata }: ModelObject): ModelObject | undefined {
    return this.configUsagesByName.get(String(metadata.uid))?.[0];
  }

  /** The ProviderConfigUsages that name a config of this kind and name, in any Namespace. */
  public configUsagesNaming({ group, kind, name }: ModelObject): ModelObject[] {
    return (this.configUsagesByConfig.get(`${group}/${name}`) ?? []).filter(
      ({ manifest }) => (valueAt(manifest, 'providerConfigRef', 'kind') ?? kind) === kind,
    );
  }

  /** The ProviderConfigUsages that keep this config from going. */
  public configUsagesHolding(config: ModelObject): ModelObject[] {
    return this.configUsagesNaming(config).filter(
      ({ namespace }) => !config.namespace || namespace === config.namespace,
    );
  }

  /** The resource that a ProviderConfigUsage was made for, whether or not it is in the snapshot. */
  public resourceOf(configUsage: ModelObject): ModelObject | undefined {
    return this.referredTo(fieldsOf(configUsage.manifest.resourceRef), configUsage.namespace);
  }

  /** The object that a reference with `apiVersion`, `kind` and `name` means. */
  public referredTo(reference: Fields, namespace: string | undefined): ModelObject | undefined {
    const [apiVersion, kind, name] = [reference.apiVersion, reference.kind, reference.name].map(textOf);
    if (!apiVersion || !kind || !name) {
      return undefined;
    }
    const { group, version } = splitApiVersion(apiVersion);
    return this.model.index.node({ group, kind, namespace, name }, version);
  }

  /** The objects that have to go before this one can. */
  public awaitedBy(object: ModelObject): ModelObject[] {
    const isPending = (each: ModelObject): boolean => this.isPending(each);
    if (!isTerminating(object)) {
      return this.isRefused(object) ? this.model.usagesOf(object).map((usage) => usage.by?.target ?? usage.object) : [];
    }
    const finalizers = finalizersOf(object);
    const usage = this.usageLinkOf(object);
    const awaited = [
      ...(object.role === 'namespace' ? this.needing(object, 'namespace') : []),
      ...(object.role === 'definition' ? this.needing(object, 'definition') : []),
      ...(finalizers.includes('foregroundDeletion') ? this.ownedBy(object).filter(isPending) : []),
      // provider-kubernetes puts such a finalizer on whatever an Object depends on.
      ...finalizers.map((finalizer) => this.withUid(/\/referred-by-object-(.+)/.exec(finalizer)?.[1])),
      this.compositeOfClaim(object),
      usage?.by?.target,
      usage?.of.target && this.isRefused(usage.of.target) ? usage.of.target : undefined,
      object.kind === CONFIG_USAGE ? this.resourceOf(object) : undefined,
      ...(object.role === 'config' ? this.usersOfConfig(object) : []),
      // A cloud refuses to delete a network, for one, while there are subnets in it.
      ...(errorOf(object) ? this.needing(object, 'reference').filter(isPending) : []),
    ];
    return [...new Set(awaited)].filter((each): each is ModelObject => each?.declared === true);
  }

  public usageLinkOf(usage: ModelObject): UsageLink | undefined {
    return this.usageLinks.get(usage);
  }

  /** The resources that name this config, or whose ProviderConfigUsage still does. */
  public usersOfConfig(config: ModelObject): ModelObject[] {
    const recorded = this.configUsagesHolding(config).flatMap((usage) => this.withUid(usage.name) ?? []);
    return [...new Set([...this.needing(config, 'config'), ...recorded])];
  }

  private compositeOfClaim({ role, spec }: ModelObject): ModelObject | undefined {
    return role === 'managed' ? undefined : this.referredTo(fieldsOf(spec.resourceRef), undefined);
  }

  private mayHaveUnseenUsage(object: ModelObject): boolean {
    return object.label(IN_USE_LABEL) === 'true' && !this.coverage.covers(USAGES);
  }
}

export function ownerReferencesOf({ metadata }: ModelObject): Fields[] {
  return listOf(metadata.ownerReferences).map(fieldsOf);
}
