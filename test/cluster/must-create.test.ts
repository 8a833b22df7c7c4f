import { conditionOf, KubeObject, RUNTIMES, useCluster, waitFor } from './harness';
import { guardrails, LEGACY, NAMESPACED, Stack } from './stack';
import { ManagementPolicy } from '../../src';

const mustCreate = { managementPolicy: ManagementPolicy.full({ mustCreate: true }) };
const EXISTS = 'mustCreate: the external resource already exists and will not be adopted';

describe.each(RUNTIMES)('mustCreate on runtime %s', (runtime) => {
  const cluster = useCluster({ runtime });
  beforeAll(() => cluster.apply(guardrails()));

  async function remove(...resources: KubeObject[]) {
    await Promise.all(resources.map((resource) => cluster.api.delete(resource)));
    await cluster.waitGone(...resources);
  }

  describe.each([NAMESPACED, LEGACY])('%s', (scope) => {
    test.concurrent('control: without it, an existing resource is adopted, overwritten and destroyed', async () => {
      const stack = new Stack(cluster, { scope });
      stack.account.put('Bucket/taken', 'theirs');
      const bucket = stack.bucket('taken');
      await stack.install(bucket);
      expect(stack.account.read('Bucket/taken')).toBe('ours');
      await remove(bucket);
      expect(stack.account.list()).toEqual([]);
    });

    test.concurrent('creates, updates and deletes a resource that was absent', async () => {
      const stack = new Stack(cluster, { scope });
      const bucket = stack.bucket('free', mustCreate);
      await stack.install(bucket);
      await cluster.api.patch(bucket, { spec: { forProvider: { content: 'changed' } } });
      await cluster.waitReady(bucket);
      expect(stack.account.read('Bucket/free')).toBe('changed');
      await cluster.api.delete(bucket, { propagationPolicy: 'Foreground' });
      await cluster.waitGone(bucket);
      expect(stack.account.list()).toEqual([]);
    });

    test.concurrent('never updates or deletes an existing resource, and says why', async () => {
      const stack = new Stack(cluster, { scope });
      stack.account.put('Bucket/taken', 'theirs');
      const bucket = stack.bucket('taken', mustCreate);
      await stack.apply();
      expect(conditionOf(await cluster.waitForError(bucket, EXISTS), 'Synced')?.status).toBe('False');
      await stack.waitForAnotherPass('taken');
      await remove(bucket);
      expect(stack.account.writes()).toEqual([]);
      expect(stack.account.read('Bucket/taken')).toBe('theirs');
    });

    test.concurrent('takes a connect error for no observation', async () => {
      const stack = new Stack(cluster, { scope });
      stack.account.put('Bucket/taken', 'theirs');
      const [taken, free] = ['taken', 'free'].map((name) => stack.bucket(name, mustCreate));
      await stack.apply(({ kind }) => kind !== 'Secret');
      for (const bucket of [taken, free]) {
        await cluster.waitForError(bucket, 'cannot get credentials secret');
      }
      await stack.install(free);
      await cluster.waitForError(taken, EXISTS);
      await stack.waitForAnotherPass('taken');
      expect(stack.account.writes()).toEqual(['create Bucket/free']);
    });
  });

  test('of 50 at once, creates the 25 that are free and leaves the other 25 alone', async () => {
    const stack = new Stack(cluster);
    const names = (prefix: string) => Array.from({ length: 25 }, (_, index) => `${prefix}-${index + 10}`);
    names('taken').forEach((name) => stack.account.put(`Bucket/${name}`, 'theirs'));
    const [free, taken] = ['free', 'taken'].map((prefix) =>
      names(prefix).map((name) => stack.bucket(name, mustCreate)),
    );
    await stack.install(...free);
    for (const bucket of taken) {
      await cluster.waitForError(bucket, EXISTS);
    }
    expect(stack.account.writes().sort()).toEqual(names('free').map((name) => `create Bucket/${name}`));
    await remove(...free, ...taken);
    expect(stack.account.list()).toEqual(names('taken').map((name) => `Bucket/${name}`));
    expect(stack.account.writes().filter((write) => write.includes('taken'))).toEqual([]);
  });

  test.each([NAMESPACED, LEGACY])('holds across a provider restart (%s)', async (scope) => {
    const stack = new Stack(cluster, { scope });
    for (const name of ['taken', 'late-taken']) {
      stack.account.put(`Bucket/${name}`, 'theirs');
    }
    const [free, taken] = ['free', 'taken'].map((name) => stack.bucket(name, mustCreate));
    await stack.install(free);
    await cluster.waitForError(taken, EXISTS);

    await cluster.stopProvider();
    const [lateFree, lateTaken] = ['late-free', 'late-taken'].map((name) => stack.bucket(name, mustCreate));
    await stack.apply();
    await cluster.startProvider();

    await cluster.waitReady(free, lateFree);
    await cluster.waitForError(lateTaken, EXISTS);
    await stack.waitForAnotherPass('taken');
    await remove(free, taken, lateFree, lateTaken);
    expect(stack.account.list().map((id) => [id, stack.account.read(id)])).toEqual([
      ['Bucket/late-taken', 'theirs'],
      ['Bucket/taken', 'theirs'],
    ]);
  });

  test('control: the label does nothing until the gate is installed', async () => {
    const gate = guardrails({ namespaces: false, credentials: false });
    await cluster.api.delete(gate[1]);
    await cluster.waitForAdmission();
    const stack = new Stack(cluster);
    stack.account.put('Bucket/taken', 'theirs');
    stack.bucket('taken', mustCreate);
    await stack.apply();
    await waitFor('the adoption', () => stack.account.writes().length > 0).finally(() => cluster.apply(gate));
    expect(stack.account.writes()).toEqual(['update Bucket/taken']);
  });
});
