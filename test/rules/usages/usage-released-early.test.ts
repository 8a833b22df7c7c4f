import { bucket, end, usage, uses, wave } from '../../fixtures';
import { ruleTable } from '../table';

const [a, b] = [bucket('a'), bucket('b')];
const plain = usage('u', { of: end(b), by: end(a) });

ruleTable('usage-released-early', [
  ['with the label', [a, b, uses(a, b)], []],
  ['without it', [a, b, plain], ['warning unprotected ClusterUsage/u Bucket/a Bucket/b']],
  ['ordered by waves', [bucket('a', { annotations: wave(1) }), b, plain], []],
  ['protecting', [b, usage('u', { of: end(b), reason: 'records' })], []],
]);
