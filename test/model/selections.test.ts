import { runChecks } from '../../src/check/run-checks';
import { Model } from '../../src/model/model';
import { wave } from '../fixtures';
import { annotated } from '../plan/fixtures';
import { selecting, usage } from '../report/graph/fixtures';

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

describe.each([3, 12])('with %i selectors and targets, the rules', (count) => {
  const findingsOf = (manifests: readonly object[], rule: string) =>
    runChecks(new Model(manifests.map((manifest: any) => ({ manifest, origin: {} }))))
      .findings.filter((finding) => finding.rule === rule)
      .map(({ objects }) => objects.map(({ name }) => name));

  test('find a target in too late a wave', () => {
    const [subnet, ...others] = selecting(count);
    const [[needed, ...users], ...more] = findingsOf(
      [annotated(subnet, wave(5)), ...others],
      'order-contradicts-graph',
    );
    expect([needed, users.length, more]).toEqual(['subnet-0', count, []]);
  });

  test('find a cycle of a Usage and a selector', () => {
    const [subnet, group, ...others] = selecting(count);
    const cycles = findingsOf([subnet, group, ...others, usage('back', group, subnet)], 'deletion-cycle');
    expect(cycles).toEqual([expect.arrayContaining(['subnet-0', 'group-0'])]);
  });
});
