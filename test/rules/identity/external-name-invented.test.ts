import { bucket, managed, subnet, vpc } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('external-name-invented', [
  [
    'real ids',
    [
      vpc('a', { externalName: 'vpc-0a1b2c' }),
      bucket('b', { externalName: 'ledger' }),
      vpc('c', { externalName: '${VPC}' }),
    ],
    [],
  ],
  [
    'an id made from a parameter',
    [managed('s3.aws.upbound.io/BucketPolicy', 'a', { externalName: 'ledger', forProvider: { bucket: 'ledger' } })],
    [],
  ],
  ['words for an EC2 id', [subnet('a', {}, { externalName: 'private-a' })], ['warning leaked Subnet/a']],
  [
    'words for another id',
    [managed('kms.aws.upbound.io/Key', 'a', { externalName: 'my-key', forProvider: { description: 'for logs' } })],
    ['warning leaked Key/a'],
  ],
  ["a zone's id", [managed('route53.aws.upbound.io/Zone', 'a', { externalName: 'Z0123ABC' })], []],
  [
    "a zone's domain",
    [managed('route53.aws.upbound.io/Zone', 'a', { externalName: 'example.org' })],
    ['warning leaked Zone/a'],
  ],
  [
    'an ARN for a name',
    [managed('iam.aws.upbound.io/Role', 'n/a', { externalName: 'arn:aws:iam::1:role/web' })],
    ['warning stuck Role/a'],
    '"web"',
  ],
]);
