import { annotated, MUST_CREATE, NO_PRUNE, planOf } from './fixtures';
import { Model } from '../../src/model/model';
import { ModelObject } from '../../src/model/model-object';
import * as selections from '../../src/model/selections';
import { bucket, managed, subnet, wave } from '../fixtures';

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n)).flat();
const TIER = { tier: 'private' };
const group = (name, body?) =>
  managed('rds.aws.upbound.io/SubnetGroup', name, {
    forProvider: { subnetIdSelector: { matchLabels: TIER } },
    ...body,
  });
const owner = (name, body?) => bucket(name, { externalName: 'same', ...body });

const SHAPES = {
  'owners of one name': (n, suffix) => owner(`b${n}${suffix}`),
  'owners that stay in the cluster': (n, suffix) => annotated(owner(`b${n}${suffix}`), NO_PRUNE),
  'owners that must create': (n, suffix) => owner(`b${n}${suffix}`, MUST_CREATE),
  'selectors that match every subnet': (n, suffix) => [
    subnet(`s${n}${suffix}`, {}, { labels: TIER }),
    group(`g${n}${suffix}`),
  ],
  'such selectors in a later wave': (n, suffix) => [
    subnet(`s${n}${suffix}`, {}, { labels: TIER }),
    annotated(group(`g${n}${suffix}`), wave(1)),
  ],
};

/** How often a plan that renames every object looks at one, or spells out an edge. */
function workFor(count, make): number {
  const spies = [
    jest.spyOn(Model.prototype, 'managed'),
    jest.spyOn(ModelObject.prototype, 'toString'),
    jest.spyOn(ModelObject.prototype, 'label'),
  ];
  const allAt = jest.spyOn(selections.EdgesWithSelections.prototype, 'allAt');
  planOf(
    times(count, (n) => make(n, '')),
    times(count, (n) => make(n, '-new')),
  );
  const edges = allAt.mock.results.reduce((sum, { value }) => sum + value.length, 0);
  const work = spies.reduce((sum, spy) => sum + spy.mock.calls.length, edges);
  jest.restoreAllMocks();
  return work;
}

test.each(Object.keys(SHAPES))('renaming ten times as many %s is about ten times the work', (shape) => {
  expect(workFor(200, SHAPES[shape]) / workFor(20, SHAPES[shape])).toBeLessThan(12);
});

test('many groups that select a destroyed subnet are still reported', () => {
  const subnets = times(10, (n) => subnet(`s${n}`, {}, { labels: TIER }));
  const groups = times(10, (n) => group(`g${n}`));
  const found = planOf([...subnets, ...groups], groups.slice(1)).findings.filter(
    ({ rule }) => rule === 'parent-removed',
  );
  expect(found.map(({ objects }) => objects.length)).toEqual(times(10, () => 10));
});
