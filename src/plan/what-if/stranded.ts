import { memoizedWeakly } from '../../catalog/memoized';
import { pushTo } from '../../model/collections/multimap';
import { isAlwaysSampled } from '../../model/composed';
import { Edge } from '../../model/edges';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { resolvedTargets } from '../../model/parameters/parameters';
import { Composition } from '../../render/composition';
import { resolvesAlways } from '../children';
import { definitionFor, isFunction } from '../rules/compositions/composition-removed';
import { compositionsNaming } from '../rules/removals/config-removed';

/** The objects that can no longer be reconciled, or deleted, once all of `deleted` are gone. */
export function strandedBy(deleted: ReadonlySet<ModelObject>, model: Model): ModelObject[] {
  const isFatal = (edge: Edge): boolean => cannotDoWithout(edge, deleted, model);
  return [...deleted].flatMap((object) => [
    ...model.edgesTo(object).flatMap((edge) => (isFatal(edge) ? [edge.from] : [])),
    ...(isFunction(object) ? (callersIn(model).get(object.name) ?? []) : []),
    ...(object.role === 'config' ? compositionsNaming(object, model) : []),
  ]);
}

/** The XRD of a Composition whose composites may be in another repository. */
export function definitionOfUnseenUsers(object: ModelObject, model: Model): ModelObject | undefined {
  const mayHaveSome = object.role === 'composition' && (isAlwaysSampled(object) || !model.edgesTo(object).length);
  return mayHaveSome ? definitionFor(object, model) : undefined;
}

/** An edge's strength is about deleting both of its ends. An object that stays needs more than that says. */
function cannotDoWithout(edge: Edge, deleted: ReadonlySet<ModelObject>, model: Model): boolean {
  switch (edge.kind) {
    case 'usage':
      return false;
    case 'composition':
      return true;
    case 'runtime-config':
      // Crossplane makes this one again by itself.
      return edge.to.name !== 'default';
    case 'reference':
      // An Object reads its `spec.references` on every reconcile.
      return edge.field?.[1] === 'references' || losesLastTarget(edge.from, deleted, model);
    default:
      return edge.strength === 'strands';
  }
}

/** Whether a reference that is resolved on every reconcile no longer finds anything. */
function losesLastTarget(referrer: ModelObject, deleted: ReadonlySet<ModelObject>, model: Model): boolean {
  return (model.managed(referrer)?.references ?? []).filter(resolvesAlways).some((reference) => {
    const targets = resolvedTargets(reference);
    return targets.length > 0 && targets.every((target) => deleted.has(target));
  });
}

/** The Compositions that call each Function, by its name. */
const callersIn = memoizedWeakly((model: Model) => {
  const callers = new Map<string | undefined, ModelObject[]>();
  for (const composition of model.withRole('composition')) {
    Composition.of(composition).steps.forEach(({ functionName }) => pushTo(callers, functionName, composition));
  }
  return callers;
});
