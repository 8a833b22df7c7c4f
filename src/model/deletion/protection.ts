import { loreOf } from '../../catalog/lore/kind-lore';
import { memoized } from '../../catalog/memoized';
import { isKept, isOrdered } from '../engines';
import { Occasion, OCCASIONS } from '../engines/engine';
import { Model } from '../model';
import { ModelObject } from '../model-object';
import { UsageLink } from '../views/usages';

/**
 * A search for the objects that must be gone before one object can go. It stops when it has an answer, and can resume.
 */
interface Search {
  /** Whether a Usage without a user refuses the delete outright. */
  readonly isProtected: boolean;
  readonly found: Set<ModelObject>;
  /** The queue of the search: the members of `found` whose own users have not been looked up yet. */
  readonly pending: Iterator<ModelObject>;
}

/** Whether a deleted config stays until its users are gone. */
export function waitsForItsUsers(config: ModelObject): boolean {
  return !loreOf(config).noInUseFinalizer;
}

/** Tells whether one object is sure to outlive another when both are deleted together, by annotations or by Usages. */
export class Protection {
  private readonly searches = new Map<ModelObject, Search>();
  private readonly occasionsThatDelete = memoized((object: ModelObject) =>
    OCCASIONS.filter((occasion) => !isKept(object, occasion)),
  );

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
    return this.occasionsThatDelete(needed).filter(
      (occasion) => !isOrdered(user, needed, occasion) || isKept(user, occasion),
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
    const { isProtected, found, pending } = this.searchFrom(needed);
    while (!isProtected && !found.has(user)) {
      const next = pending.next();
      if (next.done) {
        return false;
      }
      this.directUsersOf(next.value).forEach((each) => found.add(each));
    }
    return true;
  }

  private searchFrom(needed: ModelObject): Search {
    let search = this.searches.get(needed);
    if (!search) {
      const found = new Set([needed]);
      const isProtected = this.model.usagesOf(needed).some((usage) => !usage.by && this.counts(usage));
      search = { isProtected, found, pending: found.values() };
      this.searches.set(needed, search);
    }
    return search;
  }

  private directUsersOf(object: ModelObject): ModelObject[] {
    const byUsage = this.model.usagesOf(object).flatMap((usage) => (this.counts(usage) && usage.by?.target) || []);
    const asConfig = waitsForItsUsers(object) ? this.model.usersOf(object) : [];
    return byUsage.concat(asConfig.map((user) => user.object));
  }
}
