import { DELIVERY_ANNOTATION } from '../keys';
import { ModelObject } from '../model-object';
import { argoCd } from './argo-cd';
import { Engine, Occasion } from './engine';
import { flux } from './flux';
import { helm } from './helm';
import { kapp } from './kapp';
import { kubectl } from './kubectl';

export const ENGINES: readonly Engine[] = [argoCd, flux, kapp, helm, kubectl];

/** The engine of the object's unit, or else the one that a Delivery named. */
export function engineNameOf(object: ModelObject): string | undefined {
  return object.origin.unit?.engine ?? object.annotation(DELIVERY_ANNOTATION);
}

/** The engines whose annotations count: all of them, unless the one that delivers the object is known. */
export function enginesOf(object: ModelObject): readonly Engine[] {
  const named = engineNameOf(object);
  return named ? ENGINES.filter(({ name }) => name === named) : ENGINES;
}

/**
 * Whether the object's annotations leave it in the cluster on this occasion. A composed object stays with its
 * composite.
 */
export function isKept({ delivered: object }: ModelObject, occasion: Occasion): boolean {
  // Only Flux reads labels.
  if (!object.hasAnnotations) {
    return flux.keeps(object, occasion) && enginesOf(object).includes(flux);
  }
  return enginesOf(object).some((engine) => engine.keeps(object, occasion));
}

/** Whether the annotations make the engine wait until `first` is gone before it deletes `then`. */
export function isOrdered(
  { delivered: first }: ModelObject,
  { delivered: then }: ModelObject,
  occasion: Occasion,
): boolean {
  return (
    isSyncedTogether(first, then) &&
    first !== then &&
    (first.hasAnnotations || then.hasAnnotations) &&
    enginesOf(then).some((engine) => engine.orders(first, then, occasion))
  );
}

/** Each Application or Kustomization syncs on its own, so no annotation orders the objects of two. */
function isSyncedTogether({ origin: { unit: one } }: ModelObject, { origin: { unit: other } }: ModelObject): boolean {
  return !one?.owner || !other?.owner || one.name === other.name;
}
