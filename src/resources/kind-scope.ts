import { Catalog } from '../catalog/catalog';
import { splitApiVersion } from '../catalog/groups';
import { Classifier } from '../model/classify';
import type { Manifest } from '../model/manifest';

/** Cluster-scoped kinds of Kubernetes itself that the model has no need to know. */
const OTHER_CLUSTER_KINDS =
  /^(Cluster|CSINode|Mutating|Validating)|^(APIService|CertificateSigningRequest|FlowSchema|IPAddress|ServiceCIDR)$|(Class|LevelConfiguration|VolumeAttachment|SnapshotContent)$/;
const CROSSPLANE_GROUP = /^(apiextensions|ops|pkg|protection)\.crossplane\.io$/;

export function isKubernetesGroup(group: string): boolean {
  return !group.includes('.') || group.endsWith('.k8s.io');
}

/** Whether the model takes this manifest's kind to be namespaced, be it only by the providers' conventions. */
export function modelledScope(manifest: Manifest): boolean | undefined {
  return new Classifier(Catalog.builtIn(), [manifest]).classify(manifest).namespaced;
}

/** Whether a kind of a built-in provider is namespaced. */
export function cataloguedScope(apiVersion: string, kind: string): boolean | undefined {
  return Catalog.builtIn().factsOf(splitApiVersion(apiVersion).group, kind)?.namespaced;
}

/** Whether a kind of Kubernetes, of Crossplane or of a built-in provider is namespaced. */
export function knownScope(apiVersion: string, kind: string): boolean | undefined {
  const { group } = splitApiVersion(apiVersion);
  if (isKubernetesGroup(group)) {
    return modelledScope({ apiVersion, kind }) ?? !OTHER_CLUSTER_KINDS.test(kind);
  }
  return CROSSPLANE_GROUP.test(group) ? modelledScope({ apiVersion, kind }) : cataloguedScope(apiVersion, kind);
}
