import { unseenViolations } from '../../src/check/unseen';
import { fingerprintOf } from '../../src/model/sources/unseen';
import { compareUnseen } from '../../src/plan/unseen';

const chart = (version, more = {}) => ({
  what: 'the chart redis',
  reason: 'it is remote',
  remedy: 'render it',
  fingerprint: fingerprintOf(version),
  ...more,
});
const compare = (before, after) => {
  const { violations, unchanged } = compareUnseen({ before, after });
  return [...violations.map(({ violation }) => violation.severity), ...unchanged.map(() => 'unchanged')];
};

test.each([
  ['the same', [chart(1)], [chart(1)], ['unchanged']],
  ['the same, in two clusters', [chart(1)], [chart(1), chart(1)], ['unchanged']],
  ['edited', [chart(1)], [chart(2)], ['warning']],
  ['new', [], [chart(1)], ['warning']],
  ['gone', [chart(1)], [], ['warning']],
  ['in another unit', [chart(1, { unit: 'a' })], [chart(1, { unit: 'b' })], ['warning', 'warning']],
  ['newly broken', [], [chart(1, { severity: 'error' })], ['error']],
  ['still broken', [chart(1, { severity: 'error' })], [chart(2, { severity: 'error' })], ['warning']],
  ['repaired', [chart(1, { severity: 'error' })], [], ['warning']],
  ['known to remove nothing', [chart(1)], [chart(2, { removesNothing: true })], ['note']],
])('an unseen thing that is %s', (_, before, after, expected) => {
  expect(compare(before, after)).toEqual(expected);
});

test('check makes a finding only of what somebody can put right', () => {
  expect(unseenViolations([chart(1), chart(1, { severity: 'warning' })])).toMatchObject([
    { violation: { severity: 'warning', message: 'the chart redis was not checked: it is remote', fix: 'render it' } },
  ]);
});
