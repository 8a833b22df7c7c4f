import { ReadinessCheck } from './input';
import { Fields } from '../../../model/manifest';
import { isUnknown } from '../../unknown';
import { conditionStatus } from '../conditions';
import { tryReadField } from '../field-path';
import { FatalResult } from '../results';

/** Whether an observed resource passes its readiness checks. A value that is unknown may turn out right, so it passes. */
export function isReady(resource: Fields, checks: readonly ReadinessCheck[] | undefined, legacy: boolean): boolean {
  // The function gets every number as a float64, and its MatchInteger accepts only an int64.
  const canPass = ({ type }: ReadinessCheck): boolean => legacy || type !== 'MatchInteger';
  return checks?.length
    ? checks.every((check) => canPass(check) && passes(resource, check, legacy))
    : conditionStatus(resource, 'Ready') === 'True';
}

function passes(
  resource: Fields,
  { type, fieldPath, matchString, matchInteger, matchCondition }: ReadinessCheck,
  legacy: boolean,
): boolean {
  if (type === 'None') {
    return true;
  }
  if (type === 'MatchCondition') {
    if (!matchCondition && !legacy) {
      throw new FatalResult(
        'a readiness check of the type MatchCondition has no matchCondition, which crashes the function',
      );
    }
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
