import { groupBy } from '../../model/collections/multimap';
import { dataHoldersOf } from '../../model/deletion/data-holders';
import { isKept } from '../../model/engines';
import { Occasion } from '../../model/engines/engine';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { unlinkedChildrenOfDestroyed } from '../children';
import { Comparison } from '../comparison';
import { UnitChanges, UnitFate } from '../unit-changes';

/** Every unit is deleted, with all that it delivers. What only a snapshot shows is no part of that. */
export class TornDownUnits extends UnitChanges {
  public override fateOf(): UnitFate {
    return 'torn-down';
  }

  public override occasionOf(): Occasion {
    return 'teardown';
  }

  public override deletes(object: ModelObject): boolean {
    if (object.isOutsider) {
      return false;
    }
    return object.origin.unit ? super.deletes(object) : !isKept(object, 'teardown');
  }
}

/** The plan for tearing everything down. */
export function teardownOf(model: Model): Comparison {
  return new Comparison(model, new Model([], { catalog: model.catalog }), new TornDownUnits());
}

/**
 * For each object that depends on an external resource which is destroyed, directly or not, one such resource. Its own
 * policies cannot promise that it survives.
 *
 * @param isSpared whether a resource that the plan destroys is held back after all.
 */
export function dependentsOfDestroyed(
  teardown: Comparison,
  isSpared: (object: ModelObject) => boolean,
): Map<ModelObject, ModelObject> {
  const { before: model } = teardown;
  const isDestroyed = (object: ModelObject): boolean =>
    object.role === 'managed' && teardown.destroyed.has(object) && !isSpared(object);
  const causes = new Map([...teardown.destroyed].filter(isDestroyed).map((object) => [object, object]));
  const add = (dependent: ModelObject, cause: ModelObject): void => {
    if (!causes.has(dependent)) {
      causes.set(dependent, cause);
    }
  };
  for (const [child, parent] of unlinkedChildrenOfDestroyed(teardown)) {
    if (isDestroyed(parent)) {
      add(child, parent);
    }
  }
  for (const [parent, holders] of dataHoldersOf(model, isDestroyed)) {
    holders.forEach(({ object }) => add(object, parent));
  }

  const unvisited = new Set(model.selections);
  const memberships = model.selections.flatMap((selection) => selection.targets.map((to) => ({ to, selection })));
  const selectionsOf = groupBy(memberships, ({ to }) => to);
  for (const [object, cause] of causes) {
    model.edgesTo(object).forEach(({ from, kind }) => kind !== 'composes' && add(from, cause));
    for (const { selection } of selectionsOf.get(object) ?? []) {
      if (unvisited.delete(selection)) {
        selection.selectors.forEach(({ from }) => add(from, cause));
      }
    }
  }
  return new Map([...causes].filter(([object, cause]) => object !== cause));
}
