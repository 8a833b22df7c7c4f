import { bucket, release } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('unsupported-field', [
  ['a provider\'s own fields', [release('a', { rollbackLimit: 3, connectionDetails: [] })], []],
  ['the options proposal', [bucket('n/a', { managementPoliciesOptions: {} })], ['error ignored Bucket/a']],
  ['the singular', [bucket('a', { managementPolicy: 'ObserveOnly' })], ['error ignored Bucket/a']],
  ['a misspelling', [bucket('a', { deletionpolicy: 'Orphan' })], ['error ignored Bucket/a'], 'write deletionPolicy'],
  ['removed in v2, legacy', [bucket('a', { publishConnectionDetailsTo: {} })], ['warning ignored Bucket/a']],
  ['removed in v2, namespaced', [bucket('n/a', { publishConnectionDetailsTo: {} })], ['error ignored Bucket/a']],
  ['indented too little', [{ ...bucket('a'), deletionPolicy: 'Orphan' }], ['error ignored Bucket/a'], 'spec.deletionPolicy'],
  ['indented too much', [bucket('a', { forProvider: { managementPolicies: ['Observe'] } })], ['error ignored Bucket/a']],
]);
