import {
  bucket,
  clusterConfig,
  config,
  end,
  fromSecret,
  guard,
  managed,
  object,
  secret,
  usage,
  uses,
  wave,
} from '../../fixtures';
import { ruleTable } from '../table';

const [login, main, a] = [secret('n/s'), config('default', fromSecret('n/s')), bucket('a')];
const EXPOSED = 'warning stuck Secret/s ProviderConfig/default Bucket/a';
const password = { forProvider: { passwordSecretRef: { name: 's', key: 'key' } } };
const remoteKind = { apiVersion: 'kubernetes.m.crossplane.io/v1alpha1', kind: 'ProviderConfig' };
const remote = [
  config('m/p', fromSecret('n/s'), 'kubernetes.crossplane.io'),
  managed('kubernetes.crossplane.io/Object', 'm/o', { providerConfigRef: { kind: 'ProviderConfig', name: 'p' } }),
];

const sqlConfig = clusterConfig(
  'default',
  { credentials: { connectionSecretRef: { namespace: 'n', name: 's' } } },
  'postgresql.sql.crossplane.io',
);

const OVER_CONFIGS = guard('credentials', { apiVersion: 'aws.upbound.io/v1beta1', kind: 'ProviderConfig' });
const unusual = config('default', { auth: { tokenSecretRef: { namespace: 'n', name: 's' } } });

ruleTable('credentials-unprotected', [
  ['the guard does not look where the config names it', [login, unusual, a, ...OVER_CONFIGS], [EXPOSED]],
  ['nothing holds the Secret', [login, main, a], [EXPOSED]],
  ['the Secret is elsewhere', [main, a], []],
  ['its only user orphans', [login, main, bucket('a', { deletionPolicy: 'Orphan' })], []],
  ['a Usage by the config', [login, main, a, uses(main, login)], []],
  ['a Usage of the wrong kind', [login, main, a, usage('u', { of: end(login), by: end(main) })], [EXPOSED]],
  ['an earlier wave', [secret('n/s', { annotations: wave(-1) }), main, a], []],
  ['guarded', [login, main, a, guard('credentials', { apiVersion: main.apiVersion, kind: main.kind })], []],
  [
    'guarded, but from another namespace',
    [login, ...remote, guard('credentials', remoteKind)],
    ['warning stuck Secret/s ProviderConfig/p Object/o'],
  ],
  [
    'guarded by a binding for that namespace',
    [login, ...remote, guard('credentials', remoteKind, { paramRef: { namespace: 'm' } })],
    [],
  ],
  [
    'an ExternalSecret',
    [object('external-secrets.io/v1', 'ExternalSecret', 'n/s'), main, a],
    ['warning stuck ExternalSecret/s ProviderConfig/default Bucket/a'],
  ],
  [
    'a SQL password',
    [login, managed('postgresql.sql.crossplane.io/Role', 'n/r', password)],
    ['warning stuck Secret/s Role/r'],
  ],
  ['an upjet password', [login, managed('rds.aws.upbound.io/Instance', 'n/r', password)], []],
  [
    'held by a config that does not wait for its users',
    [secret('n/s'), sqlConfig, managed('postgresql.sql.crossplane.io/Database', 'n/d'), uses(sqlConfig, secret('n/s'))],
    ['warning stuck Secret/s ClusterProviderConfig/default Database/d'],
    'by each resource',
  ],
]);
