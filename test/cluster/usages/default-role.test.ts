// Here Crossplane runs with the role of its own Helm chart, and not as an administrator.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { loadAll } from 'js-yaml';
import { end, namespace, object, secret, usage } from '../../fixtures';
import { PROGRAMS } from '../delivery/programs';
import { KubeObject, upstreamFolder, useCluster, waitFor } from '../harness';
import { checked, DRY_RUN, IN_USE, install } from './usage-stack';

function rolesOfChart(): KubeObject[] {
  const chart = join(upstreamFolder('crossplane'), 'cluster/charts/crossplane');
  const text = execFileSync(PROGRAMS.helm(), ['template', 'crossplane', chart, '--namespace=default'], {
    encoding: 'utf8',
    env: { KUBECONFIG: '/dev/null' },
  });
  return (loadAll(text) as KubeObject[]).filter((each) => each?.kind.startsWith('ClusterRole'));
}

const cluster = useCluster({ crossplane: true, crossplaneRoles: rolesOfChart, runtime: false });
const labels = { app: 'web' };
const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'example.invalid/web' }] } };

test.concurrent.each([
  secret('default/login'),
  object('v1', 'ConfigMap', 'default/flags'),
  object('v1', 'ServiceAccount', 'default/robot'),
  object('v1', 'Service', 'default/web', { spec: { ports: [{ port: 80 }] } }),
  object('apps/v1', 'Deployment', 'default/site', { spec: { selector: { matchLabels: labels }, template } }),
])('it can protect a $kind', async (target) => {
  const objects = [target, usage(`default/${target.metadata.name}`, { of: end(target), reason: 'records' })];
  await install(cluster, objects);
  expect(await cluster.api.tryDelete(target, DRY_RUN)).toMatch(IN_USE);
  expect(checked(objects)).not.toContain('usage-protects-nothing');
});

test.concurrent('it protects a Namespace only once a ClusterRole lets it', async () => {
  const target = namespace('orders');
  const objects = [target, usage('orders', { of: end(target), reason: 'records' })];
  await cluster.apply(objects);
  await waitFor('Crossplane to be refused', async () =>
    (await cluster.api.list('v1', 'Event', 'default')).some(({ message }) =>
      /namespaces "orders" is forbidden/.test(message),
    ),
  );
  expect(await cluster.api.tryDelete(target, DRY_RUN)).toBeUndefined();
  expect(checked(objects)).toEqual(['usage-protects-nothing']);

  const role = object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'crossplane-namespaces', {
    labels: { 'rbac.crossplane.io/aggregate-to-crossplane': 'true' },
    rules: [{ apiGroups: [''], resources: ['namespaces'], verbs: ['get', 'list', 'watch', 'update', 'patch'] }],
  });
  await cluster.apply([role]);
  const refusal = await waitFor('the protection', async () => {
    await cluster.nudge([objects[1]]);
    return cluster.api.tryDelete(target, DRY_RUN);
  });
  expect(refusal).toMatch(IN_USE);
  expect(checked([...objects, role])).toEqual([]);
});
