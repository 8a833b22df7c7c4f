import { Protection } from '../../../src/model/deletion/protection';
import { bucket, config, fromSecret, modelOf, secret, uses } from '../../fixtures';

test('in a chain of Usages, an answer that is close by does not walk the rest of the chain', () => {
  const length = 200;
  const buckets = Array.from({ length }, (_, index) =>
    bucket(`b${index}`, { providerConfigRef: { name: `c${index}` } }),
  );
  const model = modelOf(
    buckets.flatMap((each, index) => {
      const [login, account] = [secret(`system/s${index}`), config(`c${index}`, fromSecret(`system/s${index}`))];
      return [each, login, account, uses(account, login), ...(index ? [uses(each, buckets[index - 1])] : [])];
    }),
  );
  const named = (wanted) => model.objects.find(({ name }) => name === wanted)!;
  const counts = jest.fn(() => true);
  const protection = new Protection(model, counts);

  expect(buckets.filter((_, index) => !protection.isHeld(named(`b${index}`), named(`s${index}`)))).toEqual([]);
  expect(counts).toHaveBeenCalledTimes(length);
  expect(protection.isHeld(named('b199'), named('s0'))).toBe(true);
  expect(protection.isHeld(named('b0'), named('s1'))).toBe(false);
  expect(protection.isHeld(named('b150'), named('s1'))).toBe(true);
});
