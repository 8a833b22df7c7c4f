import { Cluster, FAKE, KubeObject, RUNTIMES, useCluster, waitFor } from './harness';
import { CLUSTER, guardrails, LEGACY, NAMESPACED, Stack, StackOptions } from './stack';

const NAMES = ['first', 'second', 'third'];
const IDS = NAMES.map((name) => `Bucket/${name}`);

async function installed(cluster: Cluster, options: StackOptions) {
  const stack = new Stack(cluster, options);
  const buckets = NAMES.map((name) => stack.bucket(name));
  await stack.install(...buckets);
  return { stack, buckets };
}

/** Deletes the namespace, lets the cloud finish deleting only after the sweep, and tells what became of each resource. */
async function deleteNamespace(cluster: Cluster, stack: Stack, buckets: KubeObject[]) {
  stack.account.stallDeletes();
  await cluster.api.delete(stack.namespace);
  await cluster.waitUntil(stack.namespace, 'to be swept', ({ status }) =>
    status.conditions?.some(({ type }: any) => type === 'NamespaceContentRemaining'),
  );
  // The provider reads usages from a cache, so a pass may still succeed until it has heard of the sweep.
  const usages = await cluster.api.list(FAKE.configs, 'ProviderConfigUsage', stack.name);
  const lostUsages = usages.length < buckets.length;
  if (lostUsages || stack.secret !== undefined) {
    // Until then, a missing Secret is what it reports.
    const error = lostUsages ? 'cannot track ProviderConfig usage' : 'connect failed';
    await Promise.all(buckets.map((bucket) => cluster.waitForError(bucket, error)));
  }
  stack.account.resumeDeletes();
  return Promise.all(buckets.map((bucket) => cluster.waitGoneOrStuck(bucket)));
}

describe('control: deleting a namespace with no guard, on runtime v2.4.3', () => {
  const cluster = useCluster({ runtime: 'v2.4.3' });

  test.concurrent.each<StackOptions>([
    { scope: NAMESPACED },
    { scope: NAMESPACED, secret: false },
    { scope: CLUSTER, secret: false },
  ])('deadlocks with %j', async (options) => {
    const { stack, buckets } = await installed(cluster, options);
    expect(await deleteNamespace(cluster, stack, buckets)).toEqual(
      NAMES.map(() => expect.stringContaining('unable to create new content in namespace')),
    );
    expect(stack.account.list()).toEqual(IDS);
    expect((await cluster.api.get(stack.namespace))?.status.phase).toBe('Terminating');
  });
});

describe('control: deleting a namespace with no guard, on runtime v2.5.0', () => {
  const cluster = useCluster({ runtime: 'v2.5.0' });

  test.concurrent.each([NAMESPACED, CLUSTER])('finishes if no Secret is inside (%s)', async (scope) => {
    const { stack, buckets } = await installed(cluster, { scope, secret: false });
    expect(await deleteNamespace(cluster, stack, buckets)).toEqual([undefined, undefined, undefined]);
    await cluster.waitGone(stack.namespace);
    expect(stack.account.list()).toEqual([]);
  });

  test.concurrent.each([NAMESPACED, CLUSTER])('still deadlocks if the Secret is inside (%s)', async (scope) => {
    const { stack, buckets } = await installed(cluster, { scope });
    expect(await deleteNamespace(cluster, stack, buckets)).toEqual(
      NAMES.map(() => expect.stringContaining('cannot get credentials secret')),
    );
    expect(stack.account.list()).toEqual(IDS);
  });
});

describe.each(RUNTIMES)('the namespace guard on runtime %s', (runtime) => {
  const cluster = useCluster({ runtime });
  // provider-helm is not installed here, and its guards must hold nothing up.
  beforeAll(() => cluster.apply(guardrails({ providers: [FAKE.configs, FAKE.legacyConfigs, 'helm'] })));

  test.concurrent.each<StackOptions>([
    { scope: NAMESPACED },
    { scope: NAMESPACED, secret: false },
    { scope: CLUSTER, secret: false },
  ])('refuses, naming what holds the namespace, until the resources are gone, with %j', async (options) => {
    const { stack, buckets } = await installed(cluster, options);
    expect(await cluster.api.tryDelete(stack.namespace)).toMatch(
      new RegExp(`namespace ${stack.name} holds Bucket (first|second|third), `),
    );

    for (const bucket of buckets.slice(0, 2)) {
      await cluster.api.delete(bucket);
    }
    await cluster.waitGone(...buckets.slice(0, 2));
    stack.account.stallDeletes();
    await cluster.api.delete(buckets[2]);
    // The usages of the other two may not have been collected yet, and the refusal names any one.
    const answer = async () => (await cluster.api.tryDelete(stack.namespace)) ?? 'accepted';
    const [last] = await waitFor('the last resource to be named', async () =>
      /holds Bucket third|^accepted/.exec(await answer()),
    );
    expect(last).toBe('holds Bucket third');

    stack.account.resumeDeletes();
    await cluster.api.deleteRetrying(stack.namespace);
    await cluster.waitGone(stack.namespace);
    expect(stack.account.list()).toEqual([]);
  });

  test.concurrent('lets a namespace go while resources, legacy ones too, live elsewhere', async () => {
    await Promise.all([NAMESPACED, LEGACY].map((scope) => installed(cluster, { scope })));
    const empty = new Stack(cluster);
    await empty.apply();
    expect(await cluster.api.tryDelete(empty.namespace)).toBeUndefined();
    await cluster.waitGone(empty.namespace);
  });
});
