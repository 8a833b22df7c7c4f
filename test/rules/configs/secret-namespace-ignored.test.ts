import { clusterConfig, config, fromSecret, managed, secret, topic } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('secret-namespace-ignored', [
  ['its own namespace', [config('n/p', fromSecret('n/s')), secret('n/s')], []],
  [
    'cluster and legacy configs',
    [clusterConfig('p', fromSecret('m/s')), config('p', fromSecret('m/s')), secret('m/s')],
    [],
  ],
  [
    'provider-kubernetes, which honours it',
    [config('n/p', fromSecret('m/s'), 'kubernetes.crossplane.io'), secret('m/s')],
    [],
  ],
  [
    'AWS',
    [config('n/p', fromSecret('m/s')), secret('m/s')],
    ['error wrong-target ProviderConfig/p Secret/s'],
    'reads Secret n/s',
  ],
  [
    'Helm',
    [config('n/p', fromSecret('m/s'), 'helm.crossplane.io'), secret('m/s')],
    ['error wrong-target ProviderConfig/p Secret/s'],
  ],
  ['no Secret in sight', [config('n/p', fromSecret('m/s'))], ['warning wrong-target ProviderConfig/p']],
  [
    'a connection Secret',
    [topic('n/a', { writeConnectionSecretToRef: { name: 's', namespace: 'm' } })],
    ['error wrong-target Topic/a'],
  ],
  [
    'an input Secret',
    [
      managed('rds.aws.upbound.io/Instance', 'n/a', {
        forProvider: { passwordSecretRef: { name: 's', key: 'k', namespace: 'm' } },
      }),
    ],
    ['error wrong-target Instance/a'],
  ],
]);
