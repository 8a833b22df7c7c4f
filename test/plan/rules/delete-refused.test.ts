import { planTable } from './table';
import { KEEP, managed } from '../../fixtures';
import { approve, widget } from '../fixtures';

const database = (forProvider, body?) => managed('rds.aws.upbound.io/Instance', 'ns/db', { forProvider, ...body });
const stuck = ['error stuck Instance/db'];

planTable(
  'delete-refused',
  [
    [
      'deletion protection',
      [database({ deletionProtection: true, skipFinalSnapshot: true })],
      [],
      stuck,
      'switch deletionProtection off',
    ],
    [
      'in initProvider',
      [database({ skipFinalSnapshot: true }, { initProvider: { deletionProtection: true } })],
      [],
      stuck,
    ],
    [
      'under settings',
      [widget('a', { forProvider: { settings: [{ deletionProtectionEnabled: true }] } })],
      [],
      ['error stuck Widget/a'],
    ],
    ['no final snapshot', [database({})], [], stuck, 'skipFinalSnapshot'],
    ['a replica takes none', [database({ replicateSourceDb: 'main' })], [], []],
    [
      'a replica that names one',
      [database({ replicateSourceDbRef: { name: 'main' }, finalSnapshotIdentifier: 'last' })],
      [],
      ['warning stuck Instance/db'],
      'takes none of a replica',
    ],
    [
      'a project, which is guarded by default',
      [managed('cloudplatform.gcp.upbound.io/Project', 'a')],
      [],
      ['warning stuck Project/a'],
      'set deletionPolicy: DELETE',
    ],
    [
      'a legal hold',
      [managed('s3.aws.upbound.io/Object', 'a', { forProvider: { objectLockLegalHoldStatus: 'ON' } })],
      [],
      ['error stuck Object/a'],
    ],
    [
      'a legal hold that is overridden',
      [
        managed('s3.aws.upbound.io/Object', 'a', {
          forProvider: { objectLockLegalHoldStatus: 'ON', forceDestroy: true },
        }),
      ],
      [],
      [],
    ],
    [
      'a template',
      [managed('ec2.aws.upbound.io/LaunchTemplate', 't', { forProvider: { disableApiTermination: true } })],
      [],
      [],
    ],
    ['switched off', [database({ deletionProtection: false, finalSnapshotIdentifier: 'last' })], [], []],
    ['orphaned', [database({ deletionProtection: true }, { managementPolicies: KEEP })], [], []],
    [
      'a guard that is a word',
      [managed('cloudplatform.gcp.upbound.io/Project', 'a', { forProvider: { deletionPolicy: 'PREVENT' } })],
      [],
      ['error stuck Project/a'],
      'while deletionPolicy is PREVENT',
    ],
    [
      'the same by default',
      [managed('cloudplatform.gcp.upbound.io/Project', 'a')],
      [],
      ['warning stuck Project/a'],
      'which is PREVENT by default',
    ],
    ['on by default', [managed('sql.gcp.upbound.io/DatabaseInstance', 'a')], [], ['warning stuck DatabaseInstance/a']],
    [
      'its default switched off',
      [managed('sql.gcp.upbound.io/DatabaseInstance', 'a', { forProvider: { deletionProtection: false } })],
      [],
      [],
    ],
    [
      'a GCP project',
      [managed('cloudplatform.gcp.upbound.io/Project', 'a', { forProvider: { deletionPolicy: 'PREVENT' } })],
      [],
      ['error stuck Project/a'],
    ],
    [
      'a foreign finalizer',
      [widget('a', { metadata: { finalizers: ['example.org/hold'] } })],
      [],
      ['warning stuck Widget/a'],
    ],
  ],
  approve('Instance/db'),
);
