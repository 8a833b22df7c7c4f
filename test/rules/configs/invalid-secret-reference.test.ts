import { bucket, config, fromSecret, managed } from '../../fixtures';
import { ruleTable } from '../table';

const writes = (reference) => ({ writeConnectionSecretToRef: reference });
const reads = (secretRef) => ({ credentials: { source: 'Secret', secretRef } });
const role = (path) =>
  managed('postgresql.sql.crossplane.io/Role', path, { forProvider: { passwordSecretRef: { name: 's', key: 'k' } } });

ruleTable('invalid-secret-reference', [
  [
    'complete',
    [
      bucket('a', writes({ name: 's', namespace: 'n' })),
      bucket('n/b', writes({ name: 't' })),
      config('p', fromSecret('n/s')),
      role('n/r'),
    ],
    [],
  ],
  [
    'a legacy writer without a namespace',
    [bucket('a', writes({ name: 's' }))],
    ['error rejected Bucket/a'],
    'without namespace',
  ],
  ['a bare name', [bucket('n/a', writes('s'))], ['error rejected Bucket/a'], 'without name'],
  ['a legacy reader without a namespace', [role('r')], ['error rejected Role/r']],
  [
    'credentials without a key',
    [config('p', reads({ name: 's', namespace: 'n' }))],
    ['error rejected ProviderConfig/p'],
    'without key',
  ],
  [
    'a namespaced config without a namespace',
    [config('n/p', reads({ name: 's', key: 'k' }))],
    ['warning rejected ProviderConfig/p'],
  ],
  ['an unknown provider', [config('p', reads({ name: 's' }), 'acme.crossplane.io')], []],
]);
