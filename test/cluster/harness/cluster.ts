import * as fs from 'fs';
import * as os from 'os';
import * as path from 'path';
import { waitForAdmission } from './admission';
import { Api, describeObject, KubeObject, unlessMissing } from './api';
import { Account } from './cloud';
import { ControlPlane } from './control-plane';
import { Crossplane } from './crossplane';
import { Daemon } from './daemon';
import { FAKE_CRDS } from './fake-crds';
import { providerProgram, Runtime } from './tools';
import { waitFor } from './wait';

export interface ClusterOptions {
  /** The default is v2.4.3, which has the namespace deadlock; from v2.5.0 usages carry a finalizer. False runs no provider. */
  runtime?: Runtime | false;
  /** Flags for the provider, such as `--enable-management-policies=false`. */
  providerFlags?: string[];
  /** CRDs to install beside the test provider's. */
  crds?: (cluster: Cluster) => KubeObject[];
  /** False runs no garbage collector or namespace controller. They watch every kind, which is slow with many CRDs. */
  controllers?: false;
  /** Runs Crossplane's core, and so its Usage controller and webhook. */
  crossplane?: boolean;
  /** Roles and bindings for Crossplane's service account. By default it runs as an administrator. */
  crossplaneRoles?: () => KubeObject[];
}

export interface Condition {
  type: string;
  status: string;
  reason: string;
  message?: string;
}

export const isUsage = ({ kind }: KubeObject) => kind === 'Usage' || kind === 'ClusterUsage';

export function conditionOf(object: KubeObject | undefined, type: string): Condition | undefined {
  return object?.status?.conditions?.find((condition: Condition) => condition.type === type);
}

/** A control plane of its own, with the test provider running. Scenarios share one by using their own names and account. */
export class Cluster {
  /** Holds the logs and the cloud, and is free for scratch files. Set CLUSTER_TEST_KEEP to keep it. */
  folder!: string;
  /** Set if the options ask for it. */
  crossplane!: Crossplane;
  private plane!: ControlPlane;
  private provider?: Daemon;
  private readonly nudged = new Map<string, number>();

  constructor(private readonly options: ClusterOptions = {}) {}

  get api(): Api {
    return this.plane.api;
  }

  get kubeconfig(): string {
    return this.plane.kubeconfig;
  }

  async start(): Promise<void> {
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cdk8s-crossplane-cluster-'));
    const { controllers, crds, crossplane, crossplaneRoles, runtime } = this.options;
    this.plane = new ControlPlane(this.folder, crossplaneRoles !== undefined);
    await this.plane.startApiServer();
    await this.apply(crossplaneRoles?.() ?? []);
    if (crossplane) {
      this.crossplane = new Crossplane(this.api, this.plane.crossplaneKubeconfig, this.folder);
    }
    await this.installCrds([...FAKE_CRDS, ...(crossplane ? Crossplane.coreCrds() : []), ...(crds?.(this) ?? [])]);
    await Promise.all([
      controllers === false || this.plane.startControllers().then(() => this.crossplane?.startCore()),
      runtime === false || this.startProvider(),
    ]);
  }

  async stop(): Promise<void> {
    await Promise.all([this.stopProvider(), this.crossplane?.stop(), this.plane?.stop()]);
    if (this.folder && !process.env.CLUSTER_TEST_KEEP) {
      fs.rmSync(this.folder, { recursive: true, force: true });
    }
  }

  async startProvider(): Promise<void> {
    const args = [
      `--kubeconfig=${this.kubeconfig}`,
      `--cloud=${this.folder}/cloud`,
      ...(this.options.providerFlags ?? []),
    ];
    const provider = (this.provider = new Daemon(
      providerProgram(this.options.runtime || 'v2.4.3'),
      args,
      `${this.folder}/provider.log`,
    ));
    await provider.waitUntil(() => provider.log.includes('provider started'));
  }

  /** Kills the provider. As in a real one, a create that is under way is left without a result. */
  async stopProvider(): Promise<void> {
    await this.provider?.stop();
  }

  account(name: string): Account {
    return new Account(path.join(this.folder, 'cloud', name));
  }

  async installCrds(crds: KubeObject[]): Promise<void> {
    await Promise.all(
      crds.map((crd) => this.api.request('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', crd)),
    );
    await Promise.all(
      crds.map(({ metadata, spec }) =>
        waitFor(`${metadata.name} to be served`, async () => {
          const { name } = spec.versions.find((version: any) => version.storage);
          await this.api.resourceOf(`${spec.group}/${name}`, spec.names.kind);
          // Controllers and kubectl read the list of groups, which is updated separately.
          return (await this.api.request('GET', '/apis')).groups.some((group: any) => group.name === spec.group);
        }),
      ),
    );
  }

