import { isKept, isOrdered } from './engines';
import { Occasion, OCCASIONS } from './engines/engine';
import { Model } from './model';
import { ModelObject } from './model-object';
import { UsageLink } from './usages';
import { loreOf } from '../catalog/kind-lore';

const FEW_USAGES = 20;

/** Whether a deleted config stays until its users are gone. */
export function waitsForItsUsers(config: ModelObject): boolean {
  return !loreOf(config).noInUseFinalizer;
}

/** Tells whether one object is sure to outlive another when both are deleted together, by annotations or by Usages. */
export class Protection {
  private readonly holders = new Map<ModelObject, ReadonlySet<ModelObject> | 'anyone'>();

  /**
   * Creates the check for one model. `counts` selects the Usages to rely on: one that is deleted together with its user
   * and target may no longer block.
   */
  constructor(
    private readonly model: Model,
    private readonly counts: (usage: UsageLink) => boolean = () => true,
  ) {}

  /**
   * The occasions on which `needed` can be deleted while `user` still exists. This does not consider Guardrails, which
   * the caller has to check.
   */
  public gaps(user: ModelObject, needed: ModelObject): readonly Occasion[] {
    if (this.isHeld(user, needed)) {
      return [];
    }
    return OCCASIONS.filter(
      (occasion) => !isKept(needed, occasion) && (isKept(user, occasion) || !isOrdered(user, needed, occasion)),
    );
  }

  /**
   * Whether Usages block the deletion of `needed` while `user` exists, either directly or through a chain of Usages and
   * configs that are in use.
   */
  public isHeld(user: ModelObject, needed: ModelObject): boolean {
    if (!this.model.usagesOf(needed).length) {
      return false;
    }
    // Try the direct Usages first. They usually answer it, and following a long chain from every link is quadratic.
    const direct = this.model.usagesOf(needed);
    if (direct.length <= FEW_USAGES && direct.some((usage) => usage.by?.target === user && this.counts(usage))) {
      return true;
    }
    let holders = this.holders.get(needed);
    if (!holders) {
      holders = this.holdersOf(needed);
      this.holders.set(needed, holders);
    }
    return holders === 'anyone' || holders.has(user);
  }

  private holdersOf(needed: ModelObject): ReadonlySet<ModelObject> | 'anyone' {
    const holders = new Set([needed]);
    for (const object of holders) {
      for (const { by } of this.model.usagesOf(object).filter(this.counts)) {
        if (!by && object === needed) {
          return 'anyone';
        }
        if (by?.target) {
          holders.add(by.target);
        }
      }
      for (const user of waitsForItsUsers(object) ? this.model.usersOf(object) : []) {
        holders.add(user.object);
      }
    }
    return holders;
  }
}
