// What the manual says of Usages, and what the rules say of them, beside what Crossplane does.
import { Secret } from 'cdk8s-plus-28';
import { Defaults, ManagementPolicy, ProviderConfig, ProviderCredentials, Usage } from '../../../src';
import { COMPOSITE_LABEL } from '../../../src/model/keys';
import { end, object, usage as usageManifest, uses } from '../../fixtures';
import { conditionOf, FAKE, isUsage, KubeObject, useCluster, waitFor } from '../harness';
import { address, CLUSTER, LEGACY, NAMESPACED } from '../stack';
import {
  besides,
  checked,
  DRY_RUN,
  IN_USE,
  install,
  isAlive,
  keepsWaiting,
  planned,
  UsageStack,
  waitUsageGone,
} from './usage-stack';

const cluster = useCluster({ crossplane: true });
const refusal = (target: KubeObject) => cluster.api.tryDelete(target, DRY_RUN);
const allowed = (target: KubeObject) => waitFor('leave to delete', async () => !(await refusal(target)));

describe('each shape of Usage refuses a delete until it is gone', () => {
  const ends = {
    'namespaced': (stack: UsageStack, name: string) => stack.configMap(name),
    'in another namespace': (stack: UsageStack, name: string) => stack.configMap(name, stack.neighbour()),
    'cluster-scoped': (stack: UsageStack, name: string) => stack.resource(name),
  };
  test.concurrent.each([
    [undefined, 'namespaced', 'Usage'],
    ['cluster-scoped', 'namespaced', 'Usage'],
    ['namespaced', 'namespaced', 'Usage'],
    ['namespaced', 'in another namespace', 'Usage'],
    [undefined, 'cluster-scoped', 'ClusterUsage'],
    ['cluster-scoped', 'cluster-scoped', 'ClusterUsage'],
    [undefined, 'cluster-scoped', 'the Usage of Crossplane 1.20'],
    ['cluster-scoped', 'cluster-scoped', 'the Usage of Crossplane 1.20'],
  ] as const)('user %s, target %s: %s', async (userScope, targetScope, kind) => {
    const stack = new UsageStack(cluster, { scope: LEGACY });
    Defaults.of(stack.app).apply({ legacyUsages: kind.includes('1.20') });
    const of = ends[targetScope](stack, 'target');
    const by = userScope && ends[userScope](stack, 'user');
    const usage = address(new Usage(stack.chart, 'usage', { of, by, reason: by ? undefined : 'records' }));
    expect(usage.kind).toBe(kind.includes('1.20') ? 'Usage' : kind);
    await stack.sync();

    expect(await cluster.api.tryDelete(address(of))).toMatch(by ? /in-use.*by resource .*user/ : /in-use.*records/);
    await cluster.api.delete(by ? address(by) : usage);
    await waitUsageGone(cluster, usage);
    await cluster.api.deleteRetrying(address(of));
    await cluster.waitGone(address(of));
  });
});

describe('a Usage that is deleted while its user exists', () => {
  async function deleteUsage(allowRemoval: boolean) {
    const stack = new UsageStack(cluster);
    const [user, target] = [stack.resource('user'), stack.resource('target')];
    const construct = user.uses(target);
    await stack.sync();
    if (allowRemoval) {
      construct.allowRemoval();
    }
    const before = await stack.sync();
    const usage = address(construct);
    await cluster.api.delete(usage);
    const alone = planned(before, besides(before, usage));
    const withBothEnds = planned(before, besides(before, usage, address(user), address(target)));
    return { stack, usage, user: address(user), target: address(target), before, alone, withBothEnds };
  }

  test.concurrent('waits and goes on refusing, so that a prune of all three is ordered', async () => {
    const { stack, usage, user, target, before, alone, withBothEnds } = await deleteUsage(false);
    stack.account.stallDeletes();
    await cluster.api.delete(user);
    expect(await keepsWaiting(cluster, usage)).toBe(true);
    expect(await cluster.api.tryDelete(target)).toMatch(IN_USE);
    expect(alone).toEqual(['usage-pruned']);
    expect([...checked(before), ...withBothEnds].filter((rule) => rule.startsWith('usage-'))).toEqual([]);

    stack.account.resumeDeletes();
    await waitUsageGone(cluster, usage);
    expect(stack.account.list()).toEqual(['Bucket/target']);
    await cluster.api.deleteRetrying(target);
    await cluster.waitGone(target);
    expect(stack.account.list()).toEqual([]);
  });

  test.concurrent('goes once its label is taken off by hand', async () => {
    const { usage, user, target } = await deleteUsage(false);
    expect(await keepsWaiting(cluster, usage)).toBe(true);
    await cluster.api.patch(usage, { metadata: { labels: { [COMPOSITE_LABEL]: null } } });
    await cluster.waitGone(usage);
    expect([await isAlive(cluster, user), await isAlive(cluster, target)]).toEqual([true, true]);
  });

  test.concurrent('goes at once after allowRemoval, and so orders nothing', async () => {
    const { stack, usage, target, before, alone, withBothEnds } = await deleteUsage(true);
    await cluster.waitGone(usage);
    await cluster.api.deleteRetrying(target);
    await cluster.waitGone(target);
    expect(stack.account.list()).toEqual(['Bucket/user']);
    expect(alone).toEqual([]);
    expect(checked(before)).toContain('usage-released-early');
    expect(withBothEnds).toContain('usage-pruned');
  });
});

