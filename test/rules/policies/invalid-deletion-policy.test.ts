import { bucket, managed } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('invalid-deletion-policy', [
  [
    'legacy values',
    [
      bucket('a', { deletionPolicy: 'Orphan' }),
      bucket('b', { deletionPolicy: 'Delete' }),
      bucket('c', { deletionPolicy: '${POLICY}' }),
    ],
    [],
  ],
  [
    'a GCP parameter',
    [managed('sql.gcp.upbound.io/Database', 'n/a', { forProvider: { deletionPolicy: 'ABANDON' } })],
    [],
  ],
  ['namespaced', [bucket('n/a', { deletionPolicy: 'Orphan' })], ['error unprotected Bucket/a']],
  [
    'namespaced, of an unknown provider',
    [managed('x.acme.crossplane.io/Thing', 'n/a', { deletionPolicy: 'Delete' })],
    ['error rejected Thing/a'],
  ],
  ['another word', [bucket('a', { deletionPolicy: 'Retain' })], ['error rejected Bucket/a']],
  ['under forProvider', [bucket('a', { forProvider: { deletionPolicy: 'Orphan' } })], ['error unprotected Bucket/a']],
]);
