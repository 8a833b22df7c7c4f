import { PlanRule } from './plan-rule';
import { going } from './wording';
import { typeOf } from '../../catalog/groups';
import { ModelObject } from '../../model/model-object';
import { Violation } from '../../rules/rule';
import { listed } from '../../rules/wording';
import { Comparison } from '../comparison';
import { fateOfComposite, isComposite, recipeOf } from '../compositions';
import { leavesOf } from '../field-changes';

/** What goes with an object of these types, beyond what the input shows. */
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
const WELL_KNOWN_GROUP =
  /^[a-z]*$|(^|\.)(k8s\.io|crossplane\.io|upbound\.io|external-secrets\.io|bitnami\.com|cert-manager\.io|coreos\.com|fluxcd\.io)$/;

export const effectUnknown: PlanRule = {
  id: 'effect-unknown',
  severity: 'warning',
  summary: 'Some changes reach objects that are not in the manifests, such as the children of a composite.',
  *check(comparison) {
    for (const object of comparison.deletedWith()) {
      const violation = object.declared && !comparison.destroyed.has(object) && ofRemoval(comparison, object);
      if (violation) {
        yield violation;
      }
    }
    for (const {
      subject: { before, after },
      lost,
      gained,
    } of comparison.recompositions) {
      if (comparison.destroyed.has(before)) {
        continue;
      }
      const destroys = lost.some(({ fate }) => fate === 'destroyed');
      yield {
        objects: [after],
        severity: destroys || gained.length ? 'warning' : 'note',
        outcome: destroys ? 'destroyed' : 'leaked',
        message:
          `${after} no longer composes ${listed(lost.map(({ name }) => JSON.stringify(name)))}: each composite that follows it, in the input or not, ` +
          (destroys ? 'has that resource destroyed' : 'leaves that external resource behind'),
        fix: 'the name and kind of an entry are its identity, so keep them unless no composite has that resource',
      };
    }
    for (const { before, after } of comparison.edited) {
      const reprogrammed = before.role === 'composition' && recipeOf(before).programs !== recipeOf(after).programs;
      const reconfigured =
        isComposite(comparison.before, before) &&
        String(leavesOf(before.spec).sort()) !== String(leavesOf(after.spec).sort());
      if (!reprogrammed && !reconfigured) {
        continue;
      }
      yield {
        objects: [after],
        severity: 'note',
        outcome: 'unprotected',
        message: `${after} changes, and only running its functions would show what that does to the composed resources`,
        fix: 'run crossplane render on both revisions, and plan the two outputs',
      };
    }
  },
};

function ofRemoval(comparison: Comparison, object: ModelObject): Violation | undefined {
  const { before } = comparison;
  const base = { objects: [comparison.latest(object)], outcome: 'destroyed' } as const;
  const subject = going(comparison, object);
  if (isComposite(before, object)) {
    if (fateOfComposite(before, object) !== 'unknown') {
      return undefined;
    }
    const message = `${subject}, which deletes all that it composes; the input does not show what that is, or whether it orphans`;
    return { ...base, message, fix: 'add its Composition to the input, or look with crossplane beta trace' };
  }
  if (comparison.units.isFollowed(object)) {
    return undefined;
  }
  const unseen = UNSEEN[typeOf(object)];
  // Where the input shows what goes with it, another rule has named that.
  if (unseen && before.neededBy(object).some(({ from }) => from.declared && comparison.next(from))) {
    return undefined;
  }
  if (unseen) {
    const severity = object.role === 'namespace' ? 'note' : 'warning';
    const message = `${subject}: ${unseen}, whether or not it is in the input`;
    return { ...base, severity, message, fix: 'make sure that nothing in the cluster still depends on it' };
  }
  if (object.role !== 'other' || WELL_KNOWN_GROUP.test(object.group)) {
    return undefined;
  }
  const message = `${subject}, and its kind is unknown: if it is a composite or a claim, all that it composes is deleted`;
  return { ...base, severity: 'note', message, fix: 'add its XRD and Composition to the input, if it has them' };
}
