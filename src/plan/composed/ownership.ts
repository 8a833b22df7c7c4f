import { ModelObject } from '../../model/model-object';
import type { Pairing } from '../changes/pairing';

/** Whether two objects with one key are one object. A composed one is known by its composite and its entry. */
export function haveSameOwner({ composed: left }: ModelObject, { composed: right }: ModelObject): boolean {
  return (
    left?.entry === right?.entry &&
    left?.composite.kind === right?.composite.kind &&
    left?.composite.name === right?.composite.name
  );
}

/**
 * Whether Crossplane deletes a composed object of BEFORE that AFTER lacks, because its composite stays and no longer
 * wants it. No annotation of a delivery engine has a say in that.
 */
export function isDroppedByComposite(pairing: Pairing, object: ModelObject): boolean {
  const composite = object.composed?.composite as ModelObject;
  const next = pairing.next(composite);
  const remarks = (next && pairing.after.renderingOf(next)?.remarks) ?? [];
  const isAbandoned = remarks.some((remark) => remark.type === 'abandoned' && remark.object === object);
  return (next !== undefined || !composite.declared) && !isAbandoned;
}
