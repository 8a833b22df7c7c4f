import { isFields, Manifest, textOf, valueAt } from './manifest';
import { Classification, ModelObject, Role } from './model-object';
import { Catalog } from '../catalog/catalog';
import { configGroupCandidates, generationOf, isUnderProviderDomain, splitApiVersion } from '../catalog/groups';
import { memoized } from '../catalog/memoized';

function kinds(role: Role, namespaced: boolean, group: string, ...names: string[]): [string, Classification][] {
  return names.map((name) => [`${group}/${name}`, { role, namespaced }]);
}

/** Kinds of Kubernetes and of Crossplane itself. */
const FIXED_KINDS: ReadonlyMap<string, Classification> = new Map([
  ...kinds('secret', true, '', 'Secret'),
  ...kinds('namespace', false, '', 'Namespace'),
  ...kinds('other', true, '', 'ConfigMap', 'ServiceAccount', 'Service', 'PersistentVolumeClaim', 'Pod'),
  ...kinds('other', false, '', 'PersistentVolume', 'Node'),
  ...kinds('other', true, 'apps', 'Deployment', 'StatefulSet', 'DaemonSet'),
  ...kinds('other', false, 'rbac.authorization.k8s.io', 'ClusterRole', 'ClusterRoleBinding'),
  ...kinds('other', false, 'storage.k8s.io', 'StorageClass', 'CSIDriver'),
  ...kinds('other', false, 'scheduling.k8s.io', 'PriorityClass'),
  ...kinds('other', false, 'networking.k8s.io', 'IngressClass'),
  ...kinds(
    'other',
    false,
    'admissionregistration.k8s.io',
    'ValidatingAdmissionPolicy',
    'ValidatingAdmissionPolicyBinding',
    'ValidatingWebhookConfiguration',
    'MutatingWebhookConfiguration',
  ),
  ...kinds('definition', false, 'apiextensions.k8s.io', 'CustomResourceDefinition'),
  ...kinds(
    'definition',
    false,
    'apiextensions.crossplane.io',
    'CompositeResourceDefinition',
    'ManagedResourceDefinition',
  ),
  ...kinds('composition', false, 'apiextensions.crossplane.io', 'Composition'),
  ...kinds(
    'other',
    false,
    'apiextensions.crossplane.io',
    'ManagedResourceActivationPolicy',
    'EnvironmentConfig',
    'CompositionRevision',
  ),
  ...kinds('usage', false, 'apiextensions.crossplane.io', 'Usage'),
  ...kinds('usage', true, 'protection.crossplane.io', 'Usage'),
  ...kinds('usage', false, 'protection.crossplane.io', 'ClusterUsage'),
  ...kinds('provider', false, 'pkg.crossplane.io', 'Provider'),
  ...kinds(
    'other',
    false,
    'pkg.crossplane.io',
    'Configuration',
    'Function',
    'DeploymentRuntimeConfig',
    'ControllerConfig',
    'ImageConfig',
  ),
]);

/** Tells the role and scope of a kind: from the catalogue if it is there, else from the provider conventions. */
export class Classifier {
  /**
   * Groups of providers that are namespaced without the `.m.` mark, as their resources' `providerConfigRef.kind` shows.
   */
  private readonly unmarkedNamespacedGroups = new Set<string>();
  private readonly unmarkedNamespacedConfigGroups = new Set<string>();
  private readonly knownIn = memoized((group: string) =>
    memoized((kind: string): Classification | undefined => {
      const fixed = FIXED_KINDS.get(`${group}/${kind}`);
      const facts = fixed ? undefined : this.catalog.factsOf(group, kind);
      return facts ? { role: facts.category, namespaced: facts.namespaced, facts } : fixed;
    }),
  );

  constructor(
    private readonly catalog: Catalog,
    manifests: readonly Manifest[],
  ) {
    for (const manifest of manifests) {
      if (manifest.apiVersion.includes('.m.') || !textOf(valueAt(manifest, 'spec', 'providerConfigRef', 'kind'))) {
        continue;
      }
      const { group } = splitApiVersion(manifest.apiVersion);
      // Providers under crossplane.io and upbound.io always mark namespaced groups with `.m.`, so there a
      // `providerConfigRef.kind` is a mistake and says nothing about scope.
      if (isUnderProviderDomain(group) || catalog.factsOf(group, manifest.kind)?.namespaced === false) {
        continue;
      }
      this.unmarkedNamespacedGroups.add(group);
      for (const configGroup of configGroupCandidates(group)) {
        this.unmarkedNamespacedConfigGroups.add(configGroup);
      }
    }
  }

  public classify(manifest: Manifest): Classification {
    const { group } = splitApiVersion(manifest.apiVersion);
    const known = this.knownIn(group)(manifest.kind);
    if (known) {
      return known;
    }

    const marked = generationOf(group) === 'namespaced';
    if (group.includes('.')) {
      if (manifest.kind === 'ClusterProviderConfig') {
        return { role: 'config', namespaced: false };
      }
      if (manifest.kind === 'ProviderConfig') {
        return { role: 'config', namespaced: marked || this.unmarkedNamespacedConfigGroups.has(group) };
      }
      if (isFields(valueAt(manifest, 'spec', 'forProvider'))) {
        return { role: 'managed', namespaced: marked || this.unmarkedNamespacedGroups.has(group) };
      }
    }
    if (marked) {
      return { role: 'other', namespaced: true };
    }
    // Tutorials and reference platforms keep composites and claims, of either scope, under the providers' domains.
    const ofProvider = isUnderProviderDomain(group) && !/(^|\.)(examples?|platform(ref)?|spaces)\./.test(group);
    return { role: 'other', namespaced: ofProvider ? false : undefined };
  }
}

/** A manifest as an object of its own, for a question that needs no model around it. */
export function objectOf(manifest: Manifest, catalog: Catalog = Catalog.builtIn()): ModelObject {
  return new ModelObject({ manifest, origin: {} }, new Classifier(catalog, [manifest]).classify(manifest), true);
}
