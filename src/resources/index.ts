export { ProviderCredentials } from './configs/credentials';
export * from './crossplane-object';
export * from './defaults';
export * from './managed/managed-resource';
export * from './managed/management-policy';
export * from './packages/provider';
export * from './configs/provider-config';
export {
  type IProviderConfig,
  type ProviderConfigAttributes,
  type ProviderConfigReferenceOptions,
  ProviderConfigScope,
} from './configs/provider-config-reference';
export {
  type IManagedResource,
  type ReferenceOptions,
  type ReferencePolicy,
  ResolutionPolicy,
  ResolvePolicy,
  type ResourceAttributes,
  ResourceReference,
  type ResourceSelector,
} from './managed/references';
export * from './packages/runtime-config';
export { type SecretKeyReference, type SecretOptions, type SecretReference, Secrets } from './configs/secrets';
export { Usage, type UsageProps } from './usages/usage';
