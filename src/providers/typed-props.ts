import type { IConstruct } from 'constructs';
import { legacyGroupOf, splitApiVersion } from '../catalog/groups';
import type { ProviderConfigOptions, ProviderConfigProps } from '../resources/configs/provider-config';
import {
  type IProviderConfig,
  isSameProvider,
  type ProviderConfigReferenceOptions,
  ProviderConfigScope,
  referToConfig,
} from '../resources/configs/provider-config-reference';
import type { ManagedResourceOptions, ManagedResourceProps } from '../resources/managed/managed-resource';
import { checkOptionNames } from '../resources/misuse';
import type { Json } from '../resources/render';
import { defaultConfigAt } from '../resources/settings';
import { strayConfigPropProblem } from '../resources/stray-props';
import { oneLineError } from '../synth/mistake';

/** `apiVersion` is that of the namespaced kinds. The legacy one is the same without `.m`. */
function apiVersionFor(apiVersion: string, scope: ProviderConfigScope | undefined): string {
  return scope === ProviderConfigScope.LEGACY ? legacyGroupOf(apiVersion) : apiVersion;
}

/**
 * Turns the props of a typed config into those of `ProviderConfig`. The user's `spec` supplies any field that `fields`
 * does not set.
 *
 * @param own the optional props that the typed class adds
 */
export function configProps<Props extends ProviderConfigOptions & { readonly spec?: Json }>(
  apiVersion: string,
  props: Props,
  own: readonly (keyof Props & string)[],
  fields: Json,
): ProviderConfigProps {
  const stray = strayConfigPropProblem(props, own);
  if (stray) {
    throw oneLineError(`config of ${apiVersionFor(apiVersion, props.scope)}: ${stray}`);
  }
  const { metadata, scope, automaticUsages } = props;
  return {
    apiVersion: apiVersionFor(apiVersion, scope),
    metadata,
    scope,
    automaticUsages,
    spec: mergeFields('spec', props.spec, fields),
  };
}

export function configNamed(
  apiVersion: string,
  name: string,
  options: ProviderConfigReferenceOptions,
): IProviderConfig {
  checkOptionNames('fromName', options, ['scope', 'namespace']);
  return referToConfig({ ...options, apiVersion: apiVersionFor(apiVersion, options.scope), name });
}

/** Turns the props of a typed resource into those of `ManagedResource`, in the API generation of its config. */
export function resourceProps(
  scope: IConstruct,
  props: ManagedResourceOptions & { readonly legacy?: boolean },
  kind: string,
  apiVersion: string,
  legacyApiVersion: string,
): ManagedResourceProps {
  const { group } = splitApiVersion(apiVersion);
  const config = props.providerConfig ?? defaultConfigAt(scope, (each) => isSameProvider(each.apiGroup, group));
  const legacy = props.legacy ?? config?.scope === ProviderConfigScope.LEGACY;
  return { ...props, apiVersion: legacy ? legacyApiVersion : apiVersion, kind, namespaced: !legacy };
}

/**
 * Merges the raw fields that the user gave with those that typed props set. It throws if a field is in both, because
 * one of the values would be lost.
 */
export function mergeFields(hatchName: string, hatch: Json | undefined, fields: Json): Json {
  const merged = { ...hatch };
  for (const [key, value] of Object.entries(fields)) {
    if (value === undefined) {
      continue;
    }
    if (merged[key] !== undefined) {
      throw oneLineError(
        `${hatchName}.${key} is also set by a prop, and one value would be lost: drop ${hatchName}.${key}`,
      );
    }
    merged[key] = value;
  }
  return merged;
}
