import { ApiObject } from 'cdk8s';
import { Construct, IConstruct } from 'constructs';
import { AdmissionObject, policyWithBindings } from './admission-policy';
import { assume } from './assumptions';
import { BUILT_IN_PROVIDERS, ConfigGroup, groupsNamedBy, groupsOfBuiltIn } from './config-groups';
import { credentialsGuard } from './credentials-guard';
import { discover, Discovery } from './discovery';
import { MUST_CREATE_GATE } from './must-create-gate';
import { namespaceGuard, USAGE_NAMESPACE_GUARD } from './namespace-guard';
import { generationOf } from '../catalog/groups';
import { Guard, GUARDS } from '../model/keys';
import { isSameProvider } from '../resources/configs/provider-config-reference';
import { checkInChart, checkOptionNames, misuseAt } from '../resources/misuse';
import { settingAt } from '../resources/settings';
import { placeIn } from '../synth/cdk8s-compat/api-objects';
import { oneLineError } from '../synth/mistake';
import { Synthesis } from '../synth/synthesis';

/** Switches each of the three guards on or off. */
export interface GuardrailsOptions {
  /**
   * The guard that stops a `mustCreate` resource from adopting, changing or destroying an external resource that
   * already exists.
   *
   * @default true
   */
  readonly mustCreate?: boolean;

  /**
   * The guard that refuses to delete a Namespace that contains managed resources, or Usages from `protect` and `uses`.
   *
   * @default true
   */
  readonly namespaces?: boolean;

  /**
   * The guard that refuses to delete a Secret, or its Namespace, while a provider config reads it.
   *
   * @default true
   */
  readonly credentials?: boolean;
}

/** Properties of `Guardrails`. */
export interface GuardrailsProps extends GuardrailsOptions {
  /**
   * More providers for the namespace and credentials guards to cover, in addition to those that this app uses.
   *
   * An entry is `aws`, `azure`, `gcp`, `helm`, `kubernetes` or `sql`, which covers both API generations, or the
   * apiVersion of any provider's ProviderConfig, such as `vault.m.upbound.io/v1beta1`, which covers that one group.
   * Name every provider that other apps rely on these guards for.
   *
   * @default - the providers of this app's configs, managed resources and packages. All six built-in providers are
   * covered if the app has none of those, or has composite resources.
   */
  readonly providers?: string[];
}

const OPTION_FOR = { 'must-create': 'mustCreate', 'namespace': 'namespaces', 'credentials': 'credentials' } as const;

/**
 * Admission policies that enforce `mustCreate`, and refuse deletions that would leave managed resources stuck.
 *
 * They need Kubernetes 1.30 or later. They apply to the whole cluster and have fixed names, so install them once in
 * each cluster. Deliver them before the objects that they guard, and separately: a guard that is pruned together with
 * those objects protects nothing.
 *
 * @example
 * // In one app for each cluster:
 * new Guardrails(new Chart(app, 'guardrails'), 'guardrails', { providers: ['aws', 'helm'] });
 *
 * // In each other app that relies on them:
 * const orders = new App();
 * Guardrails.assumeInstalled(orders);
 */
export class Guardrails extends Construct {
  /**
   * Tells the checks that another app installs the guards for everything under this scope.
   *
   * Nothing verifies this. That app's `Guardrails` must cover the providers that are used here.
   */
  public static assumeInstalled(scope: IConstruct, options: GuardrailsOptions = {}): void {
    assume(scope, guardsIn('Guardrails.assumeInstalled', options));
  }

  private readonly guards: readonly Guard[];
  private readonly namedGroups?: readonly ConfigGroup[];
  private readonly objects = new Map<string, ApiObject>();

  public constructor(scope: Construct, id: string, props: GuardrailsProps = {}) {
    super(scope, id);
    checkInChart(scope, id, 'Guardrails');
    const { providers, ...options } = props;
    this.guards = guardsIn(`Guardrails at ${this.node.path}`, options, ['providers']);
    if (this.guards.length === 0) {
      throw this.misuse('every guard is switched off, so it would protect nothing: switch one on, or remove it');
    }
    if (providers !== undefined && !Array.isArray(providers)) {
      throw this.misuse(`providers is ${JSON.stringify(providers)}: pass a list`);
    }
    this.namedGroups = providers?.flatMap((entry) => {
      const groups = groupsNamedBy(entry);
      if (typeof groups === 'string') {
        throw this.misuse(`the provider ${JSON.stringify(entry)} would not be guarded: ${groups}`);
      }
      return groups;
    });

    this.render(this.gate());
    if (this.guards.some((guard) => guard !== 'must-create')) {
      Synthesis.of(this).onPrepare(() => this.refresh());
    }
  }

