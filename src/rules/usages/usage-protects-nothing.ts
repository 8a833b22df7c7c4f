import { fieldsOf, hasPlaceholder, listOf, valueAt } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { UsageEnd, UsageLink } from '../../model/views/usages';
import { NearMisses } from '../near-misses';
import { Rule, Violation } from '../rule';
import { listed } from '../wording';

type Flaw = Pick<Violation, 'severity' | 'fix'> & { readonly why: string; readonly others?: readonly ModelObject[] };

export const usageProtectsNothing: Rule = {
  id: 'usage-protects-nothing',
  severity: 'error',
  summary: 'A Usage is accepted, and may even become Ready, but does not block the deletion of its intended target.',
  *check(model) {
    const nearMisses = new NearMisses(model);
    const granted = new Set(model.withRole('other').flatMap(resourcesGrantedToCrossplane));
    for (const usage of model.usages) {
      if (usage.of.form === 'incomplete' || usage.by?.form === 'incomplete') {
        continue;
      }
      const flaw =
        scopeFlaw(usage) ??
        endFlaw(model, usage.object, 'of', usage.of, nearMisses) ??
        (usage.by && endFlaw(model, usage.object, 'by', usage.by, nearMisses)) ??
        (isLabelled(model, usage.of.target) ? undefined : roleFlaw(usage.of.target, granted));
      if (!flaw) {
        continue;
      }
      const { why, others = [], severity, fix } = flaw;
      yield {
        objects: [usage.object, ...others],
        field: ['spec', 'of'],
        severity,
        outcome: 'unprotected',
        message: `${usage.object} ${why}`,
        fix,
      };
    }
  },
};

function scopeFlaw({ object, of, by, scopesFit }: UsageLink): Flaw | undefined {
  if (scopesFit) {
    return undefined;
  }
  const others = of.target && [of.target];
  if (!object.namespaced) {
    const why =
      `is cluster-scoped, so it cannot name the namespaced ${(of.namespaced ? of : by)?.body.kind}, ` +
      'and blocks nothing';
    return {
      why,
      others,
      fix: of.namespaced ? "use a Usage of protection.crossplane.io in the object's namespace" : NO_KIND_WORKS,
    };
  }
  const why =
    `is namespaced and its target, a ${of.body.kind}, is not: it turns Ready, ` +
    'but the webhook never finds it and the deletion goes through';
  return { why, others, fix: by?.namespaced ? NO_KIND_WORKS : 'use a ClusterUsage' };
}

const NO_KIND_WORKS =
  'no Usage works for a namespaced user and a cluster-scoped target: order the two with a Delivery, ' +
  'or protect the target with a ClusterUsage and a reason';

function endFlaw(
  model: Model,
  usage: ModelObject,
  side: 'of' | 'by',
  end: UsageEnd,
  nearMisses: NearMisses,
): Flaw | undefined {
  const { target, candidates, body } = end;
  if (
    hasPlaceholder(target?.key) ||
    Object.values(fieldsOf(valueAt(body, 'resourceSelector', 'matchLabels'))).some(hasPlaceholder)
  ) {
    return undefined;
  }
  if (end.form === 'selector') {
    const isResolved = candidates.length < 2 && valueAt(model.live?.copyOf(usage)?.spec, side, 'resourceRef', 'name');
    if (target || isResolved) {
      return undefined;
    }
    const fix = 'write one Usage for each object, with a resourceRef';
    if (valueAt(body, 'resourceSelector', 'matchControllerRef') === true) {
      return {
        severity: 'warning',
        why: `selects spec.${side} with matchControllerRef, which never matches outside a composition`,
        fix,
      };
    }
    return candidates.length
      ? {
          severity: side === 'of' ? 'error' : 'warning',
          others: candidates.slice(0, 10),
          why: `selects ${listed(candidates)} in spec.${side}, but a Usage takes only the first match`,
          fix,
        }
      : { severity: 'warning', why: `selects no ${body.kind} here in spec.${side}, so it may protect nothing`, fix };
  }
  if (!target || target.declared || model.needs(target).some(({ kind }) => kind === 'writer')) {
    return undefined;
  }
  if (model.live?.keptElsewhere(target)) {
    return undefined;
  }
  if (side === 'of' && model.live?.lacks(target) && target.role !== 'secret') {
    return {
      why: `names ${target} of ${target.apiVersion} in spec.of, which is neither in these manifests nor in the cluster`,
      fix: "write the object's exact API group, kind, namespace and name",
    };
  }
  const near = nearMisses.of(target) ?? nearMisses.byExternalName(target);
  if (!near) {
    return {
      severity: side === 'of' ? 'warning' : 'note',
      why: `names ${target} in spec.${side}, which is not in these manifests, so it may protect nothing`,
      fix: 'correct the name; if it is kept elsewhere, add that path to the input',
    };
  }
  return {
    severity: 'warning',
    others: [near],
    why:
      `names ${target} of ${target.apiVersion} in spec.${side}, which is not in these manifests; ` +
      `it does not cover ${near} of ${near.apiVersion}`,
    fix: "write that object's exact API group, kind, namespace and name",
  };
}

/** Kinds of Kubernetes that people protect and that Crossplane's default role leaves out, with their plurals. */
const OUTSIDE_DEFAULT_ROLE: ReadonlyMap<string, string> = new Map([
  ['/Namespace', 'namespaces'],
  ['/PersistentVolume', 'persistentvolumes'],
  ['/PersistentVolumeClaim', 'persistentvolumeclaims'],
  ['apps/StatefulSet', 'statefulsets'],
  ['apps/DaemonSet', 'daemonsets'],
  ['storage.k8s.io/StorageClass', 'storageclasses'],
]);

/** Whether a snapshot shows that Crossplane has been able to label the target. */
function isLabelled({ live }: Model, target: ModelObject | undefined): boolean {
  return target !== undefined && live?.copyOf(target)?.label('crossplane.io/in-use') === 'true';
}

function roleFlaw(target: ModelObject | undefined, granted: ReadonlySet<unknown>): Flaw | undefined {
  const plural = target && OUTSIDE_DEFAULT_ROLE.get(`${target.group}/${target.kind}`);
  if (!plural || granted.has(plural) || granted.has('*')) {
    return undefined;
  }
  return {
    severity: 'warning',
    why: `protects a ${target.kind}, which Crossplane's default role cannot label, so the protection never starts`,
    fix:
      `${target.role === 'namespace' ? 'use Guardrails, or ' : ''}add a ClusterRole for ${plural} labelled ` +
      'rbac.crossplane.io/aggregate-to-crossplane: "true"',
  };
}

function resourcesGrantedToCrossplane(role: ModelObject): unknown[] {
  if (role.kind !== 'ClusterRole' || role.label('rbac.crossplane.io/aggregate-to-crossplane') !== 'true') {
    return [];
  }
  return listOf(role.manifest.rules)
    .filter((rule) => listOf(valueAt(rule, 'verbs')).some((verb) => verb === 'update' || verb === '*'))
    .flatMap((rule) => listOf(valueAt(rule, 'resources')));
}
