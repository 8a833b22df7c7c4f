import { bucket, config, end, managed, provider, usage, vpc, wave } from '../../fixtures';
import { ruleTable } from '../table';

const s3 = provider('s3', 'example.com/x/provider-aws-s3:v2');

ruleTable('provider-unprotected', [
  ['a family member', [s3, bucket('n/a'), vpc('v')], ['warning stuck Provider/s3 Bucket/a']],
  [
    'the family, for its configs',
    [provider('f', 'example.com/x/provider-family-aws:v2'), config('p')],
    ['warning stuck Provider/f ProviderConfig/p'],
  ],
  [
    'an unknown provider',
    [provider('p', 'example.com/x/provider-acme:v1'), managed('x.acme.crossplane.io/Thing', 't')],
    ['warning stuck Provider/p Thing/t'],
  ],
  ['protected', [s3, bucket('a'), usage('u', { of: end(s3), reason: 'in use' })], []],
  ['ordered by waves', [s3, bucket('a', { annotations: wave(1) })], []],
]);
