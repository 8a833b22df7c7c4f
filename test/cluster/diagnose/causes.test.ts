import {
  Advice,
  deleteNamespace,
  expectCleanEnd,
  installed,
  manifestsOf,
  snapshot,
  useOnlyCluster,
  waitAllGone,
  waitUntilSynced,
} from './operator';
import { Usage } from '../../../src';
import { runCli } from '../../cli/run-cli';
import { FAKE, isUsage, KubeObject } from '../harness';
import { address, CLUSTER, LEGACY, NAMESPACED } from '../stack';
import { IN_USE, UsageStack } from '../usages/usage-stack';

const cluster = useOnlyCluster({ runtime: 'v2.4.3', crossplane: true });
const CLOSED = 'unable to create new content';
const configFileOf = ({ name }: { name: string }) =>
  `providerconfig_${FAKE.configs.split('/')[0]}_${name}_${name}.yaml`;

async function adviceAbout({ name }: { name: string }, cause: string, ...flags: string[]): Promise<Advice> {
  const advice = await Advice.about(name, ...flags);
  expect(advice.causes).toEqual([cause]);
  return advice;
}

/** Waits until the Namespace's controller has been refused by a Usage. */
const waitUntilHung = (namespace: KubeObject) =>
  cluster.waitUntil(namespace, 'to fail on a Usage', ({ status }) => /in-use/.test(JSON.stringify(status)));

// It runs before the others, which leave the cluster in all sorts of states.
describe('a healthy cluster', () => {
  test('gets no finding, and its snapshot has no value of a Secret', async () => {
    const stack = new UsageStack(cluster, { automaticUsages: true });
    stack.resource('user').uses(stack.resource('used', { externalName: 'healthy' }));
    await stack.sync();
    await installed(cluster, { scope: LEGACY });
    // The harness has tried to delete this object, to see that the webhook works.
    const canary = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'usage-canary' } };
    await cluster.api.patch(canary, { metadata: { annotations: null } });
    const taken = await snapshot();
    expect(taken).toMatch(/^ {2}account: \(hidden\)$/m);
    expect(taken).not.toContain(btoa(stack.name));
    for (const kind of ['Bucket', 'ProviderConfig', 'ProviderConfigUsage', 'Usage', 'CustomResourceDefinition']) {
      expect(taken).toContain(`\nkind: ${kind}\n`);
    }
    expect(await runCli(['diagnose', '-', '--strict'], { stdin: taken })).toEqual({
      status: 0,
      stdout: expect.stringMatching(/^Looked at \d+ objects: nothing is terminating or refused\.\n$/),
      stderr: '',
    });
  });
});

