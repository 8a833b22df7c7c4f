import { managed } from '../../fixtures';
import { ruleTable } from '../table';

const ROLE = 'iam.aws.upbound.io/Role';

ruleTable('required-parameter', [
  ['missing', [managed(ROLE, 'n/a')], ['error rejected Role/a'], 'forProvider.assumeRolePolicy'],
  ['missing, legacy', [managed(ROLE, 'a', { managementPolicies: ['Observe', 'Update'] })], ['error rejected Role/a']],
  ['set', [managed(ROLE, 'n/a', { forProvider: { assumeRolePolicy: '{}' } })], []],
  ['set in initProvider', [managed(ROLE, 'n/a', { initProvider: { assumeRolePolicy: '{}' } })], []],
  ['observe-only', [managed(ROLE, 'n/a', { managementPolicies: ['Observe'] })], []],
]);
