import { Fields, listOf, valueAt } from '../../model/manifest';

/** The status of one of a resource's conditions: `True`, `False` or `Unknown`. */
export function conditionStatus(resource: Fields, type: string): unknown {
  const conditions = listOf(valueAt(resource, 'status', 'conditions'));
  const condition = conditions.find((candidate) => valueAt(candidate, 'type') === type);
  return valueAt(condition, 'status') ?? 'Unknown';
}
