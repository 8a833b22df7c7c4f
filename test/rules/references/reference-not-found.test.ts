import { bucket, subnet, vpc } from '../../fixtures';
import { ruleTable } from '../table';

const ref = { vpcIdRef: { name: 'main' } };

ruleTable('reference-not-found', [
  ['found', [vpc('n/main'), subnet('n/a', ref), vpc('main'), subnet('a', ref)], []],
  ['found in a named namespace', [vpc('m/main'), subnet('n/a', { vpcIdRef: { name: 'main', namespace: 'm' } })], []],
  ['optional', [subnet('a', { vpcIdRef: { name: 'main', policy: { resolution: 'Optional' } } })], []],
  ['elsewhere', [subnet('n/a', ref)], ['note stuck Subnet/a']],
  ['another namespace', [vpc('m/main'), subnet('n/a', ref)], ['warning wrong-target Subnet/a VPC/main']],
  ['the other generation', [vpc('main'), subnet('n/a', ref)], ['warning wrong-target Subnet/a VPC/main']],
  ['another kind', [bucket('main'), subnet('a', ref)], ['warning wrong-target Subnet/a Bucket/main']],
  ['a typo', [vpc('mainn'), subnet('a', ref)], ['warning wrong-target Subnet/a VPC/mainn']],
]);
