import { config, fromSecret, object } from '../../../fixtures';
import { gke, HELM_CONFIG, ORPHAN } from '../../fixtures';
import { planTable } from '../table';

const MOVED = gke({ writeConnectionSecretToRef: { namespace: 'system', name: 'admin' } });
const POD = object('v1', 'Pod', 'system/p', {
  spec: { containers: [{ env: [{ valueFrom: { secretKeyRef: { name: 'kubeconfig' } } }] }] },
});

planTable('connection-secret-moved', [
  [
    'a config still reads it',
    [gke(), HELM_CONFIG],
    [MOVED, HELM_CONFIG],
    ['warning ignored Cluster/gke ProviderConfig/default'],
  ],
  [
    'a workload still reads it',
    [gke(), POD],
    [gke({ writeConnectionSecretToRef: undefined }), POD],
    ['warning ignored Cluster/gke Pod/p'],
  ],
  [
    'its reader follows',
    [gke(), HELM_CONFIG],
    [MOVED, config('default', fromSecret('system/admin'), 'helm.crossplane.io')],
    ['note ignored Cluster/gke'],
  ],
  ['another field changes', [gke(), HELM_CONFIG], [gke(ORPHAN), HELM_CONFIG], []],
]);
