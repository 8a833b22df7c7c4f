import { config, fromSecret } from '../../fixtures';
import { ruleTable } from '../table';

const from = (source, more?) => ({ credentials: { ...more, source } });

ruleTable('wrong-credentials-source', [
  [
    'its own sources',
    [
      config('a'),
      config('b', from('InjectedIdentity'), 'gcp.upbound.io'),
      config('c', from('Vault'), 'acme.crossplane.io'),
    ],
    [],
  ],
  ["another provider's", [config('n/a', from('InjectedIdentity'))], ['error rejected ProviderConfig/a'], 'PodIdentity'],
  ['a typo', [config('a', from('irsa'))], ['error rejected ProviderConfig/a'], 'write IRSA'],
  ['perhaps a newer one', [config('a', from('RolesAnywhere'))], ['warning rejected ProviderConfig/a']],
  [
    'a Secret that is never read',
    [config('a', from('InjectedIdentity', fromSecret('n/s').credentials), 'helm.crossplane.io')],
    ['warning wrong-target ProviderConfig/a'],
    'another cluster',
  ],
]);
