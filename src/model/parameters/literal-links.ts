import { ReferenceFacts } from '../../catalog/facts';
import { accountOf } from '../identity/external-identity';
import { valueAt } from '../manifest';
import { Managed } from '../views/managed';

/** The ids that a resource has written directly in the field that this reference would fill. */
export function idsWrittenFor({ forProvider }: Managed, { path, valueField }: ReferenceFacts): unknown[] {
  return [...path.split('.').slice(0, -1), valueField].reduce(
    (blocks: unknown[], step) => blocks.flatMap((block) => valueAt(block, step) ?? []),
    [forProvider],
  );
}

/** Whether an id in the child can refer to this parent: they share an account, and a region if both name one. */
export function isNearby(parent: Managed, child: Managed): boolean {
  const regions = [parent, child].map(({ forProvider }) => forProvider.region);
  return (
    accountOf(parent.config) === accountOf(child.config) && (regions.includes(undefined) || regions[0] === regions[1])
  );
}
