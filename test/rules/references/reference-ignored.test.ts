import { subnet } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('reference-ignored', [
  ['a reference alone', [subnet('a', { vpcIdRef: { name: 'v' } })], []],
  ['beside a value', [subnet('a', { vpcId: 'vpc-1', vpcIdRef: { name: 'v' } })], ['warning ignored Subnet/a']],
  ['resolved always', [subnet('a', { vpcId: 'vpc-1', vpcIdRef: { name: 'v', policy: { resolve: 'Always' } } })], []],
  ['read from a cluster', [subnet('a', { vpcId: 'vpc-1', vpcIdRef: { name: 'v' } }, { metadata: { uid: '1' } })], []],
]);
