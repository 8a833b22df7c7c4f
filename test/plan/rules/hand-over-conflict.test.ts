import { planTable } from './table';
import { bucket, KEEP } from '../../fixtures';
import { MUST_CREATE, NO_PRUNE, OBSERVE, ORPHAN } from '../fixtures';

const heir = (body?) => bucket('b', { externalName: 'a', ...body });

planTable('hand-over-conflict', [
  ['a clean hand-over', [bucket('a', ORPHAN)], [heir()], []],
  ['to mustCreate', [bucket('a', ORPHAN)], [heir(MUST_CREATE)], ['error rejected Bucket/b Bucket/a']],
  [
    'to mustCreate in another namespace',
    [bucket('x/a', { managementPolicies: KEEP })],
    [bucket('y/a', MUST_CREATE)],
    ['error rejected Bucket/a Bucket/a'],
  ],
  ['mustCreate for another resource', [bucket('a', ORPHAN)], [bucket('b', MUST_CREATE)], []],
  [
    'the old owner stays in the cluster',
    [bucket('a', { annotations: NO_PRUNE })],
    [heir()],
    ['error adopted Bucket/a Bucket/b'],
  ],
  [
    'an orphaning owner stays in the cluster',
    [bucket('a', { annotations: NO_PRUNE, ...ORPHAN })],
    [heir()],
    ['warning adopted Bucket/a Bucket/b'],
  ],
  ['the new one only observes', [bucket('a', { annotations: NO_PRUNE })], [heir(OBSERVE)], []],
  [
    'from a destroying owner to mustCreate',
    [bucket('a')],
    [heir(MUST_CREATE)],
    ['error rejected Bucket/b Bucket/a'],
    'set deletionPolicy: Orphan',
  ],
]);
