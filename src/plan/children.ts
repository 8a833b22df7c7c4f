import { byKey } from './changes/pairing';
import { Comparison } from './comparison';
import { typeOf } from '../catalog/groups';
import { loreOf } from '../catalog/lore/kind-lore';
import { memoizedWeakly } from '../catalog/memoized';
import { groupBy, pushTo } from '../model/collections/multimap';
import { accountOf, externalIdentityOf } from '../model/identity/external-identity';
import { fieldsOf, valueAt } from '../model/manifest';
import { ModelObject } from '../model/model-object';
import { idsWrittenFor, isNearby } from '../model/parameters/literal-links';
import { isShadowed, Reference, resolvedTargets } from '../model/parameters/parameters';
import { Managed } from '../model/views/managed';
import { wrappedBy } from '../model/views/wrapped';

/** A resource whose external resource depends on another's. */
export interface Child {
  readonly object: ModelObject;
  /** Whether its latest manifest still names the parent. If not, only the value that the provider saved does. */
  readonly named: boolean;
  /** Whether the provider will look the parent object up again. */
  readonly resolves: boolean;
  /** Whether the parent is a wrapped Namespace that holds it. */
  readonly inside?: boolean;
}

type Add = (parent: ModelObject, child: Child) => void;

/** For each managed resource that leaves the cluster, what still depends on it in the cloud once AFTER is applied. */
export function childrenOfDeleted(comparison: Comparison): Map<ModelObject, Child[]> {
  const parents = comparison.deletedWith('managed').flatMap((object) => comparison.before.managed(object) ?? []);
  const found = new Map(parents.map(({ object }) => [object, new Map<ModelObject, Child>()]));
  const add: Add = (parent, child) => {
    if (child.object !== parent && !found.get(parent)?.has(child.object)) {
      found.get(parent)?.set(child.object, child);
    }
  };
  const selectorsOf = selectorsThatMatter(comparison);
  for (const { object } of parents) {
    addReferrers(comparison, object, selectorsOf(object), add);
  }
  const destroyed = parents.filter(({ object }) => comparison.destroyed.has(object));
  addLiteralReferrers(comparison, destroyed, add);
  addNamespaceContents(comparison, destroyed, add);
  return new Map(
    [...found].map(([parent, children]) => [
      parent,
      [...children.values()].sort((left, right) => byKey(left.object, right.object)),
    ]),
  );
}

/** The resources that depend on a destroyed one although no edge of the graph says so, each with that parent. */
export function unlinkedChildrenOfDestroyed(comparison: Comparison): Map<ModelObject, ModelObject> {
  const destroyed = [...comparison.destroyed].flatMap((object) => comparison.before.managed(object) ?? []);
  const parents = new Map<ModelObject, ModelObject>();
  const add: Add = (parent, { object }) => void (object !== parent && parents.set(object, parent));
  addLiteralReferrers(comparison, destroyed, add);
  addNamespaceContents(comparison, destroyed, add);
  return parents;
}

/**
 * Gives the resources that select a deleted parent as part of a selection. One that is destroyed too is left out unless
 * it is pruned after the parent, and those that are delivered alike are asked that only once.
 */
function selectorsThatMatter({ before, deletions, destroyed }: Comparison): (parent: ModelObject) => ModelObject[] {
  const deliveryOf = (object: ModelObject): string =>
    destroyed.has(object)
      ? JSON.stringify([deletions.pruned.has(object), !object.composed, object.origin.unit?.name, object.annotations])
      : 'stays';
  const groupsByParent = new Map<ModelObject, ModelObject[][][]>();
  for (const { selectors, targets } of before.selections) {
    const groups = [
      ...groupBy(
        selectors.map(({ from }) => from),
        deliveryOf,
      ).values(),
    ];
    targets.forEach((target) => pushTo(groupsByParent, target, groups));
  }
  return (parent) =>
    (groupsByParent.get(parent) ?? [])
      .flat()
      .filter(([first]) => !destroyed.has(first) || deletions.isPrunedFirst(parent, first))
      .flat();
}

/** All selectors that are alike share one list of targets. */
const keysOf = memoizedWeakly((targets: readonly ModelObject[]) => new Set(targets.map(({ key }) => key)));

