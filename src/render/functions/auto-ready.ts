import { conditionStatus } from './conditions';
import { Fields } from '../../model/manifest';
import { CompositionFunction } from '../function';

/**
 * The built-in kinds whose health the function can tell, from its release 0.6.0 on. Their controllers decide when
 * they are healthy, which the manifests do not show, so one that is observed counts as ready.
 */
const KINDS_WITH_HEALTH_CHECKS = new Set([
  ...['ConfigMap', 'Namespace', 'PersistentVolumeClaim', 'Pod', 'Secret', 'Service', 'ServiceAccount'].map(
    (kind) => `v1 ${kind}`,
  ),
  ...['DaemonSet', 'Deployment', 'ReplicaSet', 'StatefulSet'].map((kind) => `apps/v1 ${kind}`),
  'autoscaling/v2 HorizontalPodAutoscaler',
  'batch/v1 CronJob',
  'batch/v1 Job',
  'networking.k8s.io/v1 Ingress',
]);

/** function-auto-ready: marks as ready each observed resource that is healthy and has no verdict yet. */
export const autoReady: CompositionFunction = ({ input, observed, desired, context }) => {
  // Checks written in CEL may make any kind ready.
  const hasOwnChecks = Boolean(input.celHealthCheckCustomization ?? input.celHealthCheckCustomizationFrom);
  const resources = Object.entries(desired.resources).map(([name, state]) => {
    const resource = observed.resources[name]?.resource;
    const turnsReady = state.ready === undefined && resource && (hasOwnChecks || isHealthy(resource));
    return [name, turnsReady ? { ...state, ready: true } : state];
  });
  return { status: 'done', desired: { ...desired, resources: Object.fromEntries(resources) }, context };
};

function isHealthy(resource: Fields): boolean {
  return (
    conditionStatus(resource, 'Ready') === 'True' ||
    KINDS_WITH_HEALTH_CHECKS.has(`${resource.apiVersion} ${resource.kind}`)
  );
}
