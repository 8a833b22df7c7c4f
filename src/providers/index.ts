export * from './aws';
export * from './azure';
export {
  KubernetesCredentials,
  KubernetesIdentity,
  KubernetesIdentityType,
  type KubernetesProviderConfigProps,
} from './cluster-access';
export * from './gcp';
export * from './helm';
export * from './kubernetes';
export * from './sql';
