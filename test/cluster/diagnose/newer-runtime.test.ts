import { Advice, deleteNamespace, expectCleanEnd, installed, useOnlyCluster } from './operator';
import { CLUSTER, NAMESPACED } from '../stack';

// From this runtime on a config usage outlasts the sweep of its Namespace, so only the Secret is lost.
const cluster = useOnlyCluster({ runtime: 'v2.5.0' });

test.concurrent.each([NAMESPACED, CLUSTER])(
  'the printed commands end the deadlock of a Namespace that held the Secret (%s)',
  async (scope) => {
    const { stack, buckets } = await installed(cluster, { scope }, ['first', 'second']);
    await deleteNamespace(cluster, stack, buckets, 'cannot get credentials secret');
    const advice = await Advice.about(stack.name);
    expect(advice.causes).toEqual(['error[namespace-deadlock]']);
    expect(stack.account.list()).toHaveLength(2);
    await advice.follow(cluster, { [`secret_${stack.name}_login_account`]: stack.name });
    await expectCleanEnd(cluster, stack, ...buckets, stack.namespace);
  },
);

test.concurrent('a deletion that is only slow gets a note and no more', async () => {
  const { stack, bucket } = await installed(cluster, { secret: false });
  stack.account.stallDeletes();
  await cluster.api.delete(stack.namespace);
  await cluster.waitUntil(bucket, 'to be deleting', ({ status }) => JSON.stringify(status).includes('Deleting'));
  await cluster.waitUntil(stack.namespace, 'to be swept', ({ status }) => status.conditions);
  expect((await Advice.about(stack.name)).causes).toEqual(['note[deletion-unfinished]']);
});
