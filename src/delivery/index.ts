export * from './argo-cd/argo-cd-application';
export * from './delivery';
export * from './flux/flux-kustomizations';
