import { Cluster, conditionOf, DeleteOptions, FAKE, RUNTIMES, useCluster, waitFor } from './harness';
import { guardrails, LEGACY, Stack, StackOptions } from './stack';
import { ManagedResourceProps, ManagementPolicy } from '../../src';

const FINALIZER = 'finalizer.managedresource.crossplane.io';
const mustCreate = { managementPolicy: ManagementPolicy.full({ mustCreate: true }) };
const EXISTS = 'already exists and will not be adopted';
const WOULD_DESTROY = 'the provider would destroy that resource';

/** An object that the gate has refused, because "taken" exists. */
async function refused(cluster: Cluster, props: Partial<ManagedResourceProps> = {}, options?: StackOptions) {
  const stack = new Stack(cluster, options);
  stack.account.put('Bucket/taken', 'theirs');
  const bucket = stack.bucket('taken', { ...mustCreate, ...props });
  await stack.apply();
  return { stack, bucket, live: await cluster.waitForError(bucket, EXISTS) };
}

describe.each(RUNTIMES)('control: a gate that does not watch deletions, on runtime %s', (runtime) => {
  const cluster = useCluster({ runtime });
  beforeAll(async () => {
    const [policy, binding] = guardrails({ namespaces: false, credentials: false });
    policy.spec.matchConstraints.resourceRules[0].operations = ['CREATE', 'UPDATE'];
    await cluster.apply([policy, binding]);
  });

  // The second is what foreground deletion adds. A dependent that cannot go keeps it there for longer than a moment.
  test.concurrent.each(['example.com/hold', 'foregroundDeletion'])(
    'a refused object that waits on %s destroys the resource',
    async (finalizer) => {
      const { stack, bucket, live } = await refused(cluster, { metadata: { finalizers: [finalizer] } });
      const ownerReferences = [
        {
          apiVersion: live.apiVersion,
          kind: live.kind,
          name: 'taken',
          uid: live.metadata.uid,
          blockOwnerDeletion: true,
        },
      ];
      const metadata = { name: 'dependent', namespace: stack.name, ownerReferences, finalizers: ['example.com/hold'] };
      await cluster.api.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata });
      await stack.waitForAnotherPass('taken');
      await cluster.api.delete(bucket);
      await waitFor('the destruction', () => stack.account.list().length === 0);
      expect(stack.account.writes()).toContain('delete Bucket/taken');
    },
  );
});

