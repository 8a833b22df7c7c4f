import { planTable } from './table';
import { bucket, managed } from '../../fixtures';
import { approve, ORPHAN } from '../fixtures';

planTable(
  'stale-approval',
  [
    ['it approves a destruction', [bucket('ns/a')], [], []],
    ['the object is orphaned', [bucket('a', ORPHAN)], [], ['warning ignored'], 'matches nothing'],
    ['nothing changes', [bucket('a')], [bucket('a')], ['warning ignored']],
    [
      'two namespaces',
      [bucket('x/a'), bucket('y/a')],
      [],
      ['warning ignored Bucket/a Bucket/a'],
      'Bucket/x/a and Bucket/y/a',
    ],
    [
      'two groups',
      [bucket('a'), managed('storage.gcp.upbound.io/Bucket', 'a')],
      [],
      ['warning ignored Bucket/a Bucket/a'],
      'Bucket.storage.gcp.upbound.io/a',
    ],
  ],
  approve('Bucket/a'),
);
