import { bucket, clusterConfig, config, object, provider, release } from '../../fixtures';
import { ruleTable } from '../table';

const activate = (...patterns) =>
  object('apiextensions.crossplane.io/v1alpha1', 'ManagedResourceActivationPolicy', 'p', {
    spec: { activate: patterns },
  });
const s3 = (version) => provider('s3', `a.io/x/provider-aws-s3:${version}`);

ruleTable('kind-not-served', [
  [
    'all served',
    [config('a'), clusterConfig('b'), s3('v2.0.0'), bucket('n/a'), release('n/r'), activate('*.aws.m.upbound.io')],
    [],
  ],
  [
    'a legacy cluster config',
    [object('helm.crossplane.io/v1beta1', 'ClusterProviderConfig', 'a')],
    ['error rejected ClusterProviderConfig/a'],
    'helm.m.crossplane.io',
  ],
  [
    "a config in a service's group",
    [config('a', {}, 's3.aws.upbound.io')],
    ['error rejected ProviderConfig/a'],
    'group aws.upbound.io',
  ],
  [
    'a ClusterUsage in the old group',
    [object('apiextensions.crossplane.io/v1beta1', 'ClusterUsage', 'u')],
    ['error rejected ClusterUsage/u'],
  ],
  ['an old provider', [s3('v1.23.0'), bucket('n/a'), bucket('b')], ['warning rejected Provider/s3 Bucket/a']],
  [
    'only the other generation activated',
    [activate('*.aws.upbound.io'), bucket('n/a'), bucket('b')],
    ['warning rejected ManagedResourceActivationPolicy/p Bucket/a'],
    'buckets.s3.aws.m.upbound.io',
  ],
]);
