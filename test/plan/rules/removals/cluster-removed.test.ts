import { guard, managed, release, uses, wave } from '../../../fixtures';
import { annotated, APP, gke, HELM_CONFIG, ORPHAN } from '../../fixtures';
import { planTable } from '../table';

const stuck = ['error stuck Cluster/gke Release/app'];
const EKS = managed('eks.aws.upbound.io/Cluster', 'eks');
const AUTH = managed('eks.aws.upbound.io/ClusterAuth', 'auth', {
  forProvider: { clusterNameRef: { name: 'eks' } },
  writeConnectionSecretToRef: { namespace: 'system', name: 'kubeconfig' },
});
const GUARD = guard('credentials', { apiVersion: 'helm.crossplane.io/v1beta1', kind: 'ProviderConfig' });

planTable('cluster-removed', [
  ['a release stays', [gke(), HELM_CONFIG, APP], [HELM_CONFIG, APP], stuck],
  ['together', [gke(), HELM_CONFIG, APP], [], stuck],
  ['Guardrails keep only the Secret', [GUARD, gke(), HELM_CONFIG, APP], [GUARD], stuck],
  [
    'through a ClusterAuth',
    [EKS, AUTH, HELM_CONFIG, APP],
    [AUTH, HELM_CONFIG],
    ['error stuck Cluster/eks Release/app'],
  ],
  ['the release orphans', [gke(), HELM_CONFIG, release('app', ORPHAN)], [], []],
  ['waves order it', [gke(), HELM_CONFIG, annotated(APP, wave(1))], [], []],
  ['a Usage orders it', [gke(), HELM_CONFIG, APP, uses(APP, gke())], [], []],
  ['a Usage arrives with the removal', [gke(), HELM_CONFIG, APP], [uses(APP, gke())], stuck],
]);
