export { countOnlyOwnInstances } from '../synth/cdk8s-compat/api-objects';
