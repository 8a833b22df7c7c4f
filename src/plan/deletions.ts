import { isUnderArgo } from './argo';
import { Pairing } from './changes/pairing';
import { isDroppedByComposite } from './composed/ownership';
import { UnitChanges } from './unit-changes';
import { groupBy, pushTo } from '../model/collections/multimap';
import { InstalledGuard } from '../model/deletion/guards';
import { Protection } from '../model/deletion/protection';
import { EdgeKind } from '../model/edges';
import { isOrdered } from '../model/engines';
import { USED_BY_ANNOTATION } from '../model/keys';
import { Model } from '../model/model';
import { keyOf, ModelObject } from '../model/model-object';
import { UsageLink } from '../model/views/usages';
import { targetsOwnCluster, wrappedBy } from '../model/views/wrapped';

/** When the object at the end of such an edge is deleted, Kubernetes or Crossplane deletes the one at its start. */
const CASCADING_EDGES: readonly EdgeKind[] = ['namespace', 'provider', 'definition', 'writer'];

/**
 * What is deleted from the cluster, and in what order. This is all read from BEFORE, because an object is deleted with
 * the settings that the cluster already has.
 */
export class Deletions {
  /** What the delivery engine deletes, and the entries that a composite drops. */
  public readonly pruned: ReadonlySet<ModelObject>;
  /**
   * The pruned objects, and everything that is deleted with them. Some are not declared, and some are still in AFTER.
   */
  public readonly all: ReadonlySet<ModelObject>;

  private readonly before: Model;
  private readonly causes = new Map<ModelObject, ModelObject[]>();
  private readonly roots = new Map<ModelObject, ModelObject>();
  private readonly protection: Protection;
  private usagesInAfter?: ReadonlyMap<ModelObject, UsageLink>;
  private guardingUsages?: ReadonlyMap<ModelObject, readonly UsageLink[]>;
  private wrappedInAfter?: ReadonlySet<string>;

  constructor(
    private readonly pairing: Pairing,
    private readonly units: UnitChanges,
  ) {
    this.before = pairing.before;
    const owned = this.before.usages.filter((usage) => isOwnedUnderArgo(usage) && !pairing.next(usage.object));
    const neverPruned = new Set(owned.map(({ object }) => object));
    const isPruned = (object: ModelObject): boolean =>
      object.composed
        ? isDroppedByComposite(pairing, object)
        : units.deletes(object, pairing.next(object)) && !neverPruned.has(object);
    const staying = this.before.objects.filter(
      (object) => object.origin.unit && !object.composed && pairing.next(object),
    );
    this.pruned = new Set([...pairing.dropped, ...staying].filter(isPruned));

    const collected = new Map<ModelObject, ModelObject[]>();
    for (const { object, by } of this.before.usages) {
      if (by?.target && !pairing.next(object) && !this.pruned.has(object)) {
        pushTo(collected, by.target, object);
      }
    }
    const all = new Set(this.pruned);
    for (const object of all) {
      for (const victim of [...this.takenWith(object), ...(collected.get(object) ?? [])]) {
        pushTo(this.causes, victim, object);
        if (!all.has(victim)) {
          this.roots.set(victim, this.rootOf(object));
          all.add(victim);
        }
      }
    }
    this.all = all;
    this.protection = new Protection(this.before, (usage) => this.keepsBlocking(usage));
  }

  public goes(object: ModelObject): boolean {
    return this.all.has(object);
  }

  /** Whether the object is deleted permanently. One that AFTER still declares is created again. */
  public leaves(object: ModelObject): boolean {
    return this.all.has(object) && !this.pairing.next(object);
  }

  /** The objects whose deletion deletes this one. */
  public causesOf(object: ModelObject): readonly ModelObject[] {
    return this.causes.get(object) ?? [];
  }

  /** The pruned object that the deletion of this one goes back to. */
  public rootOf(object: ModelObject): ModelObject {
    return this.roots.get(object) ?? object;
  }