describe('the printed commands end', () => {
  test.concurrent('the deadlock of a Namespace that held the config and its Secret', async () => {
    const { stack, buckets } = await installed(cluster, {}, ['first', 'second']);
    await deleteNamespace(cluster, stack, buckets, CLOSED);
    await cluster.waitGone(stack.config);
    const advice = await adviceAbout(stack, 'error[namespace-deadlock]');
    expect(stack.account.list()).toHaveLength(2);
    const file = configFileOf(stack);
    await advice.follow(cluster, { [file]: manifestsOf(stack, 'ProviderConfig', 'Secret') });
    await expectCleanEnd(cluster, stack, ...buckets, stack.namespace);
  });

  test.concurrent('the deadlock of a Namespace whose config is outside it', async () => {
    const { stack, buckets } = await installed(cluster, { scope: CLUSTER, secret: false });
    await deleteNamespace(cluster, stack, buckets, CLOSED);
    await (await adviceAbout(stack, 'error[namespace-deadlock]')).follow(cluster);
    await expectCleanEnd(cluster, stack, ...buckets, stack.namespace);
  });

  test.concurrent('that deadlock with --last-resort, which leaves exactly what it names', async () => {
    const { stack, buckets } = await installed(cluster, { secret: false });
    await deleteNamespace(cluster, stack, buckets, CLOSED);
    const advice = await adviceAbout(stack, 'error[namespace-deadlock]', '--last-resort');
    await advice.follow(cluster);
    await waitAllGone(cluster, ...buckets, stack.namespace);
    expect(stack.account.list()).toEqual([`Bucket/${stack.name}-receipts`]);
    expect(advice.text).toContain(`stays in the cloud: Bucket "${stack.name}-receipts"`);
  });

  test.concurrent('the hang of a Namespace on a Usage between two resources', async () => {
    const stack = new UsageStack(cluster, { scope: CLUSTER, secret: false });
    const [user, used] = ['z', 'a'].map((name) => stack.resource(name, { externalName: `${stack.name}-${name}` }));
    user.uses(used);
    await stack.sync();
    await cluster.api.delete(stack.namespace);
    await waitUntilHung(stack.namespace);
    const advice = await Advice.about(stack.name);
    expect(advice.causes).toEqual(['error[namespace-deadlock]', 'error[usage-hangs-namespace]']);
    await advice.follow(cluster);
    await expectCleanEnd(cluster, stack, stack.namespace);
  });

  test.concurrent('the hang of a Namespace on a Usage between two ConfigMaps', async () => {
    const stack = new UsageStack(cluster, { secret: false });
    new Usage(stack.chart, 'usage', { by: stack.configMap('z'), of: stack.configMap('a') });
    await stack.sync();
    await cluster.api.delete(stack.namespace);
    await waitUntilHung(stack.namespace);
    await cluster.waitGone(stack.config);
    await (await adviceAbout(stack, 'error[usage-hangs-namespace]')).follow(cluster);
    await expectCleanEnd(cluster, stack, stack.namespace);
  });

  test.concurrent.each([NAMESPACED, LEGACY])('a missing Secret (%s), for which the config waits too', async (scope) => {
    const { stack, buckets } = await installed(cluster, { scope }, ['first', 'second']);
    await cluster.api.delete(stack.secret);
    for (const bucket of buckets) {
      await cluster.api.delete(bucket);
      expect(await cluster.waitGoneOrStuck(bucket)).toContain('not found');
    }
    await cluster.api.delete(stack.config);
    const advice = await adviceAbout(stack, 'error[secret-missing]');
    expect(advice.text).toMatch(/waiting: ProviderConfig /);
    await advice.follow(cluster, { [`secret_${stack.name}_login_account`]: stack.name });
    await expectCleanEnd(cluster, stack, ...buckets, stack.config);
  });

  test.concurrent('a Secret that lacks its key', async () => {
    const { stack, bucket } = await installed(cluster);
    await cluster.api.patch(stack.secret, { data: { account: null, other: btoa('kept') } });
    await cluster.api.delete(bucket);
    await waitUntilSynced(cluster, bucket, 'False');
    const advice = await adviceAbout(stack, 'error[secret-missing]');
    await advice.follow(cluster, { [`secret_${stack.name}_login_account`]: stack.name });
    await expectCleanEnd(cluster, stack, bucket);
    expect((await cluster.api.get(stack.secret))?.data.other).toBe(btoa('kept'));
  });

  test.concurrent('a missing config', async () => {
    const { stack, bucket } = await installed(cluster);
    await cluster.api.delete(stack.config);
    await cluster.api.patch(stack.config, { metadata: { finalizers: null } });
    await cluster.waitForError(bucket, 'not found');
    await cluster.api.delete(bucket);
    expect(await cluster.waitGoneOrStuck(bucket)).toContain('not found');
    const advice = await adviceAbout(stack, 'error[config-missing]');
    await advice.follow(cluster, {
      [configFileOf(stack)]: manifestsOf(stack, 'ProviderConfig'),
    });
    await expectCleanEnd(cluster, stack, bucket);
  });

  test.concurrent.each([
    ['paused', { metadata: { annotations: { 'crossplane.io/paused': 'true' } } }],
    ['policies-unusable', { spec: { managementPolicies: ['Create', 'Delete'] } }],
    [
      'creation-unconfirmed',
      { metadata: { annotations: { 'crossplane.io/external-create-pending': '2999-01-01T00:00:00Z' } } },
    ],
  ])('the cause %s', async (cause, patch) => {
    const { stack, bucket } = await installed(cluster);
    await cluster.api.patch(bucket, patch);
    await cluster.api.delete(bucket);
    await waitUntilSynced(cluster, bucket, 'False');
    await (await adviceAbout(stack, `error[${cause}]`)).follow(cluster);
    await expectCleanEnd(cluster, stack, bucket);
  });

  test.concurrent('the refusals of a protecting and of an ordering Usage', async () => {
    const stack = new UsageStack(cluster);
    const [user, used] = ['user', 'used'].map((name) =>
      stack.resource(name, { externalName: `${stack.name}-${name}` }),
    );
    user.uses(used);
    user.protect('it has the records');
    const objects = await stack.sync();
    expect(await cluster.api.tryDelete(address(used))).toMatch(IN_USE);
    const advice = await adviceAbout(stack, 'warning[usage-refuses]');
    await advice.follow(cluster);
    expect((await Advice.about(stack.name)).causes).toEqual([]);
    expect(stack.account.list()).toHaveLength(2);
    await cluster.whileNudging(objects.filter(isUsage), () => advice.decided.follow(cluster));
    await expectCleanEnd(cluster, stack, address(user), address(used), ...objects.filter(isUsage));
  });

  test.concurrent('a Usage that waits for its user, and delete nothing', async () => {
    const stack = new UsageStack(cluster);
    stack.resource('left').uses(stack.resource('right'));
    const [usage] = (await stack.sync()).filter(isUsage);
    await cluster.api.delete(usage);
    await (await adviceAbout(stack, 'warning[usage-awaits-user]')).follow(cluster);
    await cluster.waitGone(usage);
    expect(stack.account.list()).toEqual(['Bucket/left', 'Bucket/right']);
  });

  test.concurrent('a leftover config usage', async () => {
    const { stack, bucket } = await installed(cluster);
    const [usage] = await cluster.api.list(FAKE.configs, 'ProviderConfigUsage', stack.name);
    await cluster.api.delete(bucket);
    await cluster.waitGone(bucket, usage);
    // The garbage collector never collects a usage whose owner is of a kind that is no longer served.
    const { name, namespace, labels, ownerReferences } = usage.metadata;
    await cluster.api.apply({
      ...usage,
      metadata: { name, namespace, labels, ownerReferences: [{ ...ownerReferences[0], kind: 'Topic' }] },
      resourceRef: { ...usage.resourceRef, kind: 'Topic' },
    });
    await cluster.waitUntil(stack.config, 'to count it', ({ status }) => status.users === 1);
    await cluster.api.delete(stack.config);
    await (await adviceAbout(stack, 'error[config-usage-leftover]')).follow(cluster);
    await expectCleanEnd(cluster, stack, stack.config);
  });

  test.concurrent('the deletion of a config that is still in use, and keep its resource', async () => {
    const { stack, bucket } = await installed(cluster);
    await cluster.api.delete(stack.config);
    await (await adviceAbout(stack, 'warning[config-in-use]')).follow(cluster);
    expect((await cluster.api.get(stack.config))?.metadata).not.toHaveProperty('deletionTimestamp');
    await cluster.waitReady(bucket);
    expect(stack.account.list()).toHaveLength(1);
  });

  test.concurrent("the cloud's refusal, once its reason is gone", async () => {
    const { stack, bucket } = await installed(cluster);
    stack.account.refuseDeletes('BucketNotEmpty: The bucket is not empty');
    await cluster.api.delete(bucket);
    await cluster.waitForError(bucket, 'BucketNotEmpty');
    const advice = await adviceAbout(stack, 'error[cloud-refuses]');
    expect(advice.text).toContain('BucketNotEmpty: The bucket is not empty');
    expect(advice.text).toContain(`That leaves Bucket "${stack.name}-receipts"`);
    stack.account.resumeDeletes();
    await advice.follow(cluster);
    await expectCleanEnd(cluster, stack, bucket);
  });
});
