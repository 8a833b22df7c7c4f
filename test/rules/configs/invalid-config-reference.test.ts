import { bucket, object } from '../../fixtures';
import { ruleTable } from '../table';

const ref = (path, providerConfigRef) => bucket(path, { providerConfigRef });

ruleTable('invalid-config-reference', [
  ['right shapes', [ref('a', { name: 'p' }), ref('n/b', { kind: 'ProviderConfig', name: 'p' }), bucket('n/c')], []],
  [
    'a provider that is namespaced without the mark',
    [
      object('x.acme.io/v1', 'Thing', 'n/a', {
        spec: { forProvider: {}, providerConfigRef: { kind: 'ProviderConfig', name: 'p' } },
      }),
    ],
    [],
  ],
  ['a string', [ref('a', 'p')], ['error rejected Bucket/a']],
  ['no name', [ref('a', {})], ['error rejected Bucket/a']],
  ['no kind', [ref('n/a', { name: 'p' })], ['error rejected Bucket/a']],
  ['an unknown kind', [ref('n/a', { kind: 'ClusterProviderconfig', name: 'p' })], ['error stuck Bucket/a']],
  ['a namespace', [ref('n/a', { kind: 'ProviderConfig', name: 'p', namespace: 'm' })], ['error wrong-target Bucket/a']],
  [
    'a kind on a legacy resource',
    [ref('a', { kind: 'ClusterProviderConfig', name: 'p' })],
    ['error wrong-target Bucket/a'],
  ],
]);
