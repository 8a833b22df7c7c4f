import { ReadinessCheck } from './input';
import { Fields } from '../../../model/manifest';
import { isUnknown } from '../../unknown';
import { conditionStatus } from '../conditions';
import { tryReadField } from '../field-path';

/** Whether an observed resource passes its readiness checks. A value that is unknown may turn out right, so it passes. */
export function isReady(resource: Fields, checks: readonly ReadinessCheck[] | undefined): boolean {
  return checks?.length
    ? checks.every((check) => passes(resource, check))
    : conditionStatus(resource, 'Ready') === 'True';
}

function passes(
  resource: Fields,
  { type, fieldPath, matchString, matchInteger, matchCondition }: ReadinessCheck,
): boolean {
  if (type === 'None') {
    return true;
  }
  if (type === 'MatchCondition') {
    const status = conditionStatus(resource, matchCondition?.type ?? 'Ready');
    return isUnknown(status) || status === (matchCondition?.status ?? 'True');
  }
  const value = tryReadField(resource, fieldPath ?? '');
  if (isUnknown(value)) {
    return true;
  }
  switch (type) {
    case 'NonEmpty':
      return value !== undefined;
    case 'MatchString':
      return value === matchString;
    case 'MatchInteger':
      return value === matchInteger;
    default:
      return value === (type === 'MatchTrue');
  }
}
