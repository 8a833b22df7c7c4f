import fc from 'fast-check';
import { GraphIndex } from '../../../../src/report/graph/graph-index';
import { layOut, pathOf } from '../../../../src/report/graph/page/drawing/layout';
import { composeScene } from '../../../../src/report/graph/page/drawing/scene';
import { Groups } from '../../../../src/report/graph/page/groups';
import { subjectOf } from '../../../../src/report/graph/page/subject';
import { parseView } from '../../../../src/report/graph/page/view';
import { graphOf, resource, selecting, shop } from '../fixtures';

function sceneOf(graph, hash = '') {
  const index = new GraphIndex(graph);
  const context = { index, groups: new Groups(index), view: parseView(hash) };
  return composeScene(context, subjectOf(context));
}

/** Objects of many kinds in several namespaces, linked by references. */
function tangle(size: number, links: readonly (readonly [number, number])[]) {
  const identity = (item: number) => ({
    kind: `Kind${item % 31}`,
    name: `n${item}`.repeat(1 + (item % 23)),
    namespace: `team-${item % 3}`,
  });
  return graphOf(
    Array.from({ length: size }, (_, item) =>
      resource(`x/${identity(item).kind}`, identity(item).name, {
        ns: identity(item).namespace,
        references: links
          .filter(([from, to]) => from === item && to < size)
          .map(([, to]) => ({ dependsOn: identity(to) })),
      }),
    ),
  );
}

test('an arrow is implied only if a longer path leads to the same box', () => {
  const drawn = sceneOf(graphOf(shop()))
    .arrows.filter(({ implied }) => !implied)
    .map(({ from, to }) => `${from.nodes[0].name} ${to.nodes[0].name}`);
  expect(drawn.sort()).toEqual(['login orders', 'main prod', 'private main', 'prod login', 'receipts prod']);
});

test('a selection is one arrow between two stacks', () => {
  const arrows = sceneOf(graphOf(selecting(40))).arrows.filter(({ to }) => to.nodes[0].kind === 'Subnet');
  expect(arrows.map(({ from, to }) => [from.nodes[0].kind, from.nodes.length, to.nodes.length])).toEqual([
    ['SubnetGroup', 40, 40],
  ]);
});

test('every object is in one box, whatever is folded, and no boxes overlap or leave the drawing', () => {
  const cases = fc
    .integer({ min: 1, max: 120 })
    .chain((size) =>
      fc.tuple(fc.constant(size), fc.array(fc.tuple(fc.nat(size), fc.nat(size)), { maxLength: 2 * size, size: 'max' })),
    );
  const views = fc.constantFrom('', 'open=namespace', 'fold=namespace', 'open=namespace&fold=namespace:team-1');
  fc.assert(
    fc.property(cases, views, fc.integer({ min: 200, max: 2000 }), ([size, links], view, width) => {
      const graph = tangle(size, links);
      const scene = sceneOf(graph, view);
      expect(scene.boxes.flatMap((box) => box.nodes.map(({ id }) => id)).sort()).toEqual(
        graph.nodes.map(({ id }) => id),
      );
      const layout = layOut(scene, width);
      const places = [...layout.places.values()];
      const overlap = (a, b) =>
        a !== b && Math.abs(a.left - b.left) < layout.boxWidth && a.top <= b.top && b.top < a.top + a.height;
      expect(places).toHaveLength(scene.boxes.length);
      expect(places.filter((place) => places.some((other) => overlap(place, other)))).toEqual([]);
      expect(places.filter(({ left }) => left + layout.boxWidth > layout.width)).toEqual([]);
      expect(scene.arrows.map((arrow) => pathOf(arrow, layout)).join()).not.toMatch(/NaN|undefined/);
    }),
    { seed: 3, numRuns: 30 },
  );
});
