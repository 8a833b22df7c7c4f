import { bucket, managed, vpc } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('external-name-missing', [
  ['an assigned id', [vpc('n/a', { managementPolicies: ['Observe'] })], ['warning stuck VPC/a']],
  ['with the id', [vpc('a', { managementPolicies: ['Observe'], externalName: 'vpc-1' })], []],
  ['a kind that defaults it', [bucket('a', { managementPolicies: ['Observe'] })], []],
  ['a wrapped object', [managed('kubernetes.crossplane.io/Object', 'a', { managementPolicies: ['Observe'] })], []],
  ['may create', [vpc('a')], []],
]);
