import { bucket, KEEP } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('orphan-overridden', [
  ['with the wildcard', [bucket('a', { deletionPolicy: 'Orphan', managementPolicies: ['*'] })], []],
  ['without Delete', [bucket('a', { deletionPolicy: 'Orphan', managementPolicies: KEEP })], []],
  [
    'with Delete',
    [bucket('a', { deletionPolicy: 'Orphan', managementPolicies: ['Observe', 'Delete'] })],
    ['error destroyed Bucket/a'],
    'managementPolicies: [Observe];',
  ],
]);
