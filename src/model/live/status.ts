import { DELETION_ATTEMPT_ANNOTATION } from '../keys';
import { fieldsOf, listOf, valueAt } from '../manifest';
import { ModelObject } from '../model-object';

/** The `status` of one of the conditions of a snapshot's object. */
export function conditionStatusOf({ manifest }: ModelObject, type: string): unknown {
  const conditions = listOf(valueAt(manifest, 'status', 'conditions')).map(fieldsOf);
  return conditions.find((condition) => condition.type === type)?.status;
}

/** Whether the provider has seen the external resource of a snapshot's managed resource. */
export function hasBeenFound(copy: ModelObject): boolean {
  return conditionStatusOf(copy, 'Ready') === 'True' || Boolean(valueAt(copy.manifest, 'status', 'atProvider', 'id'));
}

/** Whether Crossplane has recorded a refused delete of a snapshot's object. The API server rejects a replay of `None`. */
export function hasRefusedDelete(copy: ModelObject): boolean {
  return ![undefined, 'None'].includes(copy.annotation(DELETION_ATTEMPT_ANNOTATION));
}
