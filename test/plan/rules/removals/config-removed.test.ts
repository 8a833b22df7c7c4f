import { bucket, clusterConfig, config, managed, object, release, wave } from '../../../fixtures';
import { annotated, composition, entry, HELM_CONFIG, NO_PRUNE, ORPHAN, PRUNE_LAST, widget } from '../../fixtures';
import { planTable } from '../table';

const [OLD, NEW] = [config('default'), config('new')];
const stuck = ['error stuck ProviderConfig/default Bucket/a'];
const repointed = (annotations?) => bucket('a', { annotations, providerConfigRef: { name: 'new' } });
const SQL = clusterConfig('default', {}, 'postgresql.sql.crossplane.io');
const runtime = object('pkg.crossplane.io/v1beta1', 'DeploymentRuntimeConfig', 'irsa');
const runsWith = (name) => object('pkg.crossplane.io/v1', 'Provider', 'p', { spec: { runtimeConfigRef: { name } } });

planTable('config-removed', [
  ['a user stays', [OLD, bucket('a')], [bucket('a')], stuck],
  [
    'a namespaced user stays',
    [clusterConfig('default'), bucket('ns/a')],
    [bucket('ns/a')],
    ['error stuck ClusterProviderConfig/default Bucket/a'],
  ],
  ['a user is kept by an annotation', [OLD, bucket('a', { annotations: NO_PRUNE })], [], stuck],
  ['a user arrives', [OLD], [bucket('a')], stuck],
  [
    'an unknown provider keeps it beside its resources',
    [config('default', {}, 'things.acme.crossplane.io'), widget('a')],
    [widget('a')],
    ['error stuck ProviderConfig/default Widget/a'],
  ],
  [
    'a Composition names it',
    [clusterConfig('default'), composition([entry('a')])],
    [composition([entry('a')])],
    ['warning stuck ClusterProviderConfig/default Composition/stores'],
  ],
  ['the user is pointed elsewhere', [OLD, bucket('a')], [NEW, repointed()], []],
  ['in a later wave', [annotated(OLD, wave(-1)), bucket('a')], [NEW, repointed()], stuck, 'waits forever'],
  [
    'in a later wave, with PruneLast',
    [annotated(OLD, { ...wave(-1), ...PRUNE_LAST }), bucket('a')],
    [NEW, repointed()],
    [],
  ],
  ['together', [OLD, bucket('a')], [], ['warning stuck ProviderConfig/default Bucket/a'], 'foreground'],
  ['together with an orphan that needs no config', [HELM_CONFIG, release('a', ORPHAN)], [], []],
  ['waves order it', [annotated(OLD, wave(-1)), bucket('a')], [], []],
  ['waves put it first', [annotated(OLD, wave(1)), bucket('a', ORPHAN)], [], stuck],
  [
    'together, without an in-use finalizer',
    [SQL, managed('postgresql.sql.crossplane.io/Role', 'ns/r')],
    [],
    ['error stuck ClusterProviderConfig/default Role/r'],
  ],
  [
    'a runtime config in use',
    [runtime, runsWith('irsa')],
    [runsWith('irsa')],
    ['error stuck DeploymentRuntimeConfig/irsa Provider/p'],
  ],
  ['a runtime config that is let go', [runtime, runsWith('irsa')], [runsWith('default')], []],
]);
