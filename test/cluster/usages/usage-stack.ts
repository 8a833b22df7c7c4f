import { setTimeout as sleep } from 'node:timers/promises';
import { Chart } from 'cdk8s';
import { ConfigMap, Namespace } from 'cdk8s-plus-28';
import { ManagedResource, ManagedResourceProps } from '../../../src';
import { runChecks } from '../../../src/check/run-checks';
import { plan } from '../../../src/plan/plan';
import { modelOf } from '../../fixtures';
import { Cluster, describeObject, isUsage, KubeObject, waitFor } from '../harness';
import { address, Stack, synthesize } from '../stack';

export const IN_USE = /nousages\.protection\.crossplane\.io.*is in-use/;
export const DRY_RUN = { dryRun: ['All'] as ['All'] };

/** A Stack for a cluster in which Crossplane runs. */
export class UsageStack extends Stack {
  resource(name: string, props?: Partial<ManagedResourceProps>): ManagedResource {
    this.bucket(name, props);
    return this.chart.node.findChild(name) as ManagedResource;
  }

  configMap(name: string, chart = this.chart): ConfigMap {
    return new ConfigMap(chart, name, { metadata: { name } });
  }

  /** A second namespace in the same app. */
  neighbour(): Chart {
    const name = `${this.name}-neighbour`;
    const chart = new Chart(this.app, 'neighbour', { namespace: name });
    new Namespace(chart, 'namespace', { metadata: { name } });
    return chart;
  }

  /** Applies the app, or what `edit` makes of its manifests, and waits until its resources and Usages are ready. */
  async sync(edit = (objects: KubeObject[]) => objects): Promise<KubeObject[]> {
    const objects = edit(synthesize(this.app));
    await install(this.cluster, objects);
    return objects;
  }

  async exists(construct: Parameters<typeof address>[0]): Promise<boolean> {
    return isAlive(this.cluster, address(construct));
  }
}

/** Usages come last: Crossplane backs off for long when an end is missing. */
export async function install(cluster: Cluster, objects: KubeObject[]): Promise<void> {
  await cluster.apply(objects.filter((object) => !isUsage(object)));
  await cluster.waitReady(...objects.filter(({ spec }) => spec?.forProvider));
  await cluster.apply(objects.filter(isUsage));
  await cluster.waitForUsages(objects);
}

export async function isAlive(cluster: Cluster, object: KubeObject): Promise<boolean> {
  const live = await cluster.api.get(object);
  return live !== undefined && !live.metadata.deletionTimestamp;
}

export async function waitUsageGone(cluster: Cluster, usage: KubeObject): Promise<void> {
  await waitFor(`${describeObject(usage)} to go`, async () => {
    await cluster.nudge([usage]);
    return !(await cluster.api.get(usage));
  });
}

/** Crossplane repeats a delete two seconds after a Usage has gone. That nothing happens can only be seen by waiting. */
export const outlastReplay = () => sleep(8000);

/** Gives Crossplane several passes over a deleted Usage, and tells whether it is still there. */
export async function keepsWaiting(cluster: Cluster, usage: KubeObject): Promise<boolean> {
  for (let pass = 0; pass < 12; pass++) {
    await cluster.nudge([usage]);
    await sleep(1000);
  }
  return Boolean((await cluster.api.get(usage))?.metadata.deletionTimestamp);
}

/** The manifests as the first release wrote them, when every ordering Usage replayed. */
export const withReplay = (objects: KubeObject[]) =>
  objects.map((object) =>
    isUsage(object) && object.spec.by ? { ...object, spec: { ...object.spec, replayDeletion: true } } : object,
  );

export const besides = (objects: KubeObject[], ...others: KubeObject[]) =>
  objects.filter((object) => others.every((other) => describeObject(other) !== describeObject(object)));

const rulesOf = (findings: readonly { rule: string; severity: string }[]) =>
  findings.filter(({ severity }) => severity !== 'note').map(({ rule }) => rule);

/** The rules of `check` that object to these manifests. */
export const checked = (objects: KubeObject[]) => rulesOf(runChecks(modelOf(objects)).findings);

/** The rules of `plan` that object to this change. */
export const planned = (before: KubeObject[], after: KubeObject[]) =>
  rulesOf(plan(modelOf(before), modelOf(after), { checkRules: [] }).findings);
