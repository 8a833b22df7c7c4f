// The README's first sample and the AWS example, with the real CRDs. The test provider stands in for the AWS and Helm
// providers, so their cloud is a folder.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { objectsIn } from './engine';
import { ArgoCd } from './engines';
import { defineApp } from '../../../examples/aws/app';
import { Cluster, describeObject, isUsage, KubeObject, realConfigCrds, realCrdsFor, waitFor } from '../harness';
import { synthesize } from '../stack';
import { besides, DRY_RUN, IN_USE } from '../usages/usage-stack';

const ROOT = join(__dirname, '../../..');
const CONFIG_GROUPS = ['aws.m.upbound.io', 'helm.m.crossplane.io'];
const isResource = ({ spec }: KubeObject) => spec?.forProvider !== undefined;

function readmeSample(): KubeObject[] {
  const [, source] = /```ts\n([^]*?)```/.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'))!;
  // Inside the package, where it can import itself by name.
  mkdirSync(join(ROOT, 'dist'), { recursive: true });
  const folder = mkdtempSync(join(ROOT, 'dist', 'readme-'));
  try {
    writeFileSync(join(folder, 'main.ts'), source);
    execFileSync(join(ROOT, 'node_modules/.bin/tsx'), ['main.ts'], { cwd: folder });
    return objectsIn(join(folder, 'dist'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs a scenario in a cluster of its own, since Guardrails are cluster-wide. */
async function withCluster(objects: KubeObject[], scenario: (cluster: Cluster, argoCd: ArgoCd) => Promise<void>) {
  const resources = objects.filter(isResource);
  const configsOf = (apiVersion: string) => CONFIG_GROUPS.find((group) => apiVersion.includes(group));
  const standIns = resources.map(
    ({ apiVersion, kind }) => `--stand-in=${apiVersion}/${kind}=${configsOf(apiVersion)}/v1beta1`,
  );
  const cluster = new Cluster({
    crossplane: true,
    crds: () => [
      ...realConfigCrds().filter(({ spec }) => CONFIG_GROUPS.includes(spec.group)),
      ...realCrdsFor(resources),
    ],
    providerFlags: [...new Set(standIns)],
  });
  try {
    await cluster.start();
    await pretendToInstall(
      cluster,
      objects.filter(({ kind }) => kind === 'Provider'),
    );
    await cluster.whileNudging(objects.filter(isUsage), () =>
      scenario(cluster, new ArgoCd('argoCd', cluster, 'orders', true)),
    );
  } finally {
    await cluster.stop();
  }
}

/** No package can be pulled here, so each Provider is paused and given the status of an installed one. */
async function pretendToInstall(cluster: Cluster, providers: KubeObject[]) {
  for (const provider of providers) {
    const { apiVersion, kind, metadata, spec } = provider;
    const paused = {
      apiVersion,
      kind,
      metadata: { name: metadata.name, annotations: { 'crossplane.io/paused': 'true' } },
      spec,
    };
    await cluster.api.apply(paused);
    await cluster.waitUntil(provider, 'to pause', ({ status }) => status?.conditions);
    const conditions = ['Installed', 'Healthy'].map((type) => ({
      type,
      status: 'True',
      reason: type,
      lastTransitionTime: '2020-01-01T00:00:00Z',
    }));
    await cluster.api.patch(provider, { status: { conditions } }, 'status');
  }
}

async function sync(argoCd: ArgoCd, objects: KubeObject[]) {
  const folder = argoCd.newFolder();
  writeFileSync(join(folder, 'all.yaml'), objects.map((object) => JSON.stringify(object)).join('\n---\n'));
  await argoCd.deploy(folder);
}

/** What is left of these objects, with a mark on what is being deleted. */
async function leftOf(cluster: Cluster, objects: KubeObject[]): Promise<string[]> {
  const live = await Promise.all(objects.map((object) => cluster.api.get(object)));
  return live
    .flatMap((object) =>
      object ? describeObject(object) + (object.metadata.deletionTimestamp ? ' (terminating)' : '') : [],
    )
    .sort();
}

test.concurrent("the README's sample installs, and leaves only its orphan in the cloud", async () => {
  const objects = readmeSample();
  await withCluster(objects, async (cluster, argoCd) => {
    await sync(argoCd, objects);
    await cluster.waitReady(...objects.filter(isResource));
    await argoCd.uninstall();
    expect(await leftOf(cluster, objects)).toEqual([]);
    expect(cluster.account('IRSA').list()).toEqual(['Bucket/receipts@eu-west-1']);
  });
});

test.concurrent('the AWS example installs, keeps its protected database, and goes once that is released', async () => {
  const objects = synthesize(defineApp());
  const named = (kind: string) => objects.find((object) => object.kind === kind)!;
  const kindsIn = (ids: string[]) => [...new Set(ids.map((id) => id.split('/')[0]))];
  await withCluster(objects, async (cluster, argoCd) => {
    const account = cluster.account('IRSA');
    await sync(argoCd, objects);
    await cluster.waitReady(...objects.filter(isResource));
    await cluster.waitForUsages(objects);
    expect(account.list()).toHaveLength(objects.filter(isResource).length);
    // The first two are automatic Usages. Nothing uses the last, which is the control.
    for (const kind of ['Cluster', 'ClusterAuth', 'NodeGroup', 'Instance']) {
      expect(await cluster.api.tryDelete(named(kind), DRY_RUN)).toMatch(IN_USE);
    }
    expect(await cluster.api.tryDelete(named('Route'), DRY_RUN)).toBeUndefined();

    account.slowDeletes(1000);
    await argoCd.uninstall();
    const protection = objects.find((object) => isUsage(object) && !object.spec.by)!;
    await cluster.waitGone(...besides(objects.filter(isUsage), protection));
    expect((await leftOf(cluster, objects)).filter((entry) => entry.includes('terminating'))).toEqual([]);
    expect(kindsIn(account.list())).toEqual([
      'Bucket',
      'BucketPublicAccessBlock',
      'Instance',
      'SecurityGroup',
      'Subnet',
      'SubnetGroup',
      'VPC',
    ]);
    expect(await cluster.api.tryDelete(named('Instance'), DRY_RUN)).toMatch(IN_USE);

    const app = defineApp();
    app.node.findAll().forEach(({ node }) => node.tryRemoveChild('Protection'));
    // The orphaned bucket was made by an object that is gone, so mustCreate would now refuse it.
    const released = synthesize(app).filter(({ kind }) => !kind.startsWith('Bucket'));
    await pretendToInstall(
      cluster,
      await missing(
        cluster,
        released.filter(({ kind }) => kind === 'Provider'),
      ),
    );
    await sync(argoCd, released);
    await argoCd.uninstall();
    await waitFor('everything to go', async () => (await leftOf(cluster, objects)).length === 0);
    expect(kindsIn(account.list())).toEqual(['Bucket', 'BucketPublicAccessBlock']);
  });
});

async function missing(cluster: Cluster, objects: KubeObject[]): Promise<KubeObject[]> {
  const live = await Promise.all(objects.map((object) => cluster.api.get(object)));
  return objects.filter((_, position) => !live[position]);
}
