import { COMPOSITE, randomApi, SEEDS } from './random-apis';

// test/cluster/compositions runs the same seeds on Go's native templates.
test('a Composition makes what its constructs would with the values in place', () => {
  let count = 0;
  for (const seed of SEEDS) {
    const { api, values, observed, expected } = randomApi(seed);
    const { resources } = api.reconcile(values, observed, COMPOSITE);
    expect({ seed, resources }).toEqual({ seed, resources: expected });
    count += Object.keys(resources).length;
  }
  expect(count).toBeGreaterThan(2 * SEEDS.length);
}, 600_000);