  /** Applies admission policies and waits for them to take effect, then Namespaces, then the rest at once. */
  async apply(objects: KubeObject[]): Promise<void> {
    const applyAll = (some: KubeObject[]) => Promise.all(some.map((object) => this.api.apply(object)));
    const admission = objects.filter(({ kind }) => kind.startsWith('ValidatingAdmissionPolicy'));
    const namespaces = objects.filter(({ kind }) => kind === 'Namespace');
    await applyAll(admission);
    if (admission.length > 0) {
      await this.waitForAdmission();
    }
    await applyAll(namespaces);
    await applyAll(objects.filter((object) => !admission.includes(object) && !namespaces.includes(object)));
  }

  /** For policies that something other than `apply` installed. */
  waitForAdmission(): Promise<void> {
    return waitForAdmission(this.api);
  }

  /** Waits until the live object satisfies the test, and returns it. */
  waitUntil(object: KubeObject, what: string, test: (live: KubeObject) => unknown): Promise<KubeObject> {
    return waitFor(`${describeObject(object)} ${what}`, async () => {
      const live = await this.api.get(object);
      if (live && test(live)) {
        return live;
      }
      throw new Error(stateOf(live));
    });
  }

  /** Waits for Ready and Synced, at the object's current generation. */
  async waitReady(...resources: KubeObject[]): Promise<void> {
    for (const resource of resources) {
      await this.waitUntil(resource, 'to be ready', (live) => {
        const synced: any = conditionOf(live, 'Synced');
        return (
          conditionOf(live, 'Ready')?.status === 'True' &&
          synced?.status === 'True' &&
          synced.observedGeneration === live.metadata.generation
        );
      });
    }
  }

  /** Waits until Crossplane has labelled the target of each Usage among these objects. */
  async waitForUsages(objects: KubeObject[]): Promise<void> {
    for (const usage of objects.filter(isUsage)) {
      await this.waitUntil(usage, 'to be ready', (live) => conditionOf(live, 'Ready')?.status === 'True');
    }
  }

  /** Has controllers look at these objects now. Crossplane looks at a terminating Usage only every 30 seconds. */
  async nudge(objects: KubeObject[]): Promise<void> {
    // More often, and on a busy machine every write of a controller would conflict with a nudge.
    const due = objects.filter((object) => Date.now() - (this.nudged.get(describeObject(object)) ?? 0) > 5000);
    due.forEach((object) => this.nudged.set(describeObject(object), Date.now()));
    const patch = { metadata: { annotations: { 'test/nudged': String(Date.now()) } } };
    await Promise.all(due.map((object) => this.api.patch(object, patch).catch(unlessMissing)));
  }

  /** Runs the action while nudging these objects every few seconds. */
  async whileNudging<T>(objects: KubeObject[], action: () => Promise<T>): Promise<T> {
    const nudgeDeleted = async (object: KubeObject) =>
      (await this.api.get(object))?.metadata.deletionTimestamp && this.nudge([object]);
    const timer = setInterval(() => void Promise.allSettled(objects.map(nudgeDeleted)), 3000);
    return action().finally(() => clearInterval(timer));
  }

  /** Waits until the Synced condition reports this error, and returns the live object. */
  waitForError(resource: KubeObject, error: string | RegExp): Promise<KubeObject> {
    return this.waitUntil(resource, `to report ${error}`, (live) => {
      const message = conditionOf(live, 'Synced')?.message ?? '';
      return typeof error === 'string' ? message.includes(error) : error.test(message);
    });
  }

  async waitGone(...objects: KubeObject[]): Promise<void> {
    for (const object of objects) {
      await waitFor(`${describeObject(object)} to go`, async () => {
        const live = await this.api.get(object);
        if (live) {
          throw new Error(stateOf(live));
        }
        return true;
      });
    }
  }

  /** Waits until a resource that is being deleted has gone (undefined) or cannot go (the provider's error). */
  async waitGoneOrStuck(resource: KubeObject): Promise<string | undefined> {
    const { stuck } = await waitFor(`${describeObject(resource)} to go or get stuck`, async () => {
      const live = await this.api.get(resource);
      if (!live) {
        return { stuck: undefined };
      }
      const synced: any = conditionOf(live, 'Synced');
      const message = synced?.message ?? synced?.reason;
      const isCurrent = live.metadata.deletionTimestamp && synced?.observedGeneration === live.metadata.generation;
      if (isCurrent && /unable to create new content|not found|ReconcilePaused|is not supported/.test(message)) {
        return { stuck: message as string };
      }
      throw new Error(stateOf(live));
    });
    return stuck;
  }
}

function stateOf(live: KubeObject | undefined): string {
  if (!live) {
    return 'it does not exist';
  }
  return JSON.stringify({
    deleting: live.metadata.deletionTimestamp,
    finalizers: live.metadata.finalizers,
    status: live.status,
  });
}

/** A cluster for the enclosing file or `describe`, stopped afterwards whatever happens. Guards are cluster-wide, so a control needs its own. */
export function useCluster(options: ClusterOptions = {}): Cluster {
  const cluster = new Cluster(options);
  beforeAll(() => cluster.start());
  afterAll(() => cluster.stop());
  return cluster;
}
