import { PlanRule } from './plan-rule';
import { going } from './wording';
import { typeOf } from '../../catalog/groups';
import { ModelObject } from '../../model/model-object';
import { packageOf, providerOfPackage } from '../../model/views/packages';
import { Violation } from '../../rules/rule';
import { Comparison } from '../comparison';

/** What else is deleted with an object of each of these types, beyond what the input shows. */
const UNSEEN: Readonly<Record<string, string>> = {
  'pkg.crossplane.io/Provider': 'every managed resource of its kinds in the cluster is marked for deletion',
  'pkg.crossplane.io/Configuration': 'its XRDs go too, and with them every composite of their kinds',
  'apiextensions.crossplane.io/CompositeResourceDefinition':
    'every composite of its kind in the cluster is deleted, with all that it composes',
  'apiextensions.crossplane.io/ManagedResourceDefinition':
    'every managed resource of its kind in the cluster is deleted',
  'apiextensions.k8s.io/CustomResourceDefinition': 'every object of its kind in the cluster is deleted',
  '/Namespace': 'everything in it is deleted',
  '/PersistentVolumeClaim': 'its volume is deleted too, if that is the reclaim policy',
  'argoproj.io/Application': 'all that it delivers is deleted, if it has the resources finalizer',
  'argoproj.io/ApplicationSet': 'its Applications are deleted, with all that they deliver',
  'kustomize.toolkit.fluxcd.io/Kustomization': 'all that it delivers is deleted, if it prunes',
  'helm.toolkit.fluxcd.io/HelmRelease': 'its release is uninstalled',
};
const OF_UNKNOWN_KIND = 'if it is a composite or a claim, all that it composes is deleted';
const WELL_KNOWN_GROUP = new RegExp(
  String.raw`^[a-z]*$|(^|\.)(k8s\.io|crossplane\.io|upbound\.io|external-secrets\.io` +
    String.raw`|bitnami\.com|cert-manager\.io|coreos\.com|fluxcd\.io)$`,
);

export const effectUnknown: PlanRule = {
  id: 'effect-unknown',
  severity: 'warning',
  summary: 'A change affects objects that are not in the manifests, so `plan` cannot tell what it deletes.',
  *check(comparison) {
    for (const object of comparison.deletedWith()) {
      const violation = object.declared && !comparison.destroyed.has(object) && ofRemoval(comparison, object);
      if (violation) {
        yield violation;
      }
    }
  },
};

/** What is deleted with an object beyond what the input shows, if anything may be. */
export function unseenEffectOf(object: ModelObject): string | undefined {
  const isUnknownKind = object.role === 'other' && !WELL_KNOWN_GROUP.test(object.group);
  return UNSEEN[typeOf(object)] ?? (isUnknownKind ? OF_UNKNOWN_KIND : undefined);
}

/** Whether a snapshot has all that a Provider or an XRD would take with it. The plan then shows that, if there is any. */
function isShownByCluster({ before: { live, resources } }: Comparison, object: ModelObject): boolean {
  if (!live?.showsAllUsers) {
    return false;
  }
  // Only a convention ties a package to its kinds, so one that we do not know may serve any resource.
  const reference = object.role === 'provider' ? packageOf(object) : undefined;
  const servesKnownKinds = reference && (providerOfPackage(reference) !== undefined || !resources.length);
  return object.kind === 'CompositeResourceDefinition' || Boolean(servesKnownKinds);
}

function ofRemoval(comparison: Comparison, object: ModelObject): Violation | undefined {
  const { before } = comparison;
  const base = { objects: [comparison.latest(object)], outcome: 'destroyed' } as const;
  const subject = going(comparison, object);
  if (before.renderingOf(object)) {
    return undefined;
  }
  if (comparison.units.isFollowed(object)) {
    return undefined;
  }
  const unseen = UNSEEN[typeOf(object)];
  // Where the input shows what goes with it, another rule has named that.
  if (unseen && before.neededBy(object).some(({ from }) => from.declared && comparison.next(from))) {
    return undefined;
  }
  if (unseen && isShownByCluster(comparison, object)) {
    return undefined;
  }
  if (unseen) {
    const severity = object.role === 'namespace' ? 'note' : 'warning';
    const message = `${subject}: ${unseen}, whether or not it is in the input`;
    return { ...base, severity, message, fix: 'make sure that nothing in the cluster still depends on it' };
  }
  if (!unseenEffectOf(object)) {
    return undefined;
  }
  const message = `${subject}, and its kind is unknown: ${OF_UNKNOWN_KIND}`;
  const fix = 'add its XRD and Composition to the input, or list what it composes with crossplane resource trace';
  return { ...base, severity: 'note', message, fix };
}
