import type { IConstruct } from 'constructs';
import type { IProviderConfig } from './configs/provider-config-reference';
import type { ManagementPolicy } from './managed/management-policy';
import type { Guard } from '../model/keys';

/** What `Defaults` and `Guardrails.assumeInstalled` have recorded on one construct. */
export interface Settings {
  providerConfigs?: IProviderConfig[];
  managementPolicy?: ManagementPolicy;
  automaticUsages?: boolean;
  legacyUsages?: boolean;
  verbatim?: boolean;
  providerConfigLabel?: boolean;
  assumedGuards?: readonly Guard[];
}

const SETTINGS = Symbol.for('cdk8s-crossplane.Settings');
const USAGE = Symbol.for('cdk8s-crossplane.Usage');

type Holder = IConstruct & { [SETTINGS]?: Settings };

/** The settings of this very construct, to be changed. */
export function ownSettings(construct: Holder): Settings {
  return (construct[SETTINGS] ??= {});
}

/** The nearest value of a setting, from the construct upward. */
export function settingAt<Name extends keyof Settings>(construct: IConstruct, name: Name): Settings[Name] {
  for (let holder: Holder | undefined = construct; holder; holder = holder.node.scope) {
    const value = holder[SETTINGS]?.[name];
    if (value !== undefined) {
      return value;
    }
  }
  return undefined;
}

/** The nearest default config that passes the test. */
export function defaultConfigAt(
  construct: IConstruct,
  serves: (config: IProviderConfig) => boolean,
): IProviderConfig | undefined {
  for (let holder: Holder | undefined = construct; holder; holder = holder.node.scope) {
    const config = holder[SETTINGS]?.providerConfigs?.find(serves);
    if (config) {
      return config;
    }
  }
  return undefined;
}

export function markUsageCreated(usage: IConstruct): void {
  Object.defineProperty(usage, USAGE, { value: true });
}

export function isOwnUsage(construct: IConstruct): boolean {
  return USAGE in construct;
}
