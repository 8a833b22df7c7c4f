import { bucket, end, usage } from '../../fixtures';
import { ruleTable } from '../table';

const [a, b] = [bucket('a'), bucket('b')];
const ordering = (replayDeletion?) => usage('u', { of: end(b), by: end(a), replayDeletion });
const warning = ['warning destroyed ClusterUsage/u Bucket/b'];

ruleTable('usage-replays-deletion', [
  ['an ordering Usage', [a, b, ordering(true)], warning, 'removing Bucket a or the Usage deletes Bucket b'],
  [
    'a protecting Usage',
    [b, usage('u', { of: end(b), reason: 'data', replayDeletion: true })],
    warning,
    'removing the Usage',
  ],
  ['a target in another repository', [a, ordering(true)], ['warning destroyed ClusterUsage/u']],
  ['switched off', [a, b, ordering(false)], []],
  ['left out', [a, b, ordering()], []],
]);
