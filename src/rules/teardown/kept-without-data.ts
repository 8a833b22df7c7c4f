import { dataHoldersOf } from '../../model/data-holders';
import { defaultGuardOf, deleteGuardsOf } from '../../model/delete-guards';
import { isKept } from '../../model/engines';
import { Occasion, OCCASIONS } from '../../model/engines/engine';
import { Managed } from '../../model/managed';
import { formatPath } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { Rule, Violation } from '../rule';
import { listed, orphanSetting } from '../wording';

export const keptWithoutData: Rule = {
  id: 'kept-without-data',
  severity: 'warning',
  summary: 'Keeping a server, bucket, vault or zone does not keep the resources in it that hold its data.',
  *check(model) {
    const isKeptEver = (parent: ModelObject): boolean => OCCASIONS.some((occasion) => whyKept(model, parent, occasion));
    for (const [parent, children] of dataHoldersOf(model, isKeptEver)) {
      const violation = judge(model, parent, children, 'teardown') ?? judge(model, parent, children, 'prune');
      if (violation) {
        yield violation;
      }
    }
  },
};

function judge(
  model: Model,
  parent: ModelObject,
  children: readonly Managed[],
  occasion: Occasion,
): Violation | undefined {
  const reason = whyKept(model, parent, occasion);
  const lost = reason ? children.filter((child) => isLost(model, child, occasion)) : [];
  if (!lost.length) {
    return undefined;
  }
  const objects = lost.map(({ object }) => object);
  const [it, holds] = lost.length > 1 ? ['them', 'hold'] : ['it', 'holds'];
  const deleting = occasion === 'teardown' ? 'a teardown' : 'a prune';
  const [guard] = lost.every(defaultGuardOf) ? lost.map(defaultGuardOf) : [];
  return {
    objects: [...objects, parent],
    outcome: 'destroyed',
    message:
      `${parent} ${reason}, but ${deleting} still destroys ${listed(objects)}, which ${holds} its data` +
      (guard ? `, or else hangs because ${guard.field} is on by default` : ''),
    fix:
      `keep ${it} too: write ${orphanSetting(lost[0])} (the option orphan: true), or protect ${it} with a Usage; ` +
      'if that data may go, acknowledge this finding',
  };
}

/** What the manifests do to keep the object's external resource, in words that follow its name. */
function whyKept(model: Model, object: ModelObject, occasion: Occasion): string | undefined {
  const resource = model.managed(object);
  if (model.usagesOf(object).some(({ by }) => !by)) {
    return 'is protected by a Usage';
  }
  // An empty list of policies only pauses the resource.
  if (resource?.actions?.length && !resource.deletion.destroys) {
    return resource.writes ? 'is orphaned on deletion' : 'is only observed';
  }
  if (isKept(object, occasion)) {
    return 'has an annotation that tells the delivery engine to keep it';
  }
  const [guard] = resource ? deleteGuardsOf(resource) : [];
  return guard && `is protected by its ${formatPath(guard.slice(2))}`;
}

function isLost(model: Model, child: Managed, occasion: Occasion): boolean {
  return child.deletion.destroys && !deleteGuardsOf(child).length && !staysInCluster(model, child.object, occasion);
}

/** Whether an annotation or a Usage keeps the object, or keeps something that uses it. */
function staysInCluster(model: Model, object: ModelObject, occasion: Occasion): boolean {
  const users = new Set([object]);
  for (const user of users) {
    const usages = model.usagesOf(user);
    if (isKept(user, occasion) || usages.some(({ by }) => !by)) {
      return true;
    }
    for (const { by } of usages) {
      if (by?.target) {
        users.add(by.target);
      }
    }
  }
  return false;
}
