import { bucket } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('rejected-policy-set', [
  ['order and repeats', [bucket('a', { managementPolicies: ['Create', 'Observe', 'Create'] })], []],
  ['paused', [bucket('a', { managementPolicies: [] })], []],
  [
    'no Observe',
    [bucket('a', { managementPolicies: ['Create', 'Delete'] })],
    ['error rejected Bucket/a'],
    'nearest is [Observe, Create, Delete]',
  ],
  [
    'OUD',
    [bucket('n/a', { managementPolicies: ['Observe', 'Update', 'Delete'] })],
    ['error rejected Bucket/a'],
    'nearest is [Observe, Create, Update, Delete]',
  ],
  [
    '* with more',
    [bucket('a', { managementPolicies: ['*', 'Observe'] })],
    ['error rejected Bucket/a'],
    'nearest is ["*"]',
  ],
  [
    'vouched for',
    [bucket('a', { managementPolicies: ['Create'], annotations: { 'cdk8s-crossplane/accepted-policies': 'Create' } })],
    [],
  ],
  [
    'vouched for another list',
    [bucket('a', { managementPolicies: ['Delete'], annotations: { 'cdk8s-crossplane/accepted-policies': 'Create' } })],
    ['error rejected Bucket/a'],
  ],
]);
