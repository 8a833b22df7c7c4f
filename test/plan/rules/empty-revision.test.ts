import { plan } from '../../../src/plan/plan';
import { modelOf, secret } from '../../fixtures';

test.each([
  [
    'BEFORE is empty',
    [],
    [secret('ns/a')],
    ['BEFORE holds no objects, so everything counts as new and no removal can be seen'],
  ],
  ['AFTER is empty', [secret('ns/a')], [], ['AFTER holds no objects, so everything counts as removed']],
  ['neither is', [secret('ns/a')], [secret('ns/b')], []],
])('empty-revision: %s', (_, before, after, expected) => {
  expect(plan(modelOf(before), modelOf(after)).findings.map(({ message }) => message)).toEqual(expected);
});
