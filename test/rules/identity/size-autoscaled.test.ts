import { managed } from '../../fixtures';
import { ruleTable } from '../table';

const pool = (forProvider, body?) => managed('container.gcp.upbound.io/NodePool', 'ns/a', { forProvider, ...body });
const cluster = (autoScalingEnabled) =>
  managed('containerservice.azure.upbound.io/KubernetesCluster', 'a', {
    forProvider: { defaultNodePool: [{ nodeCount: 2, autoScalingEnabled }] },
  });
const service = managed('ecs.aws.upbound.io/Service', 'ns/web', { forProvider: { cluster: 'main', desiredCount: 2 } });
const target = (resourceId) => managed('appautoscaling.aws.upbound.io/Target', 'ns/t', { forProvider: { resourceId } });
const autoscaling = { maxNodeCount: 8 };

ruleTable('size-autoscaled', [
  ['a service of the same name in another cluster', [service, target('service/other/web')], []],
  [
    'a node count beside autoscaling',
    [pool({ autoscaling, nodeCount: 2 })],
    ['warning adopted NodePool/a'],
    'move nodeCount to initProvider',
  ],
  ['a node count alone', [pool({ nodeCount: 2 })], []],
  ['a node count in initProvider', [pool({ autoscaling }, { initProvider: { nodeCount: 2 } })], []],
  ['a pool that is only observed', [pool({ autoscaling, nodeCount: 2 }, { managementPolicies: ['Observe'] })], []],
  ['autoscaling switched on', [cluster(true)], ['warning adopted KubernetesCluster/a']],
  ['autoscaling switched off', [cluster(false)], []],
  [
    'an autoscaler that is an object of its own',
    [service, target('service/main/web')],
    ['warning adopted Service/web Target/t'],
  ],
  ['the autoscaler of another service', [service, target('service/main/api')], []],
]);
