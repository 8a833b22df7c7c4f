import { groupBy } from '../../model/collections/multimap';
import { dataHoldersOf } from '../../model/deletion/data-holders';
import { defaultGuardOf, deleteGuardsOf } from '../../model/deletion/delete-guards';
import { isKept } from '../../model/engines';
import { Occasion, OCCASIONS } from '../../model/engines/engine';
import { formatPath } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { Managed } from '../../model/views/managed';
import { Rule, Violation } from '../rule';
import { listed, orphanSetting } from '../wording';

/** The results of `stayingIn`, each worked out when it is first needed. */
type Staying = Partial<Record<Occasion, ReadonlySet<ModelObject>>>;

export const keptWithoutData: Rule = {
  id: 'kept-without-data',
  severity: 'warning',
  summary: 'Keeping a server, bucket, vault or zone does not keep the resources in it that hold its data.',
  *check(model) {
    const isKeptEver = (parent: ModelObject): boolean => OCCASIONS.some((occasion) => whyKept(model, parent, occasion));
    const staying: Staying = {};
    for (const [parent, children] of dataHoldersOf(model, isKeptEver)) {
      const violation =
        judge(model, parent, children, 'teardown', staying) ?? judge(model, parent, children, 'prune', staying);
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
  staying: Staying,
): Violation | undefined {
  const reason = whyKept(model, parent, occasion);
  const lost = reason
    ? children.filter((child) => isLost(child, (staying[occasion] ??= stayingIn(model, occasion))))
    : [];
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

function isLost(child: Managed, staying: ReadonlySet<ModelObject>): boolean {
  return child.deletion.destroys && !deleteGuardsOf(child).length && !staying.has(child.object);
}

/** The objects that an annotation or a Usage keeps in the cluster, and all that Usages say they use. */
function stayingIn(model: Model, occasion: Occasion): ReadonlySet<ModelObject> {
  const usagesByUser = groupBy(model.usages, ({ by }) => by?.target);
  const staying = new Set(
    model.objects.filter((object) => isKept(object, occasion) || model.usagesOf(object).some(({ by }) => !by)),
  );
  for (const user of staying) {
    for (const usage of usagesByUser.get(user) ?? []) {
      if (usage.blocks && usage.of.target) {
        staying.add(usage.of.target);
      }
    }
  }
  return staying;
}
