import { goLiteral, goPath } from './compiler/literals';
import { isKubernetesGroup } from '../catalog/groups';
import type { ModelObject } from '../model/model-object';
import { statusPathOf } from '../resources/composing';

/**
 * When a composed resource counts as ready. A composite is Ready once all its resources are.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const aws = new Composition(api, 'aws');
 * const monitor = new CrossplaneObject(aws, 'monitor', { apiVersion: 'monitoring.coreos.com/v1', kind: 'PodMonitor' });
 * aws.readyWhen(monitor, Readiness.exists());
 */
export class Readiness {
  /** As soon as it exists. This is for kinds that report nothing. */
  public static exists(): Readiness {
    return new Readiness(verdict('$own'));
  }

  /** When it has the condition of this type with the status True. */
  public static condition(conditionType: string): Readiness {
    return new Readiness(`{{ template "condition" (list $own ${goLiteral(conditionType)}) }}`);
  }

  /**
   * When a field of its status has this value.
   * @param path the field below `status`, such as `phase`
   */
  public static statusEquals(path: string, value: string): Readiness {
    const actual = goPath('$own', ['status', ...statusPathOf(path)]);
    return new Readiness(verdict(`has ${goLiteral(String(value))} (list (toString ${actual}))`));
  }

  /** @internal */
  public static _usualFor({ group, kind, role }: ModelObject): Readiness {
    if (!isKubernetesGroup(group)) {
      const hasNoStatus = role === 'config' || kind === 'EnvironmentConfig';
      return hasNoStatus ? Readiness.exists() : Readiness.condition(CROSSPLANE_CONDITIONS[role] ?? 'Ready');
    }
    if (kind === 'PersistentVolumeClaim') {
      return Readiness.statusEquals('phase', 'Bound');
    }
    if (kind in REPLICA_COUNTS) {
      const [actual, wanted] = REPLICA_COUNTS[kind].map((path) => `(list (${goPath('$own', path)} | default 0))`);
      return new Readiness(verdict(`and (not (empty ($own).status)) (deepEqual ${actual} ${wanted})`));
    }
    return kind in KUBERNETES_CONDITIONS ? Readiness.condition(KUBERNETES_CONDITIONS[kind]) : Readiness.exists();
  }

  /**
   * Template text that writes "True" or "False" for the observed resource in `$own`.
   * @internal
   */
  public readonly _template: string;

  private constructor(template: string) {
    this._template = template;
  }
}

const CROSSPLANE_CONDITIONS: Record<string, string> = { provider: 'Healthy', definition: 'Established' };
const KUBERNETES_CONDITIONS: Record<string, string> = {
  Deployment: 'Available',
  Job: 'Complete',
  Pod: 'Ready',
  CustomResourceDefinition: 'Established',
};
const REPLICA_COUNTS: Record<string, string[][]> = {
  StatefulSet: [
    ['status', 'readyReplicas'],
    ['spec', 'replicas'],
  ],
  DaemonSet: [
    ['status', 'numberReady'],
    ['status', 'desiredNumberScheduled'],
  ],
};

function verdict(test: string): string {
  return `{{ if ${test} }}"True"{{ else }}"False"{{ end }}`;
}
