import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { controlPlaneProgram, useCluster } from './harness';
import { CLUSTER, Stack, synthesize } from './stack';
import { ManagementPolicy } from '../../src';

const PAGE = readFileSync(join(__dirname, '../../docs/stuck-deletions.md'), 'utf8');
const cluster = useCluster();
const KEPT = ['Bucket/receipts'];

/** Runs the commands of one section of the page, on this stack's namespace and config. */
async function follow(heading: string, stack: Stack): Promise<string> {
  const section = PAGE.split('\n## ').find((text) => text.startsWith(heading))!;
  const script = [...section.matchAll(/```sh\n([^]*?)```/g)]
    .map(([, commands]) => commands)
    .join('')
    .replace(/orders|prod/g, stack.name)
    // The test provider's two generations both have a Bucket.
    .replace(/ bucket /g, ' bucket.store.fake.m.crossplane.io ');
  const env = {
    PATH: dirname(controlPlaneProgram('kubectl')) + delimiter + process.env.PATH,
    KUBECONFIG: cluster.kubeconfig,
    HOME: cluster.folder,
  };
  return (await promisify(execFile)('sh', ['-ec', script], { cwd: cluster.folder, env })).stdout;
}

async function installed(options?) {
  const stack = new Stack(cluster, options);
  const bucket = stack.bucket('receipts');
  await stack.install(bucket);
  return { stack, bucket };
}

test.concurrent('a resource whose Secret went first finishes when the Secret is back', async () => {
  const { stack, bucket } = await installed();
  await cluster.api.delete(stack.secret);
  await cluster.waitForError(bucket, 'not found');
  await cluster.api.delete(bucket);
  expect(await cluster.waitGoneOrStuck(bucket)).toContain('not found');
  expect(await follow('Find the cause', stack)).toMatch(
    new RegExp(`Bucket +receipts .*"login" not found[^]*${stack.name} .*receipts`),
  );

  writeFileSync(
    join(cluster.folder, 'restore.yaml'),
    JSON.stringify(synthesize(stack.app).find(({ kind }) => kind === 'Secret')),
  );
  await follow('Restore the Secret', stack);
  await cluster.waitGone(bucket);
  expect(stack.account.list()).toEqual([]);
});

test.concurrent.each([
  ['Resume a paused', { metadata: { annotations: { 'crossplane.io/paused': 'true' } } }, []],
  ['Correct the policies', { spec: { managementPolicies: ['Create', 'Delete'] } }, KEPT],
])('%s: the deletion finishes', async (heading, patch, left) => {
  const { stack, bucket } = await installed();
  await cluster.api.patch(bucket, patch);
  await cluster.waitUntil(bucket, 'to stop syncing', ({ status }) =>
    status.conditions.some(({ type, status: value }) => type === 'Synced' && value === 'False'),
  );
  await cluster.api.delete(bucket);
  expect(await cluster.waitGoneOrStuck(bucket)).toBeDefined();

  await follow(heading, stack);
  await cluster.waitGone(bucket);
  expect(stack.account.list()).toEqual(left);
});

test.concurrent(
  'letting a resource go frees its Namespace and leaves the cloud resource, which can be adopted',
  async () => {
    const { stack, bucket } = await installed({ scope: CLUSTER, secret: false });
    stack.account.stallDeletes();
    await cluster.api.delete(stack.namespace);
    await cluster.waitForError(bucket, 'unable to create new content');

    expect(await follow('Let the resource go', stack)).toMatch(/^receipts/);
    await cluster.waitGone(bucket, stack.namespace);
    expect(stack.account.list()).toEqual(KEPT);

    const heir = new Stack(cluster, { secret: false });
    const observer = heir.bucket('receipts', {
      providerConfig: stack.providerConfig,
      managementPolicy: ManagementPolicy.observeOnly(),
    });
    await heir.apply();
    await cluster.waitReady(observer);
  },
);
