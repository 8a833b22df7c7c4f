import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { App, Chart } from 'cdk8s';
import { ConfigMap, Namespace, Secret } from 'cdk8s-plus-28';
import { Usage } from '../../../src';
import { Cluster, conditionOf, controlPlaneProgram, isUsage, KubeObject, useCluster, waitFor } from '../harness';
import { guardrails, synthesize } from '../stack';
import { besides, checked, DRY_RUN, IN_USE, install, isAlive, planned, UsageStack, waitUsageGone } from './usage-stack';

let count = 0;

/** A Namespace of ConfigMaps (lower case) and Secrets (upper case). `z>a` is `z.uses(a)`, and `a!` protects `a`. */
function namespaceWith(links: string, name = `usages-${++count}`, names: Record<string, string> = {}) {
  const app = new App();
  const chart = new Chart(app, 'chart', { namespace: name });
  const namespace = new Namespace(chart, 'namespace', { metadata: { name } });
  const named = (id: string) =>
    chart.node.tryFindChild(id) ??
    new (id === id.toLowerCase() ? ConfigMap : Secret)(chart, id, {
      metadata: { name: names[id] ?? id.toLowerCase() },
    });
  for (const link of links.split(' ')) {
    const [by, of] = link.split(/[>!]/);
    new Usage(
      chart,
      link,
      of ? { by: named(by), of: named(of) } : { of: by === 'namespace' ? namespace : named(by), reason: 'records' },
    );
  }
  const objects = synthesize(app);
  const find = (wanted: string) => objects.find(({ metadata }) => metadata.name === wanted)!;
  return { objects, namespace: find(name), find, usages: objects.filter(isUsage) };
}

/** Whether a deleted Namespace is still there, and still fails on a Usage, after many more passes of both controllers. */
async function hangs(cluster: Cluster, namespace: KubeObject, usages: KubeObject[]): Promise<boolean> {
  const failsOnUsage = (live?: KubeObject) =>
    /in-use/.test(conditionOf(live, 'NamespaceDeletionContentFailure')?.message ?? '');
  await waitFor('the Namespace to go or to fail', async () => {
    const live = await cluster.api.get(namespace);
    return !live || failsOnUsage(live);
  });
  for (let pass = 0; pass < 12 && (await cluster.api.get(namespace)); pass++) {
    await cluster.nudge([namespace, ...usages]);
    await sleep(3000);
  }
  return failsOnUsage(await cluster.api.get(namespace));
}

async function waitNamespaceGone(cluster: Cluster, namespace: KubeObject, usages: KubeObject[]) {
  await waitFor('the Namespace to go', async () => {
    await cluster.nudge([namespace, ...usages]);
    return !(await cluster.api.get(namespace));
  });
}

describe('without Guardrails', () => {
  const cluster = useCluster({ crossplane: true, runtime: false });

  test.concurrent('deleting the Namespace deletes a protected object, and check warns', async () => {
    const { objects, namespace, find, usages } = namespaceWith('a!');
    await install(cluster, objects);
    expect(await cluster.api.tryDelete(find('a'), DRY_RUN)).toMatch(IN_USE);
    await cluster.api.delete(namespace);
    await waitNamespaceGone(cluster, namespace, usages);
    expect(await cluster.api.get(find('a'))).toBeUndefined();
    expect(checked(objects)).toEqual(['protection-lost-with-namespace']);
  });

  test.concurrent('a ClusterUsage of the Namespace refuses that', async () => {
    const { objects, namespace } = namespaceWith('a! namespace!');
    await install(cluster, objects);
    expect(await cluster.api.tryDelete(namespace)).toMatch(IN_USE);
    expect(checked(objects)).not.toContain('protection-lost-with-namespace');
  });

  test.concurrent.each([
    ['z>a', true],
    ['z>B Y>a', true],
    ['z>B B>a', true],
    ['a>z', false],
    ['z>A', false],
    ['a>m m>z', false],
  ])('check knows whether a deleted Namespace with %s hangs', async (links, expected) => {
    const { objects, namespace, usages } = namespaceWith(links);
    await install(cluster, objects);
    await cluster.api.delete(namespace);
    if (expected) {
      expect(await hangs(cluster, namespace, usages)).toBe(true);
    } else {
      await waitNamespaceGone(cluster, namespace, usages);
    }
    expect(checked(objects)).toEqual(expected ? ['usage-hangs-namespace'] : []);
  });

  test.concurrent("the manual's commands end such a hang", async () => {
    const { objects, namespace, usages } = namespaceWith('z>a', 'orders', { z: 'settings', a: 'flags' });
    await install(cluster, objects);
    await cluster.api.delete(namespace);
    expect(await hangs(cluster, namespace, usages)).toBe(true);

    const manual = readFileSync(join(__dirname, '../../../docs/stuck-deletions.md'), 'utf8');
    const [, script] = /## Delete the user of a Usage\n[^]*?```sh\n([^]*?)```/.exec(manual)!;
    const PATH = dirname(controlPlaneProgram('kubectl')) + delimiter + process.env.PATH;
    const env = { PATH, HOME: cluster.folder, KUBECONFIG: cluster.kubeconfig };
    expect((await promisify(execFile)('sh', ['-ec', script], { env })).stdout).toMatch(
      /ConfigMap\/settings uses ConfigMap\/flags/,
    );
    await waitNamespaceGone(cluster, namespace, usages);
  });
});

describe('with Guardrails', () => {
  const cluster = useCluster({ crossplane: true });
  const GUARDRAILS = guardrails();
  beforeAll(() => cluster.apply(GUARDRAILS));
  const guardOf = (namespace: KubeObject) => waitFor('the guard', () => cluster.api.tryDelete(namespace, DRY_RUN));

  test.concurrent('the Namespace of a protected object cannot be deleted until the Usage is', async () => {
    const { objects, namespace, find, usages } = namespaceWith('a!');
    await install(cluster, objects);
    await guardOf(namespace);
    expect(await cluster.api.tryDelete(namespace)).toMatch(
      /holds Usage protect-config-map-a-\w+, which protects an object/,
    );
    expect(await isAlive(cluster, find('a'))).toBe(true);
    const before = [...GUARDRAILS, ...objects];
    expect(checked(before)).toEqual([]);
    expect(planned(before, besides(before, namespace))).toEqual(['namespace-removed']);

    await cluster.api.delete(usages[0]);
    await cluster.api.deleteRetrying(namespace);
    await cluster.waitGone(namespace);
  });

  test.concurrent(
    'a Namespace that would hang cannot be deleted until the user is gone, and then finishes',
    async () => {
      const { objects, namespace, find, usages } = namespaceWith('z>a');
      await install(cluster, objects);
      await guardOf(namespace);
      expect(await cluster.api.tryDelete(namespace)).toMatch(
        /holds Usage config-map-z-uses-\S+, which waits for its user/,
      );
      expect(checked([...GUARDRAILS, ...objects])).toEqual([]);

      await cluster.api.delete(find('z'));
      await waitUsageGone(cluster, usages[0]);
      await cluster.api.deleteRetrying(namespace);
      await cluster.waitGone(namespace);
    },
  );

  test.concurrent(
    'a Namespace with only a config, its Secret and their Usage is let through, and finishes',
    async () => {
      const stack = new UsageStack(cluster, { automaticUsages: true });
      const usages = (await stack.sync()).filter(isUsage);
      expect(usages).toHaveLength(1);
      expect(await cluster.api.tryDelete(stack.namespace)).toBeUndefined();
      await waitNamespaceGone(cluster, stack.namespace, usages);
    },
  );
});
