import type { IConstruct } from 'constructs';
import type { Composition } from './composition';
import { ALL_ACTIONS } from '../model/views/policies';
import { serves } from '../resources/configs/provider-config-reference';
import type { ManagedResource } from '../resources/managed/managed-resource';
import { REFERABLE } from '../resources/managed/references';
import { defaultConfigAt, settingAt } from '../resources/settings';
import { Synthesis } from '../synth/synthesis';

/**
 * Has each synth warn if the `Defaults` around a composite look as if they applied to what it composes. They do not,
 * because one Composition serves all composites.
 */
export function warnOfDefaultsOn(composite: IConstruct, compositions: () => readonly Composition[]): void {
  const synthesis = Synthesis.of(composite);
  synthesis.onModel(() => {
    const policy = settingAt(composite, 'managementPolicy');
    if (!policy && !settingAt(composite, 'providerConfigs')) {
      return;
    }
    const restricts = policy && (policy.mustCreate || policy._actions[0] !== ALL_ACTIONS);
    for (const composition of compositions()) {
      const resources = composition._blueprint.objects.filter(
        (object): object is ManagedResource => REFERABLE in object,
      );
      const warn = (setting: string, consequence: string): void =>
        synthesis.warn(
          `the ${setting} in the Defaults around a composite does not apply to what ${composition.node.path} composes ` +
            `for it, so ${consequence}: set it in the Defaults of the Composition, or on its resources`,
        );
      if (restricts && resources.some(({ managementPolicy }) => !managementPolicy)) {
        warn('managementPolicy', 'the provider could adopt or destroy those external resources');
      }
      if (resources.some((each) => !each.providerConfig && defaultConfigAt(composite, (one) => serves(one, each)))) {
        warn('provider config', 'those resources use the config named default, which may be another account');
      }
    }
  });
}
