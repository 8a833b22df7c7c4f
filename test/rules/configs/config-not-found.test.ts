import { bucket, clusterConfig, config, release } from '../../fixtures';
import { ruleTable } from '../table';

const own = (name) => ({ providerConfigRef: { kind: 'ProviderConfig', name } });

ruleTable('config-not-found', [
  ['found', [config('default'), bucket('a'), clusterConfig('default'), bucket('n/b')], []],
  ['elsewhere', [bucket('n/a')], ['note wrong-target Bucket/a']],
  [
    'the other kind',
    [config('n/default'), bucket('n/a')],
    ['warning wrong-target Bucket/a ProviderConfig/default'],
    'kind: ProviderConfig, name: default',
  ],
  [
    'the other generation',
    [config('default'), bucket('n/a')],
    ['warning wrong-target Bucket/a ProviderConfig/default'],
    'serves only legacy',
  ],
  [
    'another namespace',
    [config('m/p'), bucket('n/a', own('p'))],
    ['warning wrong-target Bucket/a ProviderConfig/p'],
    'another namespace',
  ],
  [
    'another provider',
    [config('default', {}, 'gcp.upbound.io'), bucket('a')],
    ['warning wrong-target Bucket/a ProviderConfig/default'],
    'another provider',
  ],
  [
    "another provider's, in use",
    [config('default', {}, 'helm.crossplane.io'), release('r'), bucket('a')],
    ['note wrong-target Bucket/a'],
  ],
  [
    'a typo',
    [config('n/production'), bucket('n/a', own('prodution'))],
    ['warning wrong-target Bucket/a ProviderConfig/production'],
  ],
  ['a placeholder', [config('n/p'), bucket('n/a', own('${P}'))], []],
  [
    'a forgotten reference',
    [config('n/prod'), bucket('n/a')],
    ['warning wrong-target Bucket/a ProviderConfig/prod'],
    'name: prod',
  ],
  [
    'a forgotten legacy reference',
    [config('prod'), bucket('a')],
    ['warning wrong-target Bucket/a ProviderConfig/prod'],
  ],
]);
