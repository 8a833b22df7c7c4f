export { ProviderCredentials } from './credentials';
export * from './crossplane-object';
export * from './defaults';
export * from './managed-resource';
export * from './management-policy';
export * from './provider';
export * from './provider-config';
export {
  type IProviderConfig, type ProviderConfigAttributes, type ProviderConfigReferenceOptions, ProviderConfigScope,
} from './provider-config-reference';
export {
  type IManagedResource, type ReferenceOptions, type ReferencePolicy, ResolutionPolicy, ResolvePolicy, type ResourceAttributes, ResourceReference,
  type ResourceSelector,
} from './references';
export * from './runtime-config';
export { type SecretKeyReference, type SecretOptions, type SecretReference, Secrets } from './secrets';
export { Usage, type UsageProps } from './usage';
