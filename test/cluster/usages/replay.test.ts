import { DELETION_ATTEMPT_ANNOTATION } from '../../../src/model/keys';
import { isUsage, KubeObject, useCluster } from '../harness';
import { address } from '../stack';
import {
  besides,
  checked,
  DRY_RUN,
  IN_USE,
  isAlive,
  outlastReplay,
  planned,
  UsageStack,
  waitUsageGone,
  withReplay,
} from './usage-stack';

const cluster = useCluster({ crossplane: true });
const asWritten = (objects: KubeObject[]) => objects;

/** Installs `a.uses(b)`. */
async function installPair(edit: typeof asWritten) {
  const stack = new UsageStack(cluster);
  const [a, b] = [stack.resource('a'), stack.resource('b')];
  const usage = a.uses(b);
  return { stack, a: address(a), b: address(b), usage, before: await stack.sync(edit) };
}

/** Waits for the Usage to go, and tells whether Crossplane then deletes its target. */
async function isDeletedAfter(usage: KubeObject, target: KubeObject, expected: boolean): Promise<boolean> {
  await waitUsageGone(cluster, usage);
  await (expected ? cluster.waitGone(target) : outlastReplay());
  return !(await isAlive(cluster, target));
}

describe.each([
  ['as the library writes it, the target stays', asWritten, false],
  ['with replayDeletion, the control, the target is destroyed', withReplay, true],
])('after one refused delete, %s', (_, edit, isDestroyed) => {
  test.concurrent.each([
    ['a real delete', {}],
    ['a dry run', DRY_RUN],
  ])('%s, and later only the user is removed', async (__, options) => {
    const { stack, a, b, usage, before } = await installPair(edit);
    expect(await cluster.api.tryDelete(b, options)).toMatch(IN_USE);
    await stack.sync(edit);
    await cluster.api.delete(a);

    expect(await isDeletedAfter(address(usage), b, isDestroyed)).toBe(isDestroyed);
    expect(stack.account.list()).toEqual(isDestroyed ? [] : ['Bucket/b']);
    expect(checked(before).includes('usage-replays-deletion')).toBe(isDestroyed);
    expect(planned(before, besides(before, a, address(usage))).includes('deletion-replayed')).toBe(isDestroyed);
  });

  test.concurrent('the steps of allowRemoval', async () => {
    const { stack, b, usage } = await installPair(edit);
    expect(await cluster.api.tryDelete(b)).toMatch(IN_USE);
    usage.allowRemoval();
    const released = await stack.sync(edit);
    await cluster.api.delete(address(usage));

    expect(await isDeletedAfter(address(usage), b, isDestroyed)).toBe(isDestroyed);
    expect(stack.account.list()).toEqual(isDestroyed ? ['Bucket/a'] : ['Bucket/a', 'Bucket/b']);
    expect(planned(released, besides(released, address(usage)))).toEqual(isDestroyed ? ['deletion-replayed'] : []);
  });

  test.concurrent("a config's automatic Usage of its Secret", async () => {
    const stack = new UsageStack(cluster, { automaticUsages: true });
    const [usage] = (await stack.sync(edit)).filter(isUsage);
    expect(await cluster.api.tryDelete(stack.secret, DRY_RUN)).toMatch(IN_USE);
    await cluster.api.delete(stack.config);
    expect(await isDeletedAfter(usage, stack.secret, isDestroyed)).toBe(isDestroyed);
  });
});

test.concurrent('an upgrade deletes nothing where a delete was once refused, then or when the user goes', async () => {
  const { stack, a, b, usage, before } = await installPair(withReplay);
  expect(await cluster.api.tryDelete(b)).toMatch(IN_USE);
  const { metadata } = (await cluster.api.get(address(usage)))!;

  expect(planned(before, await stack.sync())).toEqual([]);
  await outlastReplay();
  expect((await cluster.api.get(address(usage)))?.metadata.uid).toBe(metadata.uid);
  expect((await cluster.api.get(b))?.metadata.annotations).toHaveProperty([DELETION_ATTEMPT_ANNOTATION]);
  expect(stack.account.writes().filter((write) => write.startsWith('delete'))).toEqual([]);

  await cluster.api.delete(a);
  expect(await isDeletedAfter(address(usage), b, false)).toBe(false);
  expect(stack.account.list()).toEqual(['Bucket/b']);
});

test.concurrent('a Usage that replays deletes nothing if no delete was refused', async () => {
  const { a, b, usage } = await installPair(withReplay);
  await cluster.api.delete(a);
  expect(await isDeletedAfter(address(usage), b, false)).toBe(false);
});

test.concurrent('taking the annotation off makes Crossplane forget the refusal', async () => {
  const { a, b, usage } = await installPair(withReplay);
  expect(await cluster.api.tryDelete(b)).toMatch(IN_USE);
  await cluster.api.patch(b, { metadata: { annotations: { [DELETION_ATTEMPT_ANNOTATION]: null } } });
  await cluster.api.delete(a);
  expect(await isDeletedAfter(address(usage), b, false)).toBe(false);
});

test.concurrent('lifting a protection deletes nothing', async () => {
  const stack = new UsageStack(cluster);
  const resource = stack.resource('records');
  const protection = address(resource.protect('records'));
  await stack.sync();
  expect(await cluster.api.tryDelete(address(resource))).toMatch(IN_USE);
  await cluster.api.delete(protection);
  expect(await isDeletedAfter(protection, address(resource), false)).toBe(false);
});
