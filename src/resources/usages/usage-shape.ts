import { usageNameOf } from '../../model/names';
import type { Json } from '../render';
import { describeEnd, type End, identityOf, keyOf } from './usage-ends';

const PROTECTION_API = 'protection.crossplane.io/v1beta1';
const LEGACY_API = 'apiextensions.crossplane.io/v1beta1';

/** The kind and place of a Usage that works for two ends. */
export interface UsageShape {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespaced: boolean;
  readonly namespace?: string;
}

/** The Usage that really blocks the deletion of `of`, or why there is none. */
export function usageShape(of: End, by: End | undefined, legacy: boolean): UsageShape | { readonly problem: string } {
  if (by && keyOf(by) === keyOf(of)) {
    return { problem: `${describeEnd(of)} cannot use itself, because it could never be deleted: name another object` };
  }
  const namespaced = [of, by].find((end) => end?.namespaced);
  if (legacy) {
    if (!namespaced) {
      return { apiVersion: LEGACY_API, kind: 'Usage', namespaced: false };
    }
    return {
      problem:
        `${describeEnd(namespaced)} is namespaced, which a Crossplane 1.20 Usage cannot name: remove the Usage, ` +
        'or switch legacyUsages off if the cluster runs Crossplane 2',
    };
  }
  if (!namespaced) {
    return { apiVersion: PROTECTION_API, kind: 'ClusterUsage', namespaced: false };
  }
  if (!of.namespaced) {
    return {
      problem:
        `no kind of Usage lets the namespaced ${describeEnd(namespaced)} block the deletion of ` +
        `the cluster-scoped ${describeEnd(of)}; one would turn Ready and block nothing: ` +
        'protect the target instead, or order the deletion with Delivery',
    };
  }
  return {
    apiVersion: PROTECTION_API,
    kind: 'Usage',
    namespaced: true,
    namespace: (by?.namespaced ? by : of).namespace,
  };
}

export function usageName(of: End, by: End | undefined): string {
  return usageNameOf(identityOf(of), by && identityOf(by));
}

/** `spec.of` or `spec.by`. A Usage may name a namespace only if it is not its own. */
export function endSpec(end: End, usageNamespace: string | undefined): Json {
  const namespace = end.namespace === usageNamespace ? undefined : end.namespace;
  return { apiVersion: end.apiVersion, kind: end.kind, resourceRef: { name: end.name, namespace } };
}
