import { config, fromSecret } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('incomplete-credentials', [
  ['complete', [config('a'), config('b', fromSecret('n/s'))], []],
  [
    'Secret without its reference',
    [config('a', { credentials: { source: 'Secret', env: { name: 'X' } } })],
    ['error stuck ProviderConfig/a'],
    'spec.credentials.secretRef',
  ],
  ['web identity', [config('n/a', { credentials: { source: 'WebIdentity' } })], ['error stuck ProviderConfig/a']],
  [
    'Azure ids',
    [config('a', { credentials: { source: 'OIDCTokenFile' }, tenantID: 't' }, 'azure.upbound.io')],
    ['error stuck ProviderConfig/a'],
    'spec.subscriptionID and spec.clientID',
  ],
  [
    'an identity',
    [config('a', { ...fromSecret('n/s'), identity: { source: 'Secret' } }, 'helm.crossplane.io')],
    ['error stuck ProviderConfig/a'],
  ],
  [
    'an unknown provider',
    [config('a', { credentials: { source: 'Secret' } }, 'acme.crossplane.io')],
    ['warning stuck ProviderConfig/a'],
  ],
]);