test.concurrent.each([
  ['is destroyed', false, []],
  ['stays in the cloud with orphan', true, ['Bucket/records']],
])('a protected resource that is pruned with its Usage %s', async (_, orphan, left) => {
  const stack = new UsageStack(cluster);
  const resource = stack.resource('records', { managementPolicy: ManagementPolicy.full({ orphan }) });
  const [target, usage] = [address(resource), address(resource.protect('records'))];
  const before = await stack.sync();
  expect(await cluster.api.tryDelete(target)).toMatch(IN_USE);
  expect(planned(before, besides(before, target))).toContain('usage-left-behind');
  expect(planned(before, besides(before, target, usage))).toContain('usage-pruned');
  expect(planned(before, besides(before, usage))).toEqual(['protection-removed']);

  await cluster.api.delete(usage);
  await cluster.api.deleteRetrying(target);
  await cluster.waitGone(target);
  expect(stack.account.list()).toEqual(left);
});

test.concurrent.each([
  ['refuses for good if it is applied again', true],
  ['lets go if it is removed too', false],
])('a Usage whose user is removed %s', async (_, staysDeclared) => {
  const stack = new UsageStack(cluster);
  const [user, target] = [stack.configMap('user'), stack.configMap('target')];
  const usage = address(new Usage(stack.chart, 'usage', { by: user, of: target }));
  const before = await stack.sync();
  const after = besides(before, address(user), ...(staysDeclared ? [] : [usage]));
  await cluster.api.delete(address(user));
  await waitUsageGone(cluster, usage);
  await cluster.apply(after);

  await (staysDeclared ? waitFor('a refusal', () => refusal(address(target))) : allowed(address(target)));
  expect(planned(before, after)).toEqual(staysDeclared ? ['usage-left-behind'] : []);
});

describe.each([NAMESPACED, CLUSTER, LEGACY])('the Secret of a config of scope %s', (scope) => {
  test.concurrent.each([true, false])('with automaticUsages %s', async (automaticUsages) => {
    const stack = new UsageStack(cluster, { scope, automaticUsages });
    const resource = stack.bucket('logs');
    await stack.sync();
    await cluster.waitUntil(stack.config, 'to count its user', ({ status }) => status?.users === 1);
    stack.account.stallDeletes();
    await Promise.all([cluster.api.delete(resource), cluster.api.delete(stack.config)]);

    const refused = await cluster.api.tryDelete(stack.secret);
    if (!automaticUsages) {
      expect(refused).toBeUndefined();
      await cluster.waitForError(resource, 'cannot get credentials');
      return;
    }
    expect(refused).toMatch(IN_USE);
    stack.account.resumeDeletes();
    await cluster.api.deleteRetrying(stack.secret);
    expect(await cluster.api.get(resource)).toBeUndefined();
    expect(stack.account.list()).toEqual([]);
  });
});

test.concurrent(
  "the manual's steps give a config another Secret, and changing a Secret in place needs none",
  async () => {
    const stack = new UsageStack(cluster, { automaticUsages: true });
    const resource = stack.bucket('logs');
    const [automatic] = (await stack.sync()).filter(isUsage);
    await cluster.api.patch(stack.secret, { stringData: { rotated: 'yes' } });

    stack.providerConfig.uses(stack.chart.node.findChild('login')).allowRemoval();
    expect((await stack.sync()).filter(isUsage).map(({ metadata }) => metadata.name)).toEqual([
      automatic.metadata.name,
    ]);

    stack.chart.node.tryRemoveChild(stack.name);
    const secret = new Secret(stack.chart, 'next', { metadata: { name: 'next' }, stringData: { account: stack.name } });
    new ProviderConfig(stack.chart, stack.name, {
      apiVersion: FAKE.configs,
      credentials: ProviderCredentials.fromSecret(secret, 'account'),
    });
    await stack.sync();
    await cluster.api.delete(automatic);
    await cluster.waitGone(automatic);

    await cluster.api.deleteRetrying(stack.secret);
    expect(await refusal(address(secret))).toMatch(IN_USE);
    await stack.waitForAnotherPass('logs');
    await cluster.waitReady(resource);
  },
);