  /** Whether the object is sure to be there until `user`, which goes too, is gone. */
  public outlives(object: ModelObject, user: ModelObject): boolean {
    const waits = (each: ModelObject): boolean =>
      !this.goes(each) ||
      each === user ||
      this.protection.isHeld(user, each) ||
      (each.role === 'namespace' && this.guardsNamespace(each, user));
    const threats = new Set([object]);
    for (const threat of threats) {
      if (waits(threat)) {
        continue;
      }
      if (this.pruned.has(threat) && !this.isPrunedFirst(user, threat)) {
        return false;
      }
      this.causesOf(threat).forEach((cause) => threats.add(cause));
    }
    return true;
  }

  /** Whether the engine waits until `first` is gone before it prunes `then`. */
  public isPrunedFirst(first: ModelObject, then: ModelObject): boolean {
    // A Namespace is gone only when its contents are, and a definition only when the objects of its kind are.
    const holders = this.causesOf(first).filter(({ role }) => role === 'namespace' || role === 'definition');
    return (
      this.pruned.has(then) &&
      !then.composed &&
      [first.delivered, ...holders].some((object) => this.pruned.has(object) && this.units.isOrdered(object, then))
    );
  }

  /** Whether admission refuses to delete the Namespace while this member is in it. */
  public guardsNamespace(namespace: ModelObject, member: ModelObject): boolean {
    const { guards } = this.before;
    if (member.namespace !== namespace.name) {
      return false;
    }
    if (this.guardingUsagesOf(namespace).some(({ by }) => by?.target === member)) {
      return true;
    }
    if (member.role === 'managed') {
      return this.isInForce(guards.namespaceGuard(namespace, member), namespace);
    }
    const installed = guards.providerNamespaceGuards;
    return (
      member.role === 'composite' &&
      guards.hasNamespaceGuard(namespace) &&
      (!installed.length || installed.some((guard) => this.isInForce(guard, namespace)))
    );
  }

  /** Whether admission refuses to delete the Secret while this config exists. */
  public guardsSecret(secret: ModelObject, config: ModelObject): boolean {
    return this.isInForce(this.before.guards.credentialsGuard(config, secret), this.rootOf(secret));
  }

  /** Whether something in AFTER makes this object again, such as an ExternalSecret that takes over a Secret. */
  public isReplaced(object: ModelObject): boolean {
    const { after } = this.pairing;
    const node = after.index.get(object.key);
    if (
      node &&
      after.needs(node).some(({ kind, to }) => kind === 'writer' && !this.goes(this.pairing.previous(to) ?? to))
    ) {
      return true;
    }
    this.wrappedInAfter ??= new Set(
      after.resources.flatMap((resource) => {
        const wrapped = targetsOwnCluster(resource.config) && wrappedBy(resource);
        return wrapped ? [keyOf(wrapped)] : [];
      }),
    );
    return this.wrappedInAfter.has(object.key);
  }

  /** What Kubernetes or Crossplane deletes next when this object is deleted, whether or not this change deletes it. */
  public takenWith(object: ModelObject): ModelObject[] {
    if (this.isRefusedNamespace(object)) {
      return [];
    }
    const victims = this.cascadeOf(object);
    const resource = this.before.managed(object);
    const wrapped = resource?.deletion.destroys && targetsOwnCluster(resource.config) ? wrappedBy(resource) : undefined;
    const inner = wrapped && (this.before.index.find(wrapped) ?? this.before.index.get(keyOf(wrapped)));
    return inner && inner !== object ? [...victims, inner] : victims;
  }

  /** Whether this is a Namespace that Guardrails refuse to delete, however long the engine tries. */
  public isRefusedNamespace(object: ModelObject): boolean {
    return object.role === 'namespace' && this.isRefusedForGood(object, this.cascadeOf(object));
  }

