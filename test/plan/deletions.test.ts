import { IN_CLUSTER, planOf, wrapper } from './fixtures';
import { bucket, config, fromSecret, secret, uses } from '../fixtures';

describe('a Secret at the end of 10,000 objects that each take the next one with them', () => {
  const wrappers = Array.from({ length: 10_000 }, (_, index) =>
    wrapper(`w${index}`, index ? wrapper(`w${index - 1}`, {}) : secret('system/login')),
  );
  const removed = [config('default', fromSecret('system/login')), bucket('logs')];
  // Only the outermost one is pruned, and the innermost one does not make the Secret again.
  const after = [IN_CLUSTER, wrapper('w0', secret('system/other')), ...wrappers.slice(1, -1)];
  const findingsOf = (more) =>
    planOf([IN_CLUSTER, ...wrappers, ...removed, ...more], after, { checkRules: [] })
      .findings.filter(({ rule }) => ['secret-removed', 'rule-failed'].includes(rule))
      .map(({ rule }) => rule);

  test('can go before the resource that needs it', () => {
    expect(findingsOf([])).toEqual(['secret-removed']);
  });

  test('outlives the resource if a Usage keeps the first of them, and the others wait for that one', () => {
    expect(findingsOf([uses(bucket('logs'), wrappers.at(-1))])).toEqual([]);
  });
});
