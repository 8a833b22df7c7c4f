import { bucket, provider, vpc, wave } from '../../../fixtures';
import { annotated, HELM_CONFIG, NO_PRUNE, OBSERVE, widget } from '../../fixtures';
import { planTable } from '../table';

const image = (name, version = 'v2') => `xpkg.crossplane.io/crossplane-contrib/provider-${name}:${version}`;
const S3 = provider('s3', image('aws-s3'));
const stuck = ['error stuck Provider/s3 Bucket/a'];

planTable('provider-removed', [
  ['a resource stays', [S3, bucket('a')], [bucket('a')], stuck],
  ['a namespaced orphan goes with it', [S3, bucket('ns/a', OBSERVE)], [], stuck],
  [
    'an unknown provider',
    [provider('acme', image('acme')), widget('a')],
    [widget('a')],
    ['error stuck Provider/acme Widget/a'],
  ],
  [
    'renamed',
    [S3, bucket('a')],
    [provider('b', image('aws-s3', 'v3')), bucket('a')],
    ['error stuck Provider/s3 Bucket/a Provider/b'],
    'keep the name s3',
  ],
  ['waves order it', [annotated(S3, wave(-1)), bucket('a')], [], []],
  ['waves, but the resource is kept', [annotated(S3, wave(-1)), bucket('a', { annotations: NO_PRUNE })], [], stuck],
  ['it serves other kinds', [S3, vpc('a')], [vpc('a')], []],
  [
    'only its config goes with it',
    [provider('p', image('helm')), HELM_CONFIG],
    [],
    ['warning stuck Provider/p ProviderConfig/default'],
  ],
  ['upgraded', [S3, bucket('a')], [provider('s3', image('aws-s3', 'v3')), bucket('a')], []],
  [
    'changed to another package',
    [S3, bucket('a')],
    [provider('s3', image('aws-ec2')), bucket('a')],
    stuck,
    'does not appear to serve',
  ],
  [
    'a family member changes registry',
    [provider('s3', 'a.io/x/provider-aws-s3:v1')],
    [provider('s3', 'b.io/x/provider-aws-s3:v1')],
    ['warning stuck Provider/s3'],
  ],
  [
    'its family moves along',
    [provider('s3', 'a.io/x/provider-aws-s3:v1'), provider('aws', 'a.io/x/provider-family-aws:v1')],
    [provider('s3', 'b.io/x/provider-aws-s3:v1'), provider('aws', 'b.io/x/provider-family-aws:v1')],
    [],
  ],
]);
