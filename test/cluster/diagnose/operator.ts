import { execFile } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { runCli } from '../../cli/run-cli';
import { Cluster, ClusterOptions, controlPlaneProgram, KubeObject, useCluster, waitFor } from '../harness';
import { Stack, synthesize } from '../stack';

/** A cluster that is also the only one that `snapshot` and kubectl can reach from this test file. */
export function useOnlyCluster(options: ClusterOptions): Cluster {
  const cluster = useCluster(options);
  beforeAll(() => {
    process.env.PATH = dirname(controlPlaneProgram('kubectl')) + delimiter + process.env.PATH;
    process.env.KUBECONFIG = cluster.kubeconfig;
    process.env.HOME = cluster.folder;
  });
  return cluster;
}

export async function snapshot(): Promise<string> {
  const { status, stdout, stderr } = await runCli(['snapshot']);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/Read \d+ objects/)]);
  return stdout;
}

/** What `diagnose` prints about one scenario, among the others that share its cluster. */
export class Advice {
  static async about(name: string, ...flags: string[]): Promise<Advice> {
    const { stdout } = await runCli(['diagnose', '-', ...flags], { stdin: await snapshot() });
    const isAbout = (block: string) => /^\w+\[/.test(block) && new RegExp(`\\b${name}\\b`).test(block);
    return new Advice(stdout.split('\n\n').filter(isAbout).join('\n\n'));
  }

  private constructor(readonly text: string) {}

  /** Such as `error[paused]`. */
  get causes(): string[] {
    return this.text.match(/^\w+\[[\w-]+\]/gm) ?? [];
  }

  /** The advice for somebody who has decided to run the commands that are printed as comments. */
  get decided(): Advice {
    return new Advice(this.text.replace(/^ {7}(?!#).*\n?/gm, '').replace(/^( {7})# /gm, '$1'));
  }

  /** Saves the files that the advice asks for, and runs its commands as they are printed. */
  async follow(cluster: Cluster, files: Record<string, string> = {}): Promise<void> {
    const cwd = mkdtempSync(join(cluster.folder, 'operator-'));
    for (const [file, content] of Object.entries(files)) {
      expect(this.text).toContain(` ${file}`);
      writeFileSync(join(cwd, file), content);
    }
    const steps = this.text.match(/(^ {7}.*\n?)+/gm) ?? [];
    expect(steps).not.toEqual([]);
    for (const step of steps) {
      await promisify(execFile)('sh', ['-c', step], { cwd, env: process.env, timeout: 300_000 });
    }
  }
}

/** A stack with ready Buckets. Their external names start with the stack's, since equal ones would draw a caution. */
export async function installed(cluster: Cluster, options = {}, names = ['receipts']) {
  const stack = new Stack(cluster, options);
  const buckets = names.map((name) => stack.bucket(name, { externalName: `${stack.name}-${name}` }));
  await stack.install(...buckets);
  expect(stack.account.list()).toHaveLength(names.length);
  return { stack, buckets, bucket: buckets[0] };
}

/** The user's own manifests of these kinds. */
export function manifestsOf(stack: Stack, ...kinds: string[]): string {
  const wanted = synthesize(stack.app).filter(({ kind }) => kinds.includes(kind));
  return wanted.map((manifest) => JSON.stringify(manifest)).join('\n');
}

/** Deletes the Namespace while the cloud is slow, and waits until the provider fails on each resource for good. */
export async function deleteNamespace(cluster: Cluster, stack: Stack, buckets: KubeObject[], error: string) {
  stack.account.stallDeletes();
  await cluster.api.delete(stack.namespace);
  await cluster.waitUntil(stack.namespace, 'to be swept', ({ status }) =>
    status.conditions?.some(({ type }) => type === 'NamespaceContentRemaining'),
  );
  await Promise.all(buckets.map((bucket) => cluster.waitForError(bucket, error)));
  stack.account.resumeDeletes();
}

/** The objects go, the cloud account is empty, and no Namespace of a rescue is left. */
export async function expectCleanEnd(cluster: Cluster, stack: Stack, ...objects: KubeObject[]): Promise<void> {
  const rescues = (await cluster.api.list('v1', 'Namespace')).filter(({ metadata }) =>
    metadata.name.startsWith(`${stack.name}-rescue-`),
  );
  await waitAllGone(cluster, ...objects, ...rescues);
  expect(stack.account.list()).toEqual([]);
}

/** Nudges only Namespaces, which Kubernetes looks at ever more rarely while they hang. */
export async function waitAllGone(cluster: Cluster, ...objects: KubeObject[]): Promise<void> {
  await cluster.whileNudging(
    objects.filter(({ kind }) => kind === 'Namespace'),
    () => cluster.waitGone(...objects),
  );
}

export const waitUntilSynced = (cluster: Cluster, object: KubeObject, status: string) =>
  waitFor(`Synced=${status}`, async () => {
    const live = await cluster.api.get(object);
    const synced = live?.status.conditions.find(({ type }) => type === 'Synced');
    return synced?.status === status && synced.observedGeneration === live?.metadata.generation;
  });
