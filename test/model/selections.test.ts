import { Model } from '../../src/model/model';
import { selecting } from '../report/graph/fixtures';

const modelOf = (count: number) => new Model(selecting(count).map((manifest) => ({ manifest, origin: {} })));

test.each([3, 8, 9, 30])('each of %i selectors needs each of as many targets', (count) => {
  const model = modelOf(count);
  const ofKind = (kind: string) => model.objects.filter((object) => object.kind === kind);
  const references = (edges: readonly any[]) => edges.filter(({ kind }) => kind === 'reference');
  const names = (objects: readonly any[]) => objects.map(({ name }) => name).sort();
  for (const group of ofKind('SubnetGroup')) {
    expect(names(references(model.needs(group)).map(({ to }) => to))).toEqual(names(ofKind('Subnet')));
  }
  for (const subnet of ofKind('Subnet')) {
    expect(names(references(model.neededBy(subnet)).map(({ from }) => from))).toEqual(names(ofKind('SubnetGroup')));
  }
  expect(references(model.needs(ofKind('SubnetGroup')[0]))[0]).toMatchObject({
    strength: 'retries',
    field: ['spec', 'forProvider', 'subnetIdSelector'],
  });
});

test('ten times the selectors and targets make ten times the edges, and one selection', () => {
  const [small, large] = [modelOf(20), modelOf(200)];
  expect(large.edges.length).toBeLessThanOrEqual(10 * small.edges.length);
  expect(large.selections.map(({ selectors, targets }) => [selectors.length, targets.length])).toEqual([[200, 200]]);
});
