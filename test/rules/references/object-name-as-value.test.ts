import { bucket, managed, subnet, vpc } from '../../fixtures';
import { ruleTable } from '../table';

const policy = managed('s3.aws.upbound.io/BucketPolicy', 'p', { forProvider: { bucket: 'b' } });

ruleTable('object-name-as-value', [
  [
    'an id, and a name that is the external name',
    [vpc('v'), subnet('s', { vpcId: 'vpc-0a1' }), bucket('b'), policy],
    [],
  ],
  [
    'an id that the cloud assigns',
    [vpc('n/v'), subnet('n/s', { vpcId: 'v' })],
    ['warning wrong-target Subnet/s VPC/v'],
    'vpcIdRef: { name: v }',
  ],
  [
    'another external name',
    [bucket('b', { externalName: 'acme-b' }), policy],
    ['warning wrong-target BucketPolicy/p Bucket/b'],
  ],
]);
