import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Advice, expectCleanEnd, installed, useOnlyCluster } from './operator';
import { runCli } from '../../cli/run-cli';
import { Crossplane, FAKE_CRDS, waitFor } from '../harness';

const RBAC = 'rbac.authorization.k8s.io';
const metadata = { name: 'reader' };
const cluster = useOnlyCluster({
  crds: () => Crossplane.coreCrds().filter(({ spec }) => spec.names.kind === 'Provider'),
  crossplaneRoles: () => [
    {
      apiVersion: `${RBAC}/v1`,
      kind: 'ClusterRole',
      metadata,
      rules: [{ apiGroups: ['store.fake.m.crossplane.io', 'fake.m.crossplane.io'], resources: ['*'], verbs: ['list'] }],
    },
    {
      apiVersion: `${RBAC}/v1`,
      kind: 'ClusterRoleBinding',
      metadata,
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: metadata.name },
      subjects: [{ kind: 'ServiceAccount', namespace: 'default', name: 'crossplane' }],
    },
  ],
});

const provider = {
  apiVersion: 'pkg.crossplane.io/v1',
  kind: 'Provider',
  metadata: { name: 'fake' },
  spec: { package: 'example.invalid/provider-fake:v1' },
};
const FILES = { 'provider.yaml': JSON.stringify(provider) };

/** Does the job of Crossplane's package manager, which would need a registry. */
async function installWhenAsked(crds = FAKE_CRDS) {
  await waitFor('the Provider', () => cluster.api.get(provider));
  await cluster.installCrds(crds);
  await cluster.startProvider();
}

test('a user who may list little gets a snapshot that says so, and no claim that a Secret is missing', async () => {
  const { stack, bucket } = await installed(cluster);
  stack.account.stallDeletes();
  await cluster.api.delete(bucket);
  process.env.KUBECONFIG = join(cluster.folder, 'crossplane-kubeconfig');
  const taken = await runCli(['snapshot', '--context', 'test']).finally(
    () => (process.env.KUBECONFIG = cluster.kubeconfig),
  );
  expect([taken.status, taken.stderr]).toEqual([0, expect.stringMatching(/could not list Secret, .*: forbidden/)]);
  const { status, stdout } = await runCli(['diagnose', '-'], { stdin: taken.stdout });
  expect([status, stdout.match(/^\w+\[.*?\]|^not seen/gm)]).toEqual([0, ['not seen', 'note[deletion-unfinished]']]);
  stack.account.resumeDeletes();
  await cluster.waitGone(bucket);
});

test('an unknown context is an error', async () => {
  expect(await runCli(['snapshot', '--context', 'other'])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('cannot read the cluster of context other'),
  });
});

test('the printed commands bring back a provider that is gone, and the deletion finishes', async () => {
  const { stack, bucket } = await installed(cluster);
  await cluster.stopProvider();
  await cluster.api.delete(bucket);
  const advice = await Advice.about(stack.name);
  expect(advice.causes).toEqual(['error[provider-missing]']);
  await Promise.all([advice.follow(cluster, FILES), installWhenAsked([])]);
  await expectCleanEnd(cluster, stack, bucket);
});

test('after a Provider went with its CRDs, they delete only what was asked for and adopt the rest again', async () => {
  const { stack, buckets } = await installed(cluster, {}, ['wanted', 'unwanted']);
  const [wanted, unwanted] = buckets;
  await cluster.stopProvider();
  await cluster.api.delete(unwanted);
  // Deletion times are in whole seconds.
  await sleep(1100);
  for (const object of [provider, ...FAKE_CRDS]) {
    await cluster.api.delete(object);
  }
  for (const object of [wanted, stack.config]) {
    await cluster.waitUntil(object, 'to be marked for deletion', (live) => live.metadata.deletionTimestamp);
  }
  await cluster.waitGone(...FAKE_CRDS.filter(({ spec }) => spec.names.kind === 'ProviderConfigUsage'));

  const advice = await Advice.about(stack.name);
  expect(advice.causes).toEqual(['error[provider-removed]']);
  await Promise.all([advice.follow(cluster, FILES), installWhenAsked()]);
  await cluster.waitGone(unwanted);
  await cluster.waitReady(wanted);
  expect(stack.account.list()).toEqual([`Bucket/${stack.name}-wanted`]);
  expect(stack.account.writes().filter((call) => call.endsWith('-wanted'))).toEqual([
    `create Bucket/${stack.name}-wanted`,
  ]);
  expect((await runCli(['diagnose', '-'], { stdin: (await runCli(['snapshot'])).stdout })).stdout).toContain(
    'nothing is terminating',
  );
});
