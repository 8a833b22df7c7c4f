export * from './argo-cd-application';
export * from './delivery';
export * from './flux-kustomizations';
