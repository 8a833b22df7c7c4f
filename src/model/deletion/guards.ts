import { configGroupCandidates, splitApiVersion } from '../../catalog/groups';
import { groupBy } from '../collections/multimap';
import { ASSUME_GUARDRAILS_ANNOTATION, Guard, GUARD_LABEL } from '../keys';
import { listOf, textOf, valueAt } from '../manifest';
import { ModelObject } from '../model-object';
import { secretsOfConfig } from '../views/config-secrets';
import { USAGE_GROUP, UsageLink } from '../views/usages';

/** One admission policy of ours, with the binding that puts it in force. */
export interface InstalledGuard {
  readonly guard: Guard;
  readonly policy: ModelObject;
  readonly binding: ModelObject;
}

/** Which of our admission policies are in force: those in the input, and those said to be installed from elsewhere. */
export class Guards {
  public readonly installed: InstalledGuard[] = [];
  /** The namespace guards that cover a provider's managed resources. */
  public readonly providerNamespaceGuards: InstalledGuard[] = [];
  private readonly byCoverage = new Map<string, InstalledGuard>();

  constructor(
    objects: readonly ModelObject[],
    private readonly assumedEverywhere: readonly Guard[],
  ) {
    const ours = objects.filter((object) => object.group === 'admissionregistration.k8s.io');
    const bindings = groupBy(ours, ({ kind, spec }) =>
      kind === 'ValidatingAdmissionPolicyBinding' && listOf(spec.validationActions).includes('Deny')
        ? spec.policyName
        : undefined,
    );
    for (const policy of ours) {
      const guard = policy.label(GUARD_LABEL) as Guard | undefined;
      if (!guard || policy.kind !== 'ValidatingAdmissionPolicy') {
        continue;
      }
      const { group } = splitApiVersion(textOf(valueAt(policy.spec, 'paramKind', 'apiVersion')) ?? '');
      const configKind = guard === 'credentials' ? textOf(valueAt(policy.spec, 'paramKind', 'kind')) : '';
      const coverage = `${guard}/${group}/${configKind}`;
      for (const binding of bindings.get(policy.name) ?? []) {
        const installed = { guard, policy, binding };
        const paramNamespace = textOf(valueAt(binding.spec, 'paramRef', 'namespace'));
        this.installed.push(installed);
        if (guard === 'namespace' && group !== USAGE_GROUP) {
          this.providerNamespaceGuards.push(installed);
        }
        this.byCoverage.set(paramNamespace ? `${coverage}/${paramNamespace}` : coverage, installed);
      }
    }
  }

  /** What enforces `mustCreate` on this resource. */
  public mustCreateGate(resource: ModelObject): InstalledGuard | 'assumed' | undefined {
    return this.assumed('must-create', resource) ?? this.byCoverage.get('must-create//');
  }

  /** What refuses to delete this Namespace while this managed resource is in it. */
  public namespaceGuard(namespace: ModelObject, resource: ModelObject): InstalledGuard | 'assumed' | undefined {
    return (
      this.assumed('namespace', namespace) ??
      this.assumed('namespace', resource) ??
      configGroupCandidates(resource.group)
        .map((group) => this.byCoverage.get(`namespace/${group}/`))
        .find(Boolean)
    );
  }

  /** What refuses to delete this Namespace while this Usage is in it. */
  public usageGuard(namespace: ModelObject, usage: UsageLink): InstalledGuard | 'assumed' | undefined {
    if (!usage.needsNamespaceGuard) {
      return undefined;
    }
    const assumed = this.assumed('namespace', namespace) ?? this.assumed('namespace', usage.object);
    return assumed ?? this.byCoverage.get(`namespace/${USAGE_GROUP}/`);
  }

  /** Whether the Namespace is guarded for at least one provider. */
  public hasNamespaceGuard(namespace: ModelObject): boolean {
    return this.assumed('namespace', namespace) !== undefined || this.providerNamespaceGuards.length > 0;
  }

  /** What refuses to delete this Secret while this config, which reads it, exists. */
  public credentialsGuard(config: ModelObject, secret: ModelObject): InstalledGuard | 'assumed' | undefined {
    if (!secretsOfConfig(config).some(({ name, inKnownPlace }) => inKnownPlace && name === secret.name)) {
      return undefined;
    }
    const coverage = `credentials/${config.group}/${config.kind}`;
    // A policy sees only the namespaced configs in the Secret's namespace, unless a binding names another namespace.
    if (config.namespaced && config.namespace !== secret.namespace) {
      return this.byCoverage.get(`${coverage}/${config.namespace}`);
    }
    return this.assumed('credentials', config) ?? this.byCoverage.get(coverage);
  }

  private assumed(guard: Guard, object: ModelObject): 'assumed' | undefined {
    const written = object
      .annotation(ASSUME_GUARDRAILS_ANNOTATION)
      ?.split(',')
      .some((entry) => entry.trim() === guard);
    return written || this.assumedEverywhere.includes(guard) ? 'assumed' : undefined;
  }
}
