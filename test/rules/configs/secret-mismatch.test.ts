import { config, fromSecret, managed, secret } from '../../fixtures';
import { ruleTable } from '../table';

const helm = (key) => config('p', fromSecret('n/s', key), 'helm.crossplane.io');
const writer = (kind, namespace = 'n') =>
  managed(`eks.aws.upbound.io/${kind}`, 'k', { writeConnectionSecretToRef: { namespace, name: 's' } });

ruleTable('secret-mismatch', [
  ['a match', [config('p', fromSecret('n/s')), secret('n/s')], []],
  ['an empty shell', [config('p', fromSecret('n/s')), secret('n/s', { stringData: undefined })], []],
  ['not here at all', [config('p', fromSecret('n/s'))], []],
  [
    'another key',
    [config('p', fromSecret('n/s', 'ini')), secret('n/s')],
    ['error stuck ProviderConfig/p Secret/s'],
    'holds only key',
  ],
  [
    'another namespace',
    [config('p', fromSecret('n/s')), secret('m/s')],
    ['warning wrong-target ProviderConfig/p Secret/s'],
  ],
  [
    'a typo',
    [config('p', fromSecret('n/login')), secret('n/logins')],
    ['warning wrong-target ProviderConfig/p Secret/logins'],
  ],
  ['a kubeconfig', [helm('kubeconfig'), writer('ClusterAuth')], []],
  [
    'a kubeconfig under another key',
    [helm('config'), writer('ClusterAuth')],
    ['warning stuck ProviderConfig/p ClusterAuth/k'],
  ],
  [
    'a writer of no kubeconfig',
    [helm('kubeconfig'), writer('Cluster')],
    ['warning stuck ProviderConfig/p Cluster/k'],
    'add a ClusterAuth',
  ],
  [
    'written to another namespace',
    [helm('kubeconfig'), writer('ClusterAuth', 'm')],
    ['warning wrong-target ProviderConfig/p ClusterAuth/k'],
  ],
]);
