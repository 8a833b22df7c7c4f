import fc from 'fast-check';
import { BOX_HEIGHT, layOut } from '../../../../src/report/graph/page/layout';
import { Box, composeScene } from '../../../../src/report/graph/page/scene';
import { graphOf, resource, shop } from '../fixtures';

/** Objects of many kinds, linked by references. */
function tangle(size: number, links: readonly (readonly [number, number])[]) {
  const kindOf = (item: number) => `Kind${item % 31}`;
  return graphOf(
    Array.from({ length: size }, (_, item) =>
      resource(`x/${kindOf(item)}`, `n${item}`, {
        references: links
          .filter(([from, to]) => from === item && to < size)
          .map(([, to]) => ({ dependsOn: { kind: kindOf(to), name: `n${to}`, namespace: 'orders' } })),
      }),
    ),
  );
}

test('an arrow is implied only if a longer path leads to the same box', () => {
  const { nodes, edges } = graphOf(shop());
  const drawn = composeScene(nodes, edges)
    .arrows.filter(({ implied }) => !implied)
    .map(({ from, to }) => `${from.nodes[0].name} ${to.nodes[0].name}`);
  expect(drawn.sort()).toEqual(['login orders', 'main prod', 'private main', 'prod login', 'receipts prod']);
});

test('the pinned object keeps its own box in a crowded column', () => {
  const { nodes, edges } = graphOf(Array.from({ length: 50 }, (_, item) => resource('s3/Bucket', `b${item}`)));
  expect(
    composeScene(nodes, edges, nodes[0])
      .boxes.filter(({ column }) => column === 0)
      .map((box) => box.nodes.length),
  ).toEqual([1, 49]);
});

test('every object is in one box, and no boxes overlap', () => {
  const cases = fc
    .integer({ min: 1, max: 120 })
    .chain((size) =>
      fc.tuple(fc.constant(size), fc.array(fc.tuple(fc.nat(size), fc.nat(size)), { maxLength: 2 * size, size: 'max' })),
    );
  fc.assert(
    fc.property(cases, ([size, links]) => {
      const { nodes, edges } = tangle(size, links);
      const scene = composeScene(nodes, edges);
      expect(scene.boxes.flatMap((box) => box.nodes.map(({ id }) => id)).sort()).toEqual(nodes.map(({ id }) => id));
      const layout = layOut(scene);
      const overlap = (a: Box, b: Box) =>
        a !== b && a.column === b.column && Math.abs(layout.middleOf(a) - layout.middleOf(b)) < BOX_HEIGHT;
      expect(scene.boxes.filter((box) => scene.boxes.some((other) => overlap(box, other)))).toEqual([]);
      expect(scene.arrows.map(layout.pathOf).join()).not.toMatch(/NaN|undefined/);
    }),
    { seed: 3, numRuns: 12 },
  );
});
