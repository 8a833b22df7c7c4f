import { bucket, end, usage } from '../../fixtures';
import { ruleTable } from '../table';

const a = bucket('n/a');
const reason = 'records';

ruleTable('invalid-usage', [
  ['valid', [usage('n/u', { of: end(a), reason }), usage('m/v', { of: end(a, { namespace: 'n' }), by: end(a) })], []],
  ['no kind', [usage('n/u', { of: { resourceRef: { name: 'a' } }, reason })], ['error rejected Usage/u']],
  ['no spec', [usage('n/u', undefined)], ['error rejected Usage/u']],
  ['neither by nor reason', [usage('n/u', { of: end(a) })], ['error rejected Usage/u']],
  [
    'its own namespace without by',
    [usage('n/u', { of: end(a, { namespace: 'n' }), reason })],
    ['error rejected Usage/u'],
  ],
  ['a namespace in by', [usage('n/u', { of: end(a), by: end(a, { namespace: 'm' }) })], ['error rejected Usage/u']],
  [
    'a namespace in a ClusterUsage',
    [usage('u', { of: end(a, { namespace: 'n' }), reason })],
    ['error rejected ClusterUsage/u'],
  ],
]);