describe('Usages that are written by hand', () => {
  async function setUp() {
    const stack = new UsageStack(cluster, { scope: LEGACY });
    const wide = stack.bucket('wide');
    const maps = ['a', 'b'].map((name) =>
      object('v1', 'ConfigMap', `${stack.name}/${name}`, { labels: { team: 'orders' } }),
    );
    const objects = await stack.sync((own) => [...own, ...maps]);
    return { objects, wide, a: maps[0], b: maps[1], inside: `${stack.name}/u`, outside: stack.name };
  }
  type Given = Awaited<ReturnType<typeof setUp>>;
  const reason = 'records';
  const selecting = (resourceSelector) => ({ apiVersion: 'v1', kind: 'ConfigMap', resourceSelector });
  const team = { matchLabels: { team: 'orders' } };

  /** Waits until Crossplane has done what it can with the Usage. */
  async function settle(usage: KubeObject) {
    const { metadata } = await cluster.api.apply(usage);
    await waitFor('Crossplane to try', async () => {
      const events = await cluster.api.list('v1', 'Event', metadata.namespace ?? 'default');
      const failed = events.some(
        ({ involvedObject, type }) => involvedObject.uid === metadata.uid && type === 'Warning',
      );
      return failed || conditionOf(await cluster.api.get(usage), 'Ready')?.status === 'True';
    });
  }

  test.concurrent.each<[string, string | undefined, (given: Given) => [usage: KubeObject, target: KubeObject]]>([
    ['the control, by name', undefined, ({ inside, b }) => [usageManifest(inside, { of: end(b), reason }), b]],
    [
      'the control, a ClusterUsage',
      undefined,
      ({ outside, wide }) => [usageManifest(outside, { of: end(wide), reason }), wide],
    ],
    [
      'a namespaced Usage of a cluster-scoped object',
      'usage-protects-nothing',
      ({ inside, wide, a }) => [usageManifest(inside, { of: end(wide), by: end(a) }), wide],
    ],
    [
      'a ClusterUsage of a namespaced object',
      'usage-protects-nothing',
      ({ outside, b }) => [usageManifest(outside, { of: end(b), reason }), b],
    ],
    [
      'a selector that matches two',
      'usage-protects-nothing',
      ({ inside, b }) => [usageManifest(inside, { of: selecting(team), reason }), b],
    ],
    [
      'matchControllerRef',
      'usage-protects-nothing',
      ({ inside, a }) => [usageManifest(inside, { of: selecting({ ...team, matchControllerRef: true }), reason }), a],
    ],
    [
      'a misspelt name',
      'usage-protects-nothing',
      ({ inside, b }) => [usageManifest(inside, { of: end(b, { name: 'bb' }), reason }), b],
    ],
    [
      'an end without its kind',
      'invalid-usage',
      ({ inside, b }) => [usageManifest(inside, { of: { ...end(b), kind: undefined }, reason }), b],
    ],
  ])('%s', async (_, rule, arrange) => {
    const given = await setUp();
    const [usage, target] = arrange(given);
    await settle(usage);
    expect(await refusal(target)).toEqual(rule ? undefined : expect.stringMatching(IN_USE));
    const objections = checked([...given.objects, usage]).filter((id) =>
      ['usage-protects-nothing', 'invalid-usage'].includes(id),
    );
    expect(objections).toEqual(rule ? [rule] : []);
  });

  test.concurrent.each<[string, (given: Given) => KubeObject]>([
    ['neither by nor reason', ({ inside, b }) => usageManifest(inside, { of: end(b) })],
    [
      'an end with neither a name nor a selector',
      ({ inside, b }) => usageManifest(inside, { of: { ...end(b), resourceRef: undefined }, reason }),
    ],
    [
      'its own namespace in of',
      ({ inside, b }) => usageManifest(inside, { of: end(b, { namespace: b.metadata.namespace }), reason }),
    ],
    [
      'a namespace in by',
      ({ inside, a, b }) => usageManifest(inside, { of: end(b), by: end(a, { namespace: a.metadata.namespace }) }),
    ],
    [
      'a namespace in a ClusterUsage',
      ({ outside, b }) => usageManifest(outside, { of: end(b, { namespace: b.metadata.namespace }), reason }),
    ],
  ])('the API server refuses %s', async (_, arrange) => {
    const given = await setUp();
    await expect(cluster.api.apply(arrange(given))).rejects.toThrow(/is invalid|field not declared in schema/);
    expect(checked([...given.objects, arrange(given)])).toContain('invalid-usage');
  });

  test.concurrent.each([
    ['two objects that use each other can never be deleted', true],
    ['the control: one way only', false],
  ])('%s', async (_, isCycle) => {
    const { objects, a, b } = await setUp();
    const usages = [uses(a, b), ...(isCycle ? [uses(b, a)] : [])];
    await install(cluster, usages);
    await Promise.all(usages.map((usage) => cluster.api.delete(usage)));
    expect(await keepsWaiting(cluster, usages[0])).toBe(true);
    expect([Boolean(await refusal(a)), Boolean(await refusal(b))]).toEqual([isCycle, true]);
    expect(checked([...objects, ...usages]).includes('deletion-cycle')).toBe(isCycle);
  });
});
