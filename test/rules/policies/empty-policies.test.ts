import { bucket } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('empty-policies', [
  [
    'the default, and a pause that is meant',
    [bucket('a'), bucket('b', { managementPolicies: [], annotations: { 'crossplane.io/paused': 'true' } })],
    [],
  ],
  ['an empty list', [bucket('n/a', { managementPolicies: [] })], ['warning stuck Bucket/a']],
]);
