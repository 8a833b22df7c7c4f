import {
  bucket,
  config,
  end,
  fromSecret,
  guard,
  managed,
  namespace,
  object,
  secret,
  usage,
  uses,
  wave,
} from '../../../fixtures';
import { annotated, APP, gke, HELM_CONFIG, NO_PRUNE, ORPHAN } from '../../fixtures';
import { planTable } from '../table';

const LOGIN = secret('system/login');
const CONFIG = config('default', fromSecret('system/login'));
const GUARD = guard('credentials', { apiVersion: 'aws.upbound.io/v1beta1', kind: 'ProviderConfig' });
const EXTERNAL = object('external-secrets.io/v1', 'ExternalSecret', 'system/login');
const ROTATED = [secret('system/new'), config('default', fromSecret('system/new'))];
const stuck = ['error stuck Secret/login ProviderConfig/default Bucket/a'];
const input = { forProvider: { passwordSecretRef: { namespace: 'system', name: 'login', key: 'key' } } };
const role = (body?) => managed('postgresql.sql.crossplane.io/Role', 'r', { ...input, ...body });
const database = managed('rds.aws.upbound.io/Instance', 'db', input);
const local = [
  secret('ns/login'),
  config('ns/own', fromSecret('ignored/login')),
  bucket('ns/a', { providerConfigRef: { kind: 'ProviderConfig', name: 'own' } }),
];

planTable('secret-removed', [
  ['a resource stays', [LOGIN, CONFIG, bucket('a')], [CONFIG, bucket('a')], stuck],
  ['a namespaced resource stays', local, local.slice(1), ['error stuck Secret/login ProviderConfig/own Bucket/a']],
  ['a resource is kept by an annotation', [LOGIN, CONFIG, bucket('a', { annotations: NO_PRUNE })], [CONFIG], stuck],
  ['only the config stays', [LOGIN, CONFIG], [CONFIG], ['warning stuck Secret/login ProviderConfig/default']],
  ['together', [LOGIN, CONFIG, bucket('a')], [], stuck],
  ['together with an orphan', [LOGIN, CONFIG, bucket('a', ORPHAN)], [], []],
  ['waves order it', [annotated(LOGIN, wave(-1)), CONFIG, bucket('a')], [], []],
  [
    'kapp orders it',
    [
      annotated(LOGIN, { 'kapp.k14s.io/change-group': 'g' }),
      CONFIG,
      bucket('a', { annotations: { 'kapp.k14s.io/change-rule': 'delete before deleting g' } }),
    ],
    [],
    [],
  ],
  [
    'waves, but its Namespace goes first',
    [namespace('system'), annotated(LOGIN, wave(-1)), CONFIG, bucket('a')],
    [],
    stuck,
  ],
  [
    'its Namespace goes',
    [namespace('system'), CONFIG, bucket('a')],
    [CONFIG, bucket('a')],
    ['error stuck Namespace/system ProviderConfig/default Bucket/a'],
  ],
  ['Guardrails order it', [GUARD, LOGIN, CONFIG, bucket('a')], [GUARD], []],
  ['Guardrails go too', [GUARD, LOGIN, CONFIG, bucket('a')], [], stuck],
  [
    'Guardrails, and the config stays',
    [GUARD, LOGIN, CONFIG],
    [GUARD, CONFIG],
    ['error stuck Secret/login ProviderConfig/default'],
    'Guardrails refuse',
  ],
  [
    'Guardrails, and waves put it first',
    [GUARD, annotated(LOGIN, wave(1)), CONFIG],
    [GUARD],
    ['error stuck Secret/login ProviderConfig/default'],
  ],
  ['a Usage by the config orders it', [LOGIN, CONFIG, uses(CONFIG, LOGIN), bucket('a')], [], []],
  [
    'a Usage without the label does not',
    [LOGIN, CONFIG, usage('system/u', { of: end(LOGIN), by: end(CONFIG) }), bucket('a')],
    [],
    stuck,
  ],
  ['rotated', [LOGIN, CONFIG, bucket('a'), bucket('b')], [...ROTATED, bucket('a')], []],
  [
    'rotated under Argo CD and Guardrails',
    [GUARD, annotated(LOGIN, wave(-1)), CONFIG],
    [GUARD, ...ROTATED],
    ['error stuck Secret/login ProviderConfig/default'],
  ],
  ['an ExternalSecret takes over', [LOGIN, CONFIG, bucket('a')], [EXTERNAL, CONFIG, bucket('a')], []],
  [
    'its ExternalSecret goes',
    [EXTERNAL, CONFIG, bucket('a')],
    [CONFIG, bucket('a')],
    ['error stuck ExternalSecret/login ProviderConfig/default Bucket/a'],
  ],
  [
    'its orphaning writer goes',
    [gke(ORPHAN), HELM_CONFIG, APP],
    [],
    ['error stuck Cluster/gke ProviderConfig/default Release/app'],
  ],
  ['a password goes with its role', [LOGIN, role()], [], ['error stuck Secret/login Role/r']],
  ['a password goes with an orphaning role', [LOGIN, role(ORPHAN)], [], []],
  ['a password goes with an upjet resource', [LOGIN, database], [], []],
  [
    'a password goes and an upjet resource stays',
    [LOGIN, database],
    [database],
    ['warning ignored Secret/login Instance/db'],
  ],
]);
