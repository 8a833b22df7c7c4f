import { effectOfDeleting, refusingUsagesOf, Scenario } from './effects';
import { dependentsOfDestroyed, teardownOf } from './teardown';
import { CloudProtection, Effect, outcomeOf, Verdict } from './verdict';
import { loreOf } from '../../catalog/lore/kind-lore';
import { groupBy } from '../../model/collections/multimap';
import { compositesAbove } from '../../model/composed';
import { defaultGuardOf, deleteGuardsOf } from '../../model/deletion/delete-guards';
import { isSnapshotChoice } from '../../model/deletion/delete-settings';
import { isKept } from '../../model/engines';
import { Occasion } from '../../model/engines/engine';
import { formatPath } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { Managed } from '../../model/views/managed';
import { UsageLink } from '../../model/views/usages';
import { Pairing } from '../changes/pairing';
import { Deletions, isOwnedUnderArgo } from '../deletions';
import { UnitChanges } from '../unit-changes';

type ObjectEffect = Effect<ModelObject>;

/**
 * Says for any object of a model what deleting it would do. It asks the same code as `plan`, but without a plan for each
 * object, which would take quadratic time.
 */
export class WhatIf {
  private readonly units: UnitChanges;
  private readonly alone: Scenario;
  private readonly teardown: Scenario;
  private readonly tornDownUnits: UnitChanges;
  private readonly links: ReadonlyMap<ModelObject, UsageLink>;
  private readonly atRisk: ReadonlyMap<ModelObject, ModelObject>;

  /** @param isCertain whether a Usage is sure to be in the same cluster as its target. */
  constructor(
    private readonly model: Model,
    isCertain: (usage: UsageLink) => boolean = () => true,
  ) {
    const units = [...new Set(model.objects.flatMap(({ origin }) => origin.unit ?? []))];
    this.units = new UnitChanges({ before: units, after: units });
    const comparison = teardownOf(model);
    this.tornDownUnits = comparison.units;
    const byOwner = groupBy(comparison.deletions.pruned, ({ origin: { unit } }) =>
      unit?.cascades && unit.owner ? ModelObject.apart(unit.owner).key : undefined,
    );
    const shared = { model, isCertain, deliveredBy: ({ key }: ModelObject) => byOwner.get(key) ?? [] };
    this.alone = { ...shared, deletions: new Deletions(new Pairing(model, model), this.units) };
    this.teardown = { ...shared, deletions: comparison.deletions };
    this.links = new Map(model.usages.map((usage) => [usage.object, usage]));
    this.atRisk = dependentsOfDestroyed(comparison, (object) => this.usagesAtTeardown(object).length > 0);
  }

  public verdictOn(object: ModelObject): Verdict<ModelObject> {
    const deleted = this.whenDeletedAlone(object);
    const resource = this.model.asInCluster(object) ?? this.model.managed(object);
    return {
      deleted,
      removed: object.composed ? undefined : (this.keptOnRemoval(object) ?? deleted),
      tornDown: this.whenTornDown(object),
      cloudProtection: resource?.deletion.destroys ? cloudProtectionOf(resource) : undefined,
    };
  }

  private whenDeletedAlone(object: ModelObject): ObjectEffect {
    const effect = effectOfDeleting(object, this.alone);
    const usage = this.links.get(object);
    const target = usage?.blocks ? usage.of.target : undefined;
    return target && effect.type === 'removes' ? { type: 'lifts-protection', objects: [target] } : effect;
  }

  private keptOnRemoval(object: ModelObject): ObjectEffect | undefined {
    if (object.isOutsider || !this.units.deletes(object)) {
      return reasonToStay(object, 'prune');
    }
    const usage = this.links.get(object);
    return usage && isOwnedUnderArgo(usage) ? { type: 'owned' } : undefined;
  }

  private whenTornDown(object: ModelObject): ObjectEffect {
    const effect = this.directEffectOfTeardown(object);
    const parent = this.model.managed(object)?.deletion.hasExternalResource ? this.atRisk.get(object) : undefined;
    const seemsSafe = ['kept', 'stays', 'protected'].includes(outcomeOf(effect));
    return parent && seemsSafe ? { type: 'depends-on-destroyed', objects: [parent] } : effect;
  }

  private directEffectOfTeardown(object: ModelObject): ObjectEffect {
    const { deletions } = this.teardown;
    const isPruned = this.tornDownUnits.deletes(object.delivered);
    // A plan passes over objects without a name, but a teardown does not.
    if (!deletions.goes(object) && (object.name || !isPruned)) {
      return isPruned ? { type: 'owned' } : reasonToStay(object, 'teardown');
    }
    const effect = effectOfDeleting(object, this.teardown);
    const usages = this.usagesAtTeardown(object);
    if (usages.length) {
      return { type: 'usage-refuses', objects: usages, afterwards: effect.afterwards ?? effect };
    }
    return isPruned ? effect : { ...effect, takenBy: deletions.rootOf(object) };
  }

  /** A Usage of a composite also saves what it composes, unless something else takes that along. */
  private usagesAtTeardown(object: ModelObject): ModelObject[] {
    for (const each of [object, ...compositesAbove(object)]) {
      const usages = refusingUsagesOf(each, this.teardown);
      if (usages.length || this.teardown.deletions.causesOf(each).length > 1) {
        return usages;
      }
    }
    return [];
  }
}

/** Why no delivery engine deletes this object. */
function reasonToStay(object: ModelObject, occasion: Occasion): ObjectEffect {
  if (object.isOutsider) {
    return { type: 'outsider' };
  }
  return isKept(object, occasion) ? { type: 'annotated' } : { type: 'not-pruned', detail: object.origin.unit?.name };
}

/** Undefined for a kind that has no deletion protection that we know of. */
function cloudProtectionOf(resource: Managed): CloudProtection | undefined {
  const [written] = deleteGuardsOf(resource);
  if (written) {
    return { field: formatPath(written.slice(2)), state: 'on' };
  }
  const byDefault = defaultGuardOf(resource);
  if (byDefault) {
    return { field: byDefault.field, state: 'on by default' };
  }
  const settings = Object.entries(loreOf(resource.object).deleteSettings ?? {});
  const field = settings.find(([, setting]) => setting.blocks && !isSnapshotChoice(setting))?.[0];
  return field ? { field, state: 'off' } : undefined;
}
