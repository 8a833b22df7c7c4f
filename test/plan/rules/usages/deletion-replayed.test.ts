import { bucket, end, usage, wave } from '../../../fixtures';
import { annotated } from '../../fixtures';
import { planTable } from '../table';

const [A, B] = [bucket('a'), bucket('b')];
const order = (replayDeletion) => usage('u', { of: end(B), by: end(A), replayDeletion });
const KEEPER = usage('keep', { of: end(B), reason: 'data' });
const warning = ['warning destroyed ClusterUsage/u Bucket/b'];

planTable('deletion-replayed', [
  ['the user goes', [A, B, order(true)], [B], warning, 'set replayDeletion: false'],
  ['the Usage goes', [A, B, order(true)], [A, B], warning],
  ['the user goes as replay is switched off', [A, B, order(true)], [B, order(false)], warning],
  ['Argo CD leaves the Usage in the cluster', [A, B, annotated(order(true), wave(0))], [A, B], warning],
  ['without replay', [A, B, order(false)], [B], []],
  ['the target goes too', [A, B, order(true)], [], []],
  ['replay is switched off', [A, B, order(true)], [A, B, order(false)], []],
  ['another Usage stays', [A, B, order(true), KEEPER], [B, KEEPER], warning],
]);
