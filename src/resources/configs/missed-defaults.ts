import type { ApiObject } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { isSameProvider } from './provider-config-reference';
import { pushTo } from '../../model/collections/multimap';
import type { Managed } from '../../model/views/managed';
import { ALL_ACTIONS } from '../../model/views/policies';
import { listed } from '../../rules/wording';
import { type Output, Synthesis } from '../../synth/synthesis';
import { REFERABLE } from '../managed/references';
import { defaultConfigAt, settingAt } from '../settings';

const watched = new WeakSet<Synthesis>();

/**
 * Makes each synth warn about resources that are in the scope of a default which does not apply to them. A reader of
 * the app would assume that it does.
 */
export function watchForMissedDefaults(scope: IConstruct): void {
  const synthesis = Synthesis.of(scope);
  if (watched.has(synthesis)) {
    return;
  }
  watched.add(synthesis);
  synthesis.onModel((model, output) => warnOfMissedDefaults(synthesis, model.resources, output));
}

export function warnOfMissedDefaults(
  synthesis: Synthesis,
  resources: readonly Managed[],
  output: Pick<Output, 'apiObjectOf'>,
): void {
  const pathsByProblem = new Map<string, (string | undefined)[]>();
  for (const resource of resources) {
    const construct = output.apiObjectOf(resource.object);
    for (const problem of [missedPolicy(resource, construct), missedConfig(resource, construct)]) {
      if (problem) {
        pushTo(pathsByProblem, problem, resource.object.origin.constructPath);
      }
    }
  }
  for (const [problem, paths] of pathsByProblem) {
    synthesis.warn(`Defaults do not apply to ${listed(paths, 5)}: ${problem}`);
  }
}

function missedPolicy({ object, mustCreate }: Managed, construct: ApiObject): string | undefined {
  if (REFERABLE in construct || object.spec.managementPolicies || object.spec.deletionPolicy) {
    return undefined;
  }
  const policy = settingAt(construct, 'managementPolicy');
  if (!policy || (policy._actions[0] === ALL_ACTIONS && !policy.orphan && (mustCreate || !policy.mustCreate))) {
    return undefined;
  }
  return (
    'only a ManagedResource takes the default policy, so the provider would have full control, ' +
    'and could adopt or destroy the external resource: use ManagedResource, or write spec.managementPolicies'
  );
}

function missedConfig({ object, config: used }: Managed, construct: ApiObject): string | undefined {
  if (object.spec.providerConfigRef) {
    return undefined;
  }
  const config = defaultConfigAt(construct, ({ apiGroup }) => isSameProvider(apiGroup, object.group));
  if (!config || (config.name === used?.name && config.kind === used.kind && config.apiGroup === used.group)) {
    return undefined;
  }
  const consequence = 'so the config named default would be used, which may be another account or cluster';
  return REFERABLE in construct
    ? `${config.kind} "${config.name}" of ${config.apiGroup} is of the other API generation, ${consequence}: ` +
        'add a default of this generation, or set providerConfig'
    : `only a ManagedResource takes ${config.kind} "${config.name}", ${consequence}: ` +
        'use ManagedResource, or write spec.providerConfigRef';
}
