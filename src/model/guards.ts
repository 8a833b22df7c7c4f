import { ASSUME_GUARDRAILS_ANNOTATION, Guard, GUARD_LABEL } from './keys';
import { listOf, textOf, valueAt } from './manifest';
import { ModelObject } from './model-object';
import { configGroupCandidates, splitApiVersion } from '../catalog/groups';

/** One admission policy of ours, with the binding that puts it in force. */
export interface InstalledGuard {
  readonly guard: Guard;
  readonly policy: ModelObject;
  readonly binding: ModelObject;
}

/** Which of our admission policies are in force: those in the input, and those said to be installed from elsewhere. */
export class Guards {
  public readonly installed: InstalledGuard[] = [];
  private readonly byCoverage = new Map<string, InstalledGuard>();

  constructor(objects: readonly ModelObject[], private readonly assumedEverywhere: readonly Guard[]) {
    const ours = objects.filter((object) => object.group === 'admissionregistration.k8s.io');
    for (const policy of ours) {
      const guard = policy.label(GUARD_LABEL) as Guard | undefined;
      if (!guard || policy.kind !== 'ValidatingAdmissionPolicy') continue;
      const binding = ours.find(({ kind, spec }) => kind === 'ValidatingAdmissionPolicyBinding'
        && spec.policyName === policy.name && listOf(spec.validationActions).includes('Deny'));
      if (!binding) continue;
      const installed = { guard, policy, binding };
      const { group } = splitApiVersion(textOf(valueAt(policy.spec, 'paramKind', 'apiVersion')) ?? '');
      this.installed.push(installed);
      this.byCoverage.set(`${guard}/${group}/${guard === 'credentials' ? valueAt(policy.spec, 'paramKind', 'kind') : ''}`, installed);
    }
  }

  /** What enforces `mustCreate` on this resource. */
  public mustCreateGate(resource: ModelObject): InstalledGuard | 'assumed' | undefined {
    return this.assumed('must-create', resource) ?? this.byCoverage.get('must-create//');
  }

  /** What refuses to delete this Namespace while this managed resource is in it. */
  public namespaceGuard(namespace: ModelObject, resource: ModelObject): InstalledGuard | 'assumed' | undefined {
    return this.assumed('namespace', namespace) ?? this.assumed('namespace', resource)
      ?? configGroupCandidates(resource.group).map((group) => this.byCoverage.get(`namespace/${group}/`)).find(Boolean);
  }

  /** What refuses to delete this config's Secrets while the config exists. */
  public credentialsGuard(config: ModelObject): InstalledGuard | 'assumed' | undefined {
    return this.assumed('credentials', config) ?? this.byCoverage.get(`credentials/${config.group}/${config.kind}`);
  }

  private assumed(guard: Guard, object: ModelObject): 'assumed' | undefined {
    const written = object.annotation(ASSUME_GUARDRAILS_ANNOTATION)?.split(',').some((entry) => entry.trim() === guard);
    return written || this.assumedEverywhere.includes(guard) ? 'assumed' : undefined;
  }
}