  private gate(): AdmissionObject[] {
    return this.guards.includes('must-create') ? policyWithBindings(MUST_CREATE_GATE) : [];
  }

  private refresh(): void {
    const found = discover(this.node.root);
    const objects = this.groupsToCover(found).flatMap((group) => this.guardsOf(group, found));
    // Crossplane 1.20 has no namespaced Usage.
    const guardsUsages = this.guards.includes('namespace') && !settingAt(this, 'legacyUsages');
    this.render([...this.gate(), ...objects, ...(guardsUsages ? policyWithBindings(USAGE_NAMESPACE_GUARD) : [])]);
  }

  private groupsToCover({ groups: discovered, resourceGroups, composes }: Discovery): ConfigGroup[] {
    const all = [...discovered, ...(this.namedGroups ?? [])];
    const showsNone = all.length === 0 && resourceGroups.length === 0;
    if (showsNone && this.namedGroups) {
      throw this.misuse(
        'providers is empty and the app uses none, so the namespace and credentials guards would cover nothing: ' +
          'name some',
      );
    }
    if (!this.namedGroups && (showsNone || composes)) {
      all.push(...BUILT_IN_PROVIDERS.flatMap(groupsOfBuiltIn));
    }
    for (const resourceGroup of resourceGroups) {
      if (
        all.some(
          ({ group }) => generationOf(group) === generationOf(resourceGroup) && isSameProvider(group, resourceGroup),
        )
      ) {
        continue;
      }
      this.warn(
        `the namespace and credentials guards do not cover ${resourceGroup}, ` +
          'since no config of its provider is in the app: add the apiVersion of its ProviderConfig to providers',
      );
    }
    const byGroup = new Map<string, ConfigGroup>();
    for (const each of all) {
      byGroup.set(each.group, { ...each, namespaced: each.namespaced || byGroup.get(each.group)?.namespaced === true });
    }
    return [...byGroup.values()].sort((a, b) => (a.group < b.group ? -1 : 1));
  }

  private guardsOf({ group, version, namespaced }: ConfigGroup, { farReachingConfigs }: Discovery): AdmissionObject[] {
    const apiVersion = `${group}/${version}`;
    const objects =
      namespaced && this.guards.includes('namespace') ? policyWithBindings(namespaceGuard(apiVersion)) : [];
    if (!this.guards.includes('credentials')) {
      return objects;
    }
    const namespaces = new Set(
      farReachingConfigs.filter((config) => config.group === group).map(({ namespace }) => namespace as string),
    );
    objects.push(...policyWithBindings(credentialsGuard(apiVersion, 'ProviderConfig'), [...namespaces].sort()));
    if (namespaced) {
      objects.push(...policyWithBindings(credentialsGuard(apiVersion, 'ClusterProviderConfig')));
    }
    return objects;
  }

  /** Adds and removes children to match `wanted`. An unchanged child is kept, with whatever has been added to it. */
  private render(wanted: readonly AdmissionObject[]): void {
    const byContent = new Map(wanted.map((object) => [JSON.stringify(object), object]));
    for (const [content, object] of this.objects) {
      if (byContent.has(content)) {
        continue;
      }
      this.node.tryRemoveChild(object.node.id);
      this.objects.delete(content);
    }
    for (const [content, props] of byContent) {
      if (this.objects.has(content)) {
        continue;
      }
      const object = new ApiObject(this, `${props.kind}-${props.metadata.name}`, props);
      placeIn(object, undefined);
      this.objects.set(content, object);
    }
  }

  private warn(problem: string): void {
    Synthesis.of(this).warn(this.misuse(problem).message);
  }

  private misuse(problem: string): Error {
    return misuseAt(this.node.scope as IConstruct, this.node.id, 'Guardrails', problem);
  }
}

function guardsIn(owner: string, options: GuardrailsOptions, otherOptions: readonly string[] = []): Guard[] {
  checkOptionNames(owner, options, [...Object.values(OPTION_FOR), ...otherOptions]);
  return GUARDS.filter((guard) => {
    const value = options[OPTION_FOR[guard]] ?? true;
    if (typeof value !== 'boolean') {
      throw oneLineError(`${owner}: ${OPTION_FOR[guard]} is ${JSON.stringify(value)}: use true or false`);
    }
    return value;
  });
}
