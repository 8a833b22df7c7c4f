import { GUARD_LABEL } from '../model/keys';
import { ModelObject, Role } from '../model/model-object';

/**
 * The groups into which objects are sorted, in the order in which they are applied. Secrets come before Providers,
 * which may need one to be pulled or to start. `workloads` is everything that Crossplane does not depend on.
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

/**
 * Kinds that Crossplane may read although the graph has no edge to them. None of them waits for a managed resource, so
 * it is safe to apply them early.
 */
const BY_KIND: ReadonlyMap<string, Band> = new Map([
  ...kinds('foundation', 'pkg.crossplane.io', 'DeploymentRuntimeConfig', 'ControllerConfig', 'ImageConfig'),
  ...kinds('providers', 'pkg.crossplane.io', 'Function', 'Configuration'),
  ...kinds('providers', 'apiextensions.crossplane.io', 'ManagedResourceActivationPolicy'),
  ...kinds('credentials', '', 'ServiceAccount', 'ConfigMap'),
  ...kinds('credentials', 'rbac.authorization.k8s.io', 'Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding'),
  ...kinds('credentials', 'apiextensions.crossplane.io', 'EnvironmentConfig'),
]);

/** The band depends only on the object's kind, so a change to other objects never moves it to another band. */
export function bandOf(object: ModelObject): Band {
  if (object.role !== 'other') {
    return BY_ROLE[object.role];
  }
  if (object.group === 'admissionregistration.k8s.io' && object.label(GUARD_LABEL)) {
    return 'guardrails';
  }
  return BY_KIND.get(`${object.group}/${object.kind}`) ?? 'workloads';
}
