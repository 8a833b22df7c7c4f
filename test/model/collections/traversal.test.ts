import fc from 'fast-check';
import { components, reach } from '../../../src/model/collections/traversal';
import { bucket, modelOf, uses } from '../../fixtures';

const graph = (size, links) => {
  const nodes = Array.from({ length: size }, (_, index) => bucket(`n${index}`));
  return modelOf([nodes, links.map(([by, of]) => uses(nodes[by], nodes[of]))]);
};

test('components are the sets that reach each other, each after all it needs', () => {
  const node = fc.integer({ min: 0, max: 7 });
  fc.assert(
    fc.property(fc.array(fc.tuple(node, node), { maxLength: 14 }), (links) => {
      const model = graph(8, links);
      const position = new Map(components(model).flatMap((members, index) => members.map((member) => [member, index])));
      const reaches = (from, to) => reach(model, [from], 'needs').has(to);
      for (const a of model.withRole('managed')) {
        for (const b of model.withRole('managed')) {
          expect(position.get(a) === position.get(b)).toBe(reaches(a, b) && reaches(b, a));
          if (reaches(a, b)) {
            expect(position.get(a)).toBeGreaterThanOrEqual(position.get(b)!);
          }
        }
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a ring of 20,000 links does not overflow the stack', () => {
  const size = 20_000;
  const model = graph(
    size,
    Array.from({ length: size }, (_, index) => [index, (index + 1) % size]),
  );
  expect(Math.max(...components(model).map(({ length }) => length))).toBe(size);
});
