import { ACTIONS, isAcceptedSet, nearestAcceptedSet } from '../../../src/model/views/policies';

const lists = Array.from({ length: 64 }, (_, bits) =>
  [...ACTIONS, '*'].filter((__, bit) => Math.floor(bits / 2 ** bit) % 2),
);
const initials = (list) => list.map((action) => action[0]).join('');

test('exactly 15 of the 64 lists are accepted', () => {
  expect(lists.filter(isAcceptedSet).map(initials).sort()).toEqual([
    '',
    '*',
    'O',
    'OC',
    'OCD',
    'OCDL',
    'OCL',
    'OCU',
    'OCUD',
    'OCUDL',
    'OCUL',
    'OD',
    'OL',
    'OU',
    'OUL',
  ]);
});

test('the advice for a rejected list is accepted, and never adds the power to delete', () => {
  for (const list of lists.filter((one) => !isAcceptedSet(one))) {
    const nearest = nearestAcceptedSet(list);
    expect(isAcceptedSet(nearest)).toBe(true);
    if (!list.includes('Delete') && !list.includes('*')) {
      expect(nearest).not.toContain('Delete');
    }
  }
});
