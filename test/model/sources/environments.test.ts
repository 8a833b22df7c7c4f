import { bucket, inFile, namespace } from '../../fixtures';
import { ORPHAN, planOf } from '../../plan/fixtures';

const at = (folder, ...manifests) => manifests.map((manifest) => inFile(`${folder}/all.yaml`, manifest));
const changesOf = (before, after, roots?) =>
  planOf(before, after, { checkRules: [], roots }).changes.map(
    ({ action, object }) => `${action} ${object.kind} ${object.file}`,
  );

test('one overlay loses its copy', () => {
  expect(changesOf([at('dev', bucket('a')), at('prod', bucket('a'))], [at('dev', bucket('a'))])).toEqual([
    'destroy Bucket prod/all.yaml',
  ]);
  expect(changesOf([at('dev', bucket('a')), at('prod', bucket('a'))], [at('prod', bucket('a'))])).toEqual([
    'destroy Bucket dev/all.yaml',
  ]);
});

test('each copy is judged by its own policy', () => {
  expect(changesOf([at('dev', bucket('a', ORPHAN)), at('prod', bucket('a'))], [])).toEqual([
    'destroy Bucket prod/all.yaml',
    'orphan Bucket dev/all.yaml',
  ]);
});

test('revisions in two folders are matched below their roots', () => {
  const [before, after] = [
    [at('old/dev', bucket('a', ORPHAN)), at('old/prod', bucket('a'))],
    [at('new/prod', bucket('a'))],
  ];
  expect(changesOf(before, after, { before: 'old', after: 'new' })).toEqual(['orphan Bucket old/dev/all.yaml']);
});

test('a renamed folder changes nothing', () => {
  expect(
    changesOf(
      [at('dev', bucket('a')), at('prod', bucket('a', ORPHAN))],
      [at('dev', bucket('a')), at('live', bucket('a', ORPHAN))],
    ),
  ).toEqual([]);
});

test('a cascade reaches the other folders of its environment, and no further', () => {
  const buckets = [at('dev/data', bucket('ns/a')), at('prod/data', bucket('ns/a'))];
  expect(
    changesOf(
      [buckets[0], buckets[1], at('dev/base', namespace('ns')), at('prod/base', namespace('ns'))],
      [...buckets, at('dev/base', namespace('ns'))],
    ),
  ).toEqual(['destroy Bucket prod/data/all.yaml', 'remove Namespace prod/base/all.yaml']);
});

test('a Namespace that two teams repeat stays while one of them has it', () => {
  const orders = at('orders', namespace('ns'), bucket('ns/a'));
  expect(changesOf([orders, at('billing', namespace('ns'))], [orders])).toEqual([]);
});
