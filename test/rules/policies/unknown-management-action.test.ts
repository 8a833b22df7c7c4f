import { bucket, KEEP } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('unknown-management-action', [
  [
    'released actions',
    [bucket('a', { managementPolicies: KEEP }), bucket('b', { managementPolicies: ['*'] }), bucket('c')],
    [],
  ],
  [
    'placeholders',
    [bucket('a', { managementPolicies: '${POLICIES}' }), bucket('b', { managementPolicies: ['${ACTION}'] })],
    [],
  ],
  [
    'Orphan',
    [bucket('n/a', { managementPolicies: ['Orphan'] })],
    ['error rejected Bucket/a'],
    '[Observe, Create, Update, LateInitialize]',
  ],
  [
    'MustCreate',
    [bucket('a', { managementPolicies: ['Observe', 'MustCreate'] })],
    ['error rejected Bucket/a'],
    'Guardrails',
  ],
  ['wrong case', [bucket('a', { managementPolicies: ['observe'] })], ['error rejected Bucket/a'], 'write Observe'],
  ['not a list', [bucket('a', { managementPolicies: 'Observe' })], ['error rejected Bucket/a'], 'not a list'],
  ['not text', [bucket('a', { managementPolicies: [null] })], ['error rejected Bucket/a']],
]);
