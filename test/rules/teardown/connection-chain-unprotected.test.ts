import { config, fromSecret, managed, release, uses, wave } from '../../fixtures';
import { ruleTable } from '../table';

const cluster = managed('eks.aws.upbound.io/Cluster', 'c');
const auth = managed('eks.aws.upbound.io/ClusterAuth', 'auth', {
  forProvider: { clusterNameRef: { name: 'c' } },
  writeConnectionSecretToRef: { namespace: 'n', name: 's' },
});
const helm = config('default', fromSecret('n/s'), 'helm.crossplane.io');
const chain = [cluster, auth, helm];
const app = release('app');

ruleTable('connection-chain-unprotected', [
  [
    'nothing holds them',
    [...chain, app],
    ['warning stuck Release/app ClusterAuth/auth Cluster/c ProviderConfig/default'],
  ],
  [
    'only the cluster is held',
    [...chain, app, uses(app, cluster)],
    ['warning stuck Release/app ClusterAuth/auth ProviderConfig/default'],
  ],
  ['both are held', [...chain, app, uses(app, cluster), uses(app, auth)], []],
  ['held in a chain, through the config', [...chain, app, uses(helm, auth), uses(auth, cluster)], []],
  ['ordered by waves', [...chain, release('app', { annotations: wave(1) })], []],
  ['the release orphans', [...chain, release('app', { deletionPolicy: 'Orphan' })], []],
]);