describe('the mustCreate gate', () => {
  const cluster = useCluster();
  beforeAll(() => cluster.apply(guardrails()));

  test.concurrent.each<DeleteOptions>([
    { propagationPolicy: 'Foreground' },
    { propagationPolicy: 'Orphan' },
    { orphanDependents: true },
  ])('refuses to delete a refused object with %j, and allows a background delete', async (options) => {
    const { stack, bucket } = await refused(cluster);
    expect(await cluster.api.tryDelete(bucket, options)).toContain(WOULD_DESTROY);
    await cluster.api.delete(bucket, { propagationPolicy: 'Background' });
    await cluster.waitGone(bucket);
    expect(stack.account.writes()).toEqual([]);
  });

  test.concurrent('refuses to delete a whole collection in the foreground', async () => {
    const { stack } = await refused(cluster);
    const deletion = cluster.api.request('DELETE', `/apis/${FAKE.resources}/namespaces/${stack.name}/buckets`, {
      propagationPolicy: 'Foreground',
    });
    await expect(deletion).rejects.toThrow(WOULD_DESTROY);
  });

  test.concurrent('refuses to delete a refused object that has a finalizer, until Delete is dropped', async () => {
    const { stack, bucket } = await refused(cluster, { metadata: { finalizers: ['example.com/hold'] } });
    expect(await cluster.api.tryDelete(bucket)).toContain(WOULD_DESTROY);
    await cluster.api.patch(bucket, { spec: { managementPolicies: ['Observe', 'Create', 'Delete'] } });
    expect(await cluster.api.tryDelete(bucket)).toContain(WOULD_DESTROY);
    await cluster.api.patch(bucket, { spec: { managementPolicies: ['Observe', 'Create'] } });
    await cluster.api.delete(bucket);
    await cluster.api.patch(bucket, { metadata: { finalizers: null } });
    await cluster.waitGone(bucket);
    expect(stack.account.writes()).toEqual([]);
  });

  test.concurrent.each<[string, Partial<ManagedResourceProps>, StackOptions]>([
    ['the orphan option', { managementPolicy: ManagementPolicy.full({ mustCreate: true, orphan: true }) }, {}],
    ['deletionPolicy Orphan', { spec: { deletionPolicy: 'Orphan' } }, { scope: LEGACY }],
  ])('lets a refused object with %s go in the foreground', async (_, props, options) => {
    const { stack, bucket } = await refused(cluster, props, options);
    await cluster.api.delete(bucket, { propagationPolicy: 'Foreground' });
    await cluster.waitGone(bucket);
    expect(stack.account.writes()).toEqual([]);
  });

  test.concurrent('refuses a manifest that lists the finalizer', async () => {
    const stack = new Stack(cluster);
    stack.account.put('Bucket/taken', 'theirs');
    const bucket = stack.bucket('taken', mustCreate);
    await stack.apply(({ kind }) => kind !== 'Bucket');
    const [manifest] = stack.chart.toJson().filter(({ kind }) => kind === 'Bucket');
    const listing = { ...manifest, metadata: { ...manifest.metadata, finalizers: [FINALIZER] } };
    await expect(cluster.api.apply(listing)).rejects.toThrow(`the manifest lists ${FINALIZER}`);

    await stack.apply();
    await cluster.waitForError(bucket, EXISTS);
    await expect(cluster.api.apply(listing)).rejects.toThrow(EXISTS);
  });

  test.concurrent(
    'lets an object that made its resource regain a lost finalizer, and be restored from a backup',
    async () => {
      const stack = new Stack(cluster);
      const bucket = stack.bucket('mine', mustCreate);
      await stack.install(bucket);
      await cluster.api.patch(bucket, { metadata: { finalizers: null, labels: { touched: 'yes' } } });
      const live = await cluster.waitUntil(bucket, 'to regain its finalizer', ({ metadata }) =>
        metadata.finalizers?.includes(FINALIZER),
      );

      const { labels, annotations, finalizers } = live.metadata;
      const backup = { ...bucket, metadata: { ...bucket.metadata, labels, annotations, finalizers }, spec: live.spec };
      await cluster.api.patch(bucket, { spec: { managementPolicies: ['Observe'] } });
      await cluster.api.delete(bucket);
      await cluster.waitGone(bucket);
      await cluster.api.apply(backup);
      await cluster.waitReady(bucket);
      expect(stack.account.writes()).toEqual(['create Bucket/mine']);
    },
  );

  test.concurrent('does not take a failed create for ownership', async () => {
    const { stack, bucket } = await refused(cluster);
    await cluster.api.patch(bucket, {
      metadata: { annotations: { 'crossplane.io/external-create-failed': '2020-01-01T00:00:00Z' } },
    });
    await stack.waitForAnotherPass('taken');
    expect(stack.account.writes()).toEqual([]);
  });

  test.concurrent('lets the resource be adopted once mustCreate is dropped', async () => {
    const { stack, bucket } = await refused(cluster);
    stack.chart.node.tryRemoveChild('taken');
    stack.bucket('taken');
    await stack.install(bucket);
    expect(stack.account.writes()).toEqual(['update Bucket/taken']);
  });

  test.concurrent('keeps a refusal after a change of name, until the object is made again', async () => {
    const { stack, bucket } = await refused(cluster);
    stack.chart.node.tryRemoveChild('taken');
    stack.bucket('taken', { ...mustCreate, externalName: 'free' });
    await stack.apply();
    await stack.waitForAnotherPass('free');
    expect(stack.account.writes()).toEqual([]);
    await cluster.api.delete(bucket);
    await stack.install(bucket);
    expect(stack.account.writes()).toEqual(['create Bucket/free']);
  });

  test.concurrent('leaves other labelled objects alone', async () => {
    const labels = { 'cdk8s-crossplane/must-create': 'true' };
    const configMap = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'labelled', labels }, data: { a: '1' } };
    await cluster.api.apply(configMap);
    await cluster.api.apply({ ...configMap, data: { a: '2' } });
    expect(await cluster.api.tryDelete(configMap, { propagationPolicy: 'Foreground' })).toBeUndefined();
  });

  test.concurrent('limit: a refused object is Ready, and publishes the connection details', async () => {
    const { stack, live } = await refused(cluster, { writeConnectionSecretToRef: { name: 'details' } });
    expect(conditionOf(live, 'Ready')?.status).toBe('True');
    expect(
      await cluster.api.get({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'details', namespace: stack.name } }),
    ).toBeDefined();
  });

  test.concurrent('limit: an object that has passed adopts whatever its external name is changed to', async () => {
    const stack = new Stack(cluster);
    stack.account.put('Bucket/taken', 'theirs');
    const bucket = stack.bucket('free', mustCreate);
    await stack.install(bucket);
    await cluster.api.patch(bucket, { metadata: { annotations: { 'crossplane.io/external-name': 'taken' } } });
    await waitFor('the adoption', () => stack.account.writes().length > 1);
    expect(stack.account.writes()).toEqual(['create Bucket/free', 'update Bucket/taken']);
  });
});

describe('the mustCreate gate, on the statuses that other providers write', () => {
  const cluster = useCluster({ runtime: false });
  beforeAll(() => cluster.apply(guardrails()));
  const synced = (message: string) => ({ type: 'Synced', status: 'False', message });
  const echo = synced('cannot update object: denied request: mustCreate: recording the first observation');

  test.concurrent.each<[string, object, string | undefined]>([
    ['nothing', {}, 'recording the first observation'],
    ['another error', { conditions: [synced('observe failed: timeout')] }, 'recording the first observation'],
    [
      'a condition with no message',
      { conditions: [{ type: 'Synced', status: 'True' }] },
      'recording the first observation',
    ],
    ['our refusal', { conditions: [echo] }, undefined],
    [
      'empty values',
      { conditions: [echo], atProvider: { id: '', size: 0, ready: false, tags: {}, zones: [], manifest: null } },
      undefined,
    ],
    ['Ready false', { conditions: [echo, { type: 'Ready', status: 'False' }] }, EXISTS],
    ['an id', { conditions: [echo], atProvider: { id: 'b-1' } }, EXISTS],
    ['a number', { conditions: [echo], atProvider: { id: '', revision: 3 } }, EXISTS],
    ['an object', { conditions: [echo], atProvider: { manifest: { kind: 'ConfigMap' } } }, EXISTS],
  ])('judges a status holding %s', async (_, status, refusal) => {
    const stack = new Stack(cluster);
    const bucket = stack.bucket('any', mustCreate);
    await stack.apply();
    await cluster.api.patch(bucket, { status }, 'status');
    const answer = await cluster.api.patch(bucket, { metadata: { finalizers: [FINALIZER] } }).then(
      () => undefined,
      (error) => error.message,
    );
    expect(answer).toEqual(refusal && expect.stringContaining(refusal));
  });
});
