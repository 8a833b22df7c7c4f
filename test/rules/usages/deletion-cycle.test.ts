import { bucket, config, fromSecret, subnet, topic, uses, vpc } from '../../fixtures';
import { ruleTable } from '../table';

const [a, b, c] = ['a', 'b', 'c'].map((name) => bucket(name));
const orphan = bucket('a', { deletionPolicy: 'Orphan' });
const child = subnet('s', { vpcIdRef: { name: 'v' } });

ruleTable('deletion-cycle', [
  ['a diamond', [a, b, c, uses(a, b), uses(a, c), uses(b, c)], []],
  [
    'three Usages',
    [a, b, c, uses(a, b), uses(b, c), uses(c, a)],
    ['error stuck ClusterUsage/a-b Bucket/a Bucket/b Bucket/c ClusterUsage/b-c ClusterUsage/c-a'],
    'Bucket a has a Usage on Bucket b, which has a Usage on Bucket c, which has a Usage on Bucket a:',
  ],
  ['itself', [a, uses(a, a)], ['error stuck ClusterUsage/a-a Bucket/a']],
  [
    'a config holding its user',
    [a, config('default'), uses(config('default'), a)],
    ['error stuck ClusterUsage/default-a ProviderConfig/default Bucket/a'],
  ],
  [
    'a config holding a user that orphans',
    [orphan, config('default'), uses(config('default'), orphan)],
    ['error stuck ClusterUsage/default-a ProviderConfig/default Bucket/a'],
  ],
  [
    'writing its own credentials',
    [topic('a', { writeConnectionSecretToRef: { namespace: 'n', name: 's' } }), config('default', fromSecret('n/s'))],
    ['error stuck Topic/a ProviderConfig/default'],
  ],
  ['against a reference', [vpc('v'), child, uses(vpc('v'), child)], ['warning stuck ClusterUsage/v-s VPC/v Subnet/s']],
  ['with a reference', [vpc('v'), child, uses(child, vpc('v'))], []],
]);
