import { bucket, vpc } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('external-name-empty', [
  ['absent or set', [vpc('a'), vpc('b', { externalName: 'vpc-1' })], []],
  ['empty', [vpc('a', { externalName: '' })], ['warning leaked VPC/a']],
  ['null', [bucket('a', { externalName: null })], ['warning wrong-target Bucket/a']],
]);
