import { Classifier } from './classify';
import { Manifest } from './manifest';
import { Catalog } from '../catalog/catalog';
import { isKubernetesGroup, splitApiVersion } from '../catalog/groups';

/**
 * Which evidence may be used to decide a kind's scope, the most reliable first. `catalogued`: only the CRDs of the
 * built-in providers. `known`: also the kinds of Kubernetes and Crossplane. `conventional`: also the way that providers
 * name their groups.
 */
export type ScopeEvidence = 'catalogued' | 'known' | 'conventional';

/** Cluster-scoped kinds of Kubernetes itself that the model has no need to know. */
const OTHER_CLUSTER_KINDS = new RegExp(
  '^(Cluster|CSINode|Mutating|Validating)' +
    '|^(APIService|CertificateSigningRequest|FlowSchema|IPAddress|ServiceCIDR)$' +
    '|(Class|LevelConfiguration|VolumeAttachment|SnapshotContent)$',
);
const CROSSPLANE_GROUP = /^(apiextensions|ops|pkg|protection)\.crossplane\.io$/;

/**
 * Whether a manifest that is in no model is of a namespaced kind. Undefined if that evidence does not tell. The answer
 * is the classifier's wherever it has one, so a construct and the model made from it agree.
 */
export function scopeOf(manifest: Manifest, evidence: ScopeEvidence = 'conventional'): boolean | undefined {
  const { group } = splitApiVersion(manifest.apiVersion);
  const catalogued = Catalog.builtIn().factsOf(group, manifest.kind)?.namespaced;
  if (catalogued !== undefined || evidence === 'catalogued') {
    return catalogued;
  }
  const { namespaced } = new Classifier(Catalog.builtIn(), [manifest]).classify(manifest);
  if (isKubernetesGroup(group)) {
    return namespaced ?? !OTHER_CLUSTER_KINDS.test(manifest.kind);
  }
  return evidence === 'conventional' || CROSSPLANE_GROUP.test(group) ? namespaced : undefined;
}
