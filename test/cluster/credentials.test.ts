import { Cluster, conditionOf, FAKE, KubeObject, RUNTIMES, useCluster, waitFor } from './harness';
import { CLUSTER, guardrails, LEGACY, NAMESPACED, Stack, StackOptions } from './stack';

type Part = 'resources' | 'config' | 'secret';
const ORDERS: Part[][] = [
  ['resources', 'config', 'secret'],
  ['resources', 'secret', 'config'],
  ['config', 'resources', 'secret'],
  ['config', 'secret', 'resources'],
  ['secret', 'resources', 'config'],
  ['secret', 'config', 'resources'],
];
const SCOPES = [NAMESPACED, CLUSTER, LEGACY];
const CASES = SCOPES.flatMap((scope) => ORDERS.map((order) => [order.join(', '), scope, order] as const));

/** Asks for each deletion in turn without waiting, as a delivery engine does, while the cloud is slow. */
async function startTeardown(cluster: Cluster, options: StackOptions, order: Part[]) {
  const stack = new Stack(cluster, options);
  const resources = [stack.bucket('first'), stack.bucket('second')];
  await stack.install(...resources);
  stack.account.stallDeletes();
  const objects = order.flatMap((part) => (part === 'resources' ? resources : stack[part]));
  const refused: KubeObject[] = [];
  for (const object of objects) {
    if (await cluster.api.tryDelete(object)) {
      refused.push(object);
    }
  }
  return { stack, resources, objects, refused };
}

describe.each(RUNTIMES)('control: no credentials guard, on runtime %s', (runtime) => {
  const cluster = useCluster({ runtime });

  test.concurrent.each(CASES)('deleting %s strands the resources (%s)', async (_, scope, order) => {
    const { stack, resources, refused } = await startTeardown(cluster, { scope }, order);
    expect(refused).toEqual([]);
    for (const resource of resources) {
      await cluster.waitForError(resource, 'cannot get credentials secret');
    }
    stack.account.resumeDeletes();
    for (const resource of resources) {
      expect(await cluster.waitGoneOrStuck(resource)).toContain('secrets "login" not found');
    }
    expect(stack.account.list()).toEqual(['Bucket/first', 'Bucket/second']);
  });

  test.concurrent('deleting the namespace of the Secret strands resources outside it', async () => {
    const stack = new Stack(cluster, { scope: LEGACY });
    const bucket = stack.bucket('outside');
    await stack.install(bucket);
    await cluster.api.delete(stack.namespace);
    await cluster.waitGone(stack.secret);
    await cluster.api.delete(bucket);
    expect(await cluster.waitGoneOrStuck(bucket)).toContain('cannot get credentials secret');
  });
});

describe.each(RUNTIMES)('the credentials guard on runtime %s', (runtime) => {
  const cluster = useCluster({ runtime });
  beforeAll(() => cluster.apply(guardrails()));

  async function finish({ stack, objects, refused }: Awaited<ReturnType<typeof startTeardown>>) {
    stack.account.resumeDeletes();
    await Promise.all(refused.map((object) => cluster.api.deleteRetrying(object)));
    await cluster.waitGone(...objects);
    return stack.account.list();
  }

  test.concurrent.each(CASES)(
    'deleting %s leaves nothing stuck and nothing in the cloud (%s)',
    async (_, scope, order) => {
      const teardown = await startTeardown(cluster, { scope }, order);
      expect(teardown.refused).toEqual([teardown.stack.secret]);
      expect(await finish(teardown)).toEqual([]);
    },
  );

  describe.each(SCOPES)('%s', (scope) => {
    test.concurrent.each<Part[]>([
      ['resources', 'config'],
      ['config', 'resources'],
    ])('with no Secret, deleting %s, %s needs no refusal', async (...order) => {
      const teardown = await startTeardown(cluster, { scope, secret: false }, order);
      expect(teardown.refused).toEqual([]);
      expect(await finish(teardown)).toEqual([]);
    });

    test.concurrent('names the config, and lets other Secrets and namespaces go', async () => {
      const stack = new Stack(cluster, { scope });
      await stack.install(stack.bucket('user'));
      const config =
        { Namespaced: `ProviderConfig ${stack.name}/`, Cluster: 'ClusterProviderConfig ', Legacy: 'ProviderConfig ' }[
          scope
        ] + stack.name;
      expect(await cluster.api.tryDelete(stack.secret)).toMatch(
        new RegExp(`${config} of fake\\S+ reads Secret ${stack.name}/login, `),
      );

      const elsewhere = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: `${stack.name}-other` } };
      const others = [
        { name: 'other', namespace: stack.name },
        { name: 'login', namespace: elsewhere.metadata.name },
      ].map((metadata) => ({ apiVersion: 'v1', kind: 'Secret', metadata }));
      await cluster.apply([elsewhere, ...others]);
      for (const object of [...others, elsewhere]) {
        expect(await cluster.api.tryDelete(object)).toBeUndefined();
      }
    });
  });

  const hasUsageFinalizer = runtime !== 'v2.4.3';
  test.concurrent(
    hasUsageFinalizer ? 'foreground deletion keeps the config' : 'limit: foreground deletion lets the config go first',
    async () => {
      const stack = new Stack(cluster);
      const bucket = stack.bucket('user');
      await stack.install(bucket);
      // The pause stands for a provider that is slower than the garbage collector.
      const setPause = (value: string | null) =>
        cluster.api.patch(bucket, { metadata: { annotations: { 'crossplane.io/paused': value } } });
      await setPause('true');
      await cluster.waitUntil(bucket, 'to pause', (live) => conditionOf(live, 'Synced')?.reason === 'ReconcilePaused');
      await cluster.api.delete(stack.config);
      await cluster.api.delete(bucket, { propagationPolicy: 'Foreground' });
      await waitFor('the usage to be collected', async () =>
        (await cluster.api.list(FAKE.configs, 'ProviderConfigUsage', stack.name)).every(
          ({ metadata }) => metadata.deletionTimestamp,
        ),
      );

      if (!hasUsageFinalizer) {
        await cluster.waitGone(stack.config);
      }
      expect(await cluster.api.tryDelete(stack.namespace, { dryRun: ['All'] })).toEqual(
        hasUsageFinalizer ? expect.stringContaining('holds') : undefined,
      );
      await setPause(null);
      await (hasUsageFinalizer ? cluster.waitGone(bucket) : cluster.waitForError(bucket, 'cannot get ProviderConfig'));
      expect(stack.account.list()).toEqual(hasUsageFinalizer ? [] : ['Bucket/user']);
    },
  );

  test.concurrent.each([CLUSTER, LEGACY])(
    'refuses to delete the namespace of the Secret until the config is gone (%s)',
    async (scope) => {
      const stack = new Stack(cluster, { scope });
      await stack.apply();
      await cluster.waitUntil(stack.config, 'to be seen', ({ metadata }) => metadata.finalizers);
      expect(await cluster.api.tryDelete(stack.namespace)).toContain(`reads Secret ${stack.name}/login`);
      await cluster.api.delete(stack.config);
      await cluster.api.deleteRetrying(stack.namespace);
      await cluster.waitGone(stack.namespace);
    },
  );
});
