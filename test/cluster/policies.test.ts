import { Cluster, conditionOf, RUNTIMES, useCluster } from './harness';
import { allowMistake, LEGACY, NAMESPACED, Stack } from './stack';
import { ManagedResourceProps, ManagementAction, ManagementPolicy, ProviderConfigScope } from '../../src';

const { OBSERVE, CREATE, UPDATE, DELETE } = ManagementAction;
const EVERY_LIST = Object.values(ManagementAction).reduce(
  (lists, action) => [...lists, ...lists.map((list) => [...list, action])],
  [[]] as ManagementAction[][],
);

function libraryAccepts(actions: ManagementAction[]): boolean {
  try {
    return Boolean(ManagementPolicy.fromActions(actions));
  } catch {
    return false;
  }
}

/** Any list, whatever the library thinks of it. The runtime would read a pause annotation before the list, so it is off. */
const forced = (actions: ManagementAction[]) => ({
  managementPolicy: ManagementPolicy.fromActions(actions, { acceptedByProvider: true }),
  metadata: { annotations: { 'crossplane.io/paused': 'false' } },
});

/** Creates a resource with full control, gives it these props, deletes the object, and tells what became of the resource. */
async function fateOf(cluster: Cluster, scope: ProviderConfigScope, props: Partial<ManagedResourceProps>) {
  const stack = new Stack(cluster, { scope });
  const bucket = stack.bucket('subject');
  await stack.install(bucket);
  stack.chart.node.tryRemoveChild('subject');
  stack.bucket('subject', props);
  allowMistake(stack.app, 'orphan-overridden');
  await stack.apply();
  await cluster.api.delete(bucket);
  if (await cluster.waitGoneOrStuck(bucket)) {
    return 'stuck';
  }
  return stack.account.list().length > 0 ? 'kept' : 'deleted';
}

describe.each(RUNTIMES)('management policies on runtime %s', (runtime) => {
  const cluster = useCluster({ runtime });

  test.each([NAMESPACED, LEGACY])(
    'the runtime accepts the same 15 of the 64 lists as the library (%s)',
    async (scope) => {
      const stack = new Stack(cluster, { scope });
      const buckets = EVERY_LIST.map((actions, index) => stack.bucket(`list-${index}`, forced(actions)));
      await stack.apply();
      const accepted = [];
      for (const [index, bucket] of buckets.entries()) {
        const live = await cluster.waitUntil(bucket, 'to be judged', (each) => conditionOf(each, 'Synced'));
        if (!conditionOf(live, 'Synced')?.message?.includes('is not supported')) {
          accepted.push(EVERY_LIST[index]);
        }
      }
      expect([EVERY_LIST.length, accepted.length]).toEqual([64, 15]);
      expect(accepted).toEqual(EVERY_LIST.filter(libraryAccepts));
    },
  );

  test.concurrent.each<[string, Partial<ManagedResourceProps>, string, string]>([
    ['*', { managementPolicy: ManagementPolicy.full() }, 'deleted', 'kept'],
    ['named actions with Delete', forced([OBSERVE, CREATE, DELETE]), 'deleted', 'deleted'],
    ['named actions without Delete', forced([OBSERVE, CREATE, UPDATE]), 'kept', 'kept'],
    ['an empty list', forced([]), 'stuck', 'stuck'],
    ['a rejected list', forced([OBSERVE, UPDATE, DELETE]), 'stuck', 'stuck'],
  ])('deleting an object with %s', async (_, props, withDelete, withOrphan) => {
    expect(
      await Promise.all([
        fateOf(cluster, NAMESPACED, props),
        fateOf(cluster, LEGACY, { ...props, spec: { deletionPolicy: 'Delete' } }),
        fateOf(cluster, LEGACY, { ...props, spec: { deletionPolicy: 'Orphan' } }),
      ]),
    ).toEqual([withDelete, withDelete, withOrphan]);
  });

  describe.each([NAMESPACED, LEGACY])('%s', (scope) => {
    test.concurrent.each([
      [true, 'kept'],
      [false, 'deleted'],
    ])('orphan: %s leaves the resource %s', async (orphan, fate) => {
      expect(await fateOf(cluster, scope, { managementPolicy: ManagementPolicy.full({ orphan }) })).toBe(fate);
    });

    test.concurrent.each([
      ['observe-only never writes', ManagementPolicy.observeOnly(), []],
      [
        'control: full control does',
        ManagementPolicy.full(),
        ['create Bucket/absent', 'delete Bucket/absent', 'delete Bucket/drifted', 'update Bucket/drifted'],
      ],
    ])('%s', async (_, managementPolicy, writes) => {
      const stack = new Stack(cluster, { scope });
      stack.account.put('Bucket/drifted', 'theirs');
      const [drifted, absent] = ['drifted', 'absent'].map((name) => stack.bucket(name, { managementPolicy }));
      await stack.install(drifted);
      await (writes.length > 0
        ? cluster.waitReady(absent)
        : cluster.waitForError(absent, 'external resource does not exist'));
      await Promise.all([drifted, absent].map((bucket) => cluster.api.delete(bucket)));
      await cluster.waitGone(drifted, absent);
      expect([...new Set(stack.account.writes())].sort()).toEqual(writes);
    });
  });
});

describe('a provider with management policies switched off', () => {
  const cluster = useCluster({ providerFlags: ['--enable-management-policies=false'] });

  test.concurrent.each([
    ['Delete', 'deleted'],
    ['Orphan', 'kept'],
  ])('deletionPolicy %s leaves the resource %s', async (deletionPolicy, fate) => {
    expect(await fateOf(cluster, LEGACY, { spec: { deletionPolicy } })).toBe(fate);
  });

  test.concurrent.each([NAMESPACED, LEGACY])(
    'limit: the orphan option stops the object, but destroys nothing (%s)',
    async (scope) => {
      const stack = new Stack(cluster, { scope });
      const bucket = stack.bucket('subject', { managementPolicy: ManagementPolicy.full({ orphan: true }) });
      await stack.apply();
      await cluster.waitForError(bucket, 'feature is not enabled');
      expect(stack.account.calls()).toEqual([]);
    },
  );
});
