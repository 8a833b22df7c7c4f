import { GUARD_LABEL } from '../model/keys';
import { ModelObject, Role } from '../model/model-object';

/**
 * The classes of object, in the order they arrive. Secrets precede Providers, which may need one to be pulled or to start.
 * `workloads` is everything that Crossplane has no need of.
 */
export type Band = 'guardrails' | 'foundation' | 'credentials' | 'providers' | 'configs' | 'resources' | 'workloads';

const BY_ROLE: Readonly<Record<Exclude<Role, 'other'>, Band>> = {
  namespace: 'foundation',
  definition: 'foundation',
  provider: 'providers',
  secret: 'credentials',
  composition: 'credentials',
  config: 'configs',
  managed: 'resources',
  composite: 'resources',
  usage: 'resources',
};

function kinds(band: Band, group: string, ...names: string[]): [string, Band][] {
  return names.map((name) => [`${group}/${name}`, band]);
}

/** Kinds that Crossplane may read where the graph has no edge. None of them waits for a resource, so early is safe. */
const BY_KIND: ReadonlyMap<string, Band> = new Map([
  ...kinds('foundation', 'pkg.crossplane.io', 'DeploymentRuntimeConfig', 'ControllerConfig', 'ImageConfig'),
  ...kinds('providers', 'pkg.crossplane.io', 'Function', 'Configuration'),
  ...kinds('providers', 'apiextensions.crossplane.io', 'ManagedResourceActivationPolicy'),
  ...kinds('credentials', '', 'ServiceAccount', 'ConfigMap'),
  ...kinds('credentials', 'rbac.authorization.k8s.io', 'Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding'),
  ...kinds('credentials', 'apiextensions.crossplane.io', 'EnvironmentConfig'),
]);

/** The band follows from the kind alone, so no change to other objects moves an object to another. */
export function bandOf(object: ModelObject): Band {
  if (object.role !== 'other') {
    return BY_ROLE[object.role];
  }
  if (object.group === 'admissionregistration.k8s.io' && object.label(GUARD_LABEL)) {
    return 'guardrails';
  }
  return BY_KIND.get(`${object.group}/${object.kind}`) ?? 'workloads';
}