function addReferrers(comparison: Comparison, parent: ModelObject, selectors: readonly ModelObject[], add: Add): void {
  const { before, after } = comparison;
  const isLink = ({ kind }: { kind: string }): boolean => kind === 'reference' || kind === 'cluster';
  const leadsToParent = (reference: Reference): boolean =>
    !isShadowed(reference) && keysOf(resolvedTargets(reference)).has(parent.key);

  const referrers = before
    .edgesTo(parent)
    .filter(isLink)
    .map(({ from }) => from);
  for (const from of referrers.concat(selectors)) {
    const old = before.managed(from)?.references.filter(leadsToParent) ?? [];
    const current = after.managed(comparison.latest(from))?.references ?? old;
    // A reference is resolved once, so pointing it elsewhere changes nothing unless it asks to be resolved always.
    const same = current.filter(
      (reference) => !isShadowed(reference) && old.some((was) => fieldOf(was) === fieldOf(reference)),
    );
    // A selector, or a name of an unknown kind, has no target once the parent is gone.
    const dangles = ({ targets, body, form }: Reference): boolean =>
      !targets.length && (form === 'selector' || body.name === parent.name);
    const named = same.filter((reference) => leadsToParent(reference) || dangles(reference));
    if (!named.length && same.every(resolvesAlways)) {
      continue;
    }
    add(parent, { object: from, named: named.length > 0, resolves: named.some(resolvesAlways) });
  }
  const standIn = after.index.get(parent.key);
  for (const { from, field } of standIn ? after.neededBy(standIn).filter(isLink) : []) {
    // An Object reads its `spec.references` on every reconcile, and puts a finalizer on each.
    if (field?.[1] === 'references') {
      add(parent, { object: comparison.previous(from) ?? from, named: true, resolves: true });
    }
    const reference = after.managed(from)?.references.find(leadsToParent);
    const previous = comparison.previous(from);
    const required = valueAt(reference?.body, 'policy', 'resolution') !== 'Optional';
    if (reference) {
      add(parent, {
        object: previous ?? from,
        named: true,
        resolves: required && (!previous || resolvesAlways(reference)),
      });
    }
  }
}

/** The field that a reference or its selector fills. */
export function fieldOf({ path, facts }: Reference): string {
  const steps = typeof path.at(-1) === 'number' ? path.slice(0, -1) : path;
  return [...steps.slice(1, -1), facts?.valueField ?? String(steps.at(-1)).replace(/(Refs?|Selector)$/, '')].join('.');
}

export function resolvesAlways({ body }: Reference): boolean {
  return fieldsOf(body.policy).resolve === 'Always';
}

/** Finds resources that have a destroyed parent's id written directly, instead of a reference to it. */
function addLiteralReferrers(comparison: Comparison, parents: readonly Managed[], add: Add): void {
  const byId = groupBy(parents, (parent) => parent.externalName && `${typeOf(parent.object)}/${parent.externalName}`);
  if (!byId.size) {
    return;
  }
  const kinds = new Set(parents.map(({ object }) => object.kind));
  for (const { object } of comparison.before.resources) {
    const child = comparison.managed(comparison.latest(object));
    for (const reference of object.facts?.references ?? []) {
      const { target } = reference;
      if (!child || !target || !kinds.has(target.kind)) {
        continue;
      }
      for (const id of idsWrittenFor(child, reference)) {
        for (const parent of byId.get(`${typeOf(target)}/${id}`) ?? []) {
          if (isNearby(parent, child)) {
            add(parent.object, { object, named: true, resolves: false });
          }
        }
      }
    }
  }
}

/** Objects and Releases that deliver into a Namespace which another Object wraps. */
function addNamespaceContents(comparison: Comparison, parents: readonly Managed[], add: Add): void {
  const wrappers = groupBy(parents, (parent) =>
    wrappedBy(parent)?.kind === 'Namespace' ? `${accountOf(parent.config)}/${wrappedBy(parent)?.name}` : undefined,
  );
  if (!wrappers.size) {
    return;
  }
  for (const { object } of comparison.before.resources) {
    if (!loreOf(object).delivers) {
      continue;
    }
    const model = comparison.next(object) ? comparison.after : comparison.before;
    const resource = model.managed(comparison.latest(object));
    if (!resource || wrappedBy(resource)?.kind === 'Namespace') {
      continue;
    }
    const { account, location } = externalIdentityOf(model, resource);
    for (const parent of wrappers.get(`${account}/${location.namespace}`) ?? []) {
      add(parent.object, { object, named: true, resolves: false, inside: true });
    }
  }
}
