import { planTable } from './table';
import { bucket, wave } from '../../fixtures';
import { NO_PRUNE, ORPHAN } from '../fixtures';

planTable('left-in-cluster', [
  ['kept for one engine', [bucket('a', { annotations: NO_PRUNE })], [], ['note unprotected Bucket/a'], 'under Argo CD'],
  [
    'kept for Helm and ordered for Argo CD',
    [bucket('a', { annotations: { ...wave(1), 'helm.sh/resource-policy': 'keep' } })],
    [],
    ['warning destroyed Bucket/a'],
  ],
  ['it orphans anyway', [bucket('a', { annotations: NO_PRUNE, ...ORPHAN })], [], []],
]);
