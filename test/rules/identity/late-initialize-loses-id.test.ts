import { bucket, KEEP, managed, vpc } from '../../fixtures';
import { ruleTable } from '../table';

const managementPolicies = ['Observe', 'Create', 'Update'];

ruleTable('late-initialize-loses-id', [
  [
    'an assigned id',
    [vpc('a', { managementPolicies })],
    ['warning leaked VPC/a'],
    '[Observe, Create, Update, LateInitialize]',
  ],
  ['the id is written', [vpc('a', { managementPolicies, externalName: 'vpc-1' })], []],
  ['a SQL grant', [managed('postgresql.sql.crossplane.io/Grant', 'a', { managementPolicies })], []],
  ['a named kind', [bucket('a', { managementPolicies })], []],
  ['with LateInitialize', [vpc('a', { managementPolicies: KEEP })], []],
]);