  /**
   * Whether a Usage that this change removes waits for its user. Crossplane takes the label for that off a Usage that
   * its composite drops, but the template of a `Composition` construct keeps the Usage until a dropped user is gone.
   */
  public waitsWhenRemoved({ object, by, survivesPrune }: UsageLink): boolean {
    if (!object.composed || this.goes(object.composed.composite) || this.pairing.next(object)) {
      return survivesPrune;
    }
    return object.annotation(USED_BY_ANNOTATION) !== undefined && by?.target !== undefined && this.goes(by.target);
  }

  /** A Usage of BEFORE as it is once AFTER is applied. */
  private current(usage: UsageLink): UsageLink {
    this.usagesInAfter ??= new Map(this.pairing.after.usages.map((link) => [link.object, link]));
    return this.usagesInAfter.get(this.pairing.latest(usage.object)) ?? usage;
  }

  /** A guard counts only if the cluster has it already, and still has it when the guarded object is deleted. */
  private isInForce(guard: InstalledGuard | 'assumed' | undefined, guarded: ModelObject): boolean {
    if (typeof guard !== 'object') {
      return guard !== undefined;
    }
    const parts = [guard.policy, guard.binding];
    const { installed } = this.pairing.after.guards;
    if (parts.every((part) => this.pairing.next(part))) {
      return installed.some(({ binding }) => binding.key === guard.binding.key);
    }
    return parts.every((part) => !this.pruned.has(part) || isOrdered(guarded, part, 'prune'));
  }

  /** The Usages in this Namespace that make Guardrails refuse to delete it. */
  private guardingUsagesOf(namespace: ModelObject): readonly UsageLink[] {
    const { usages, guards, index } = this.before;
    this.guardingUsages ??= groupBy(usages, (usage) => {
      const home = index.find({ group: '', kind: 'Namespace', name: usage.object.namespace ?? '' });
      return home && this.isInForce(guards.usageGuard(home, this.current(usage)), home) ? home : undefined;
    });
    return this.guardingUsages.get(namespace) ?? [];
  }

  /** Whether a guard refuses to delete the Namespace because of something in it that nobody deletes. */
  private isRefusedForGood(namespace: ModelObject, members: readonly ModelObject[]): boolean {
    const stays = (object: ModelObject): boolean => !this.pruned.has(object) && !this.pruned.has(object.delivered);
    // An ordering Usage is deleted with its user, and no sooner.
    const usageStays = ({ object, by }: UsageLink): boolean => stays(by?.target ?? object);
    return (
      members.some((member) => member.role === 'managed' && stays(member) && this.guardsNamespace(namespace, member)) ||
      this.guardingUsagesOf(namespace).some(usageStays)
    );
  }

  private cascadeOf(object: ModelObject): ModelObject[] {
    return this.before
      .edgesTo(object)
      .filter(({ kind }) => CASCADING_EDGES.includes(kind))
      .map(({ from }) => from)
      .concat(this.before.edgesFrom(object).flatMap(({ kind, to }) => (kind === 'composes' ? [to] : [])));
  }

  /** Whether a Usage goes on blocking for as long as its user is there. */
  private keepsBlocking(usage: UsageLink): boolean {
    const { object, by } = usage;
    const next = this.current(usage);
    if (!next.blocks || next.of.target?.key !== usage.of.target?.key || next.by?.target?.key !== by?.target?.key) {
      return false;
    }
    if (this.waitsWhenRemoved(usage)) {
      return true;
    }
    if (this.pruned.has(object) && !(by?.target && this.isPrunedFirst(by.target, object))) {
      return false;
    }
    const user = by?.target;
    const waitsForUser = (cause: ModelObject): boolean =>
      user !== undefined && (cause === user || this.guardsNamespace(cause, user) || this.isPrunedFirst(user, cause));
    return this.causesOf(object).every(waitsForUser);
  }
}

/** Crossplane makes `by` an owner of its Usage, and Argo CD prunes nothing that has an owner. */
export function isOwnedUnderArgo({ object, by, of }: UsageLink): boolean {
  return by !== undefined && [object, by.target, of.target].some((party) => party && isUnderArgo(party));
}
