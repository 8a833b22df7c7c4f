import { setTimeout as sleep } from 'node:timers/promises';
import { COMPOSITE_LABEL } from '../../../src/model/keys';
import { Cluster, conditionOf, describeObject, Hopeless, isUsage, KubeObject, waitFor } from '../harness';
import { cloudIdOf, isResource, keyOf, PAUSED, Scenario, SYNC_OPTIONS, WAVE } from './scenario';
import { DRY_RUN, isAlive, outlastReplay, waitUsageGone } from '../usages/usage-stack';

const HANGING = /unable to create new content|cannot get credentials|cannot get ProviderConfig|ReconcilePaused/;

/** Takes a scenario through a real cluster as a delivery engine would: apply, then prune. It knows nothing of `plan`. */
export class Sync {
  readonly account;
  /** What the engine deletes, with what others need first: the worst order, and Helm's. */
  private readonly pruned: KubeObject[];
  private readonly accepted = new Set<KubeObject>();
  private readonly usages: KubeObject[];
  /** Pruned ConfigMaps that use another. A finalizer makes them as slow to go as a resource. */
  private readonly slowConfigMaps: KubeObject[];
  private readonly releasedEarly: string[] = [];

  constructor(
    private readonly cluster: Cluster,
    private readonly scenario: Scenario,
  ) {
    const staying = new Set(scenario.after.map(keyOf));
    this.account = cluster.account(scenario.name);
    this.usages = scenario.before.filter(isUsage);
    // Argo CD prunes nothing that has an owner, and Crossplane makes the user an owner of its Usage.
    const isKept = (object: KubeObject) =>
      object.metadata.annotations[SYNC_OPTIONS] === 'Prune=false' || (scenario.ordering === 'waves' && object.spec?.by);
    this.pruned = scenario.before.filter((object) => !staying.has(keyOf(object)) && !isKept(object));
    const users = this.usages.map(({ spec }) => this.objectAt(spec.by));
    this.slowConfigMaps = this.pruned.filter((object) => object.kind === 'ConfigMap' && users.includes(object));
  }

  async install(): Promise<void> {
    const {
      cluster,
      scenario: { before, ordering },
    } = this;
    const resources = before.filter(isResource);
    for (const resource of resources) {
      if (String(resource.spec.managementPolicies) === 'Observe') {
        this.account.put(cloudIdOf(resource), resource.spec.forProvider.content);
      }
    }
    await cluster.apply(before.filter((object) => !isResource(object) && !isUsage(object)));
    await cluster.apply(
      resources.map(({ metadata, ...rest }) => ({
        ...rest,
        metadata: { ...metadata, annotations: { ...metadata.annotations, [PAUSED]: undefined } },
      })),
    );
    await cluster.waitReady(...resources);
    for (const config of before.filter(({ kind }) => kind.endsWith('Config'))) {
      const users = resources.filter(({ apiVersion }) => apiVersion.endsWith(`.${config.apiVersion}`)).length;
      await cluster.waitUntil(
        config,
        'to be held by its users',
        ({ metadata, status }) => metadata.finalizers?.length && (status?.users ?? 0) >= users,
      );
    }
    for (const paused of resources.filter(({ metadata }) => metadata.annotations[PAUSED])) {
      await cluster.api.apply(paused);
      await cluster.waitUntil(paused, 'to pause', (live) => conditionOf(live, 'Synced')?.reason === 'ReconcilePaused');
    }
    const [namespace, secret] = before;
    const guarded = resources.some(({ metadata }) => metadata.namespace) ? [namespace, secret] : [secret];
    await this.waitForRefusals(ordering === 'guardrails' ? guarded : []);
    await cluster.apply(this.usages);
    await cluster.waitForUsages(this.usages);
    await this.waitForRefusals(this.scenario.onceRefused);
  }

  /** Applies AFTER and sends the first deletes. The cloud finishes none until `finish`, so that whatever can lose a race does. */
  async start(): Promise<void> {
    const known = new Set(this.scenario.before);
    const changed = this.scenario.after.filter((object) => !known.has(object));
    this.account.stallDeletes();
    for (const user of this.slowConfigMaps) {
      await this.cluster.api.patch(user, { metadata: { finalizers: ['example.org/slow'] } });
    }
    await this.cluster.apply(changed);
    await this.cluster.waitReady(...changed.filter(isResource));
    await this.prune();
  }

  /** Waits until the sync is done, and fails if anything hangs. */
  async finish(): Promise<void> {
    const calls = (resource: KubeObject) =>
      this.account.calls().filter(({ verb, id }) => verb === 'delete' && id === cloudIdOf(resource)).length;
    await this.raceUsages();
    for (const resource of [...this.accepted].filter(isResource)) {
      const seen = calls(resource);
      await waitFor(
        `${describeObject(resource)} to go, or to go on deleting`,
        async () => calls(resource) > seen || !(await this.cluster.api.get(resource)),
      );
    }
    this.account.resumeDeletes();
    await waitFor('the prune to finish', async () => {
      const left = await this.prune();
      if (left.length) {
        throw new Error(`${left.map(describeObject).join(', ')} still there`);
      }
      return true;
    });
    await this.outlastUsages();
    const staying = await this.alive(this.scenario.after.filter(isResource));
    await this.cluster.waitReady(...staying);
  }

  /** Those of these objects that are in the cluster, and not being deleted. */
  async alive(objects: KubeObject[]): Promise<KubeObject[]> {
    const states = await Promise.all(objects.map((object) => isAlive(this.cluster, object)));
    return objects.filter((_, position) => states[position]);
  }

  /** The Usages whose target the cloud was told to delete before it was last told to delete their user. */
  outOfOrder(): string[] {
    const deletes = this.account.calls().flatMap(({ verb, id }) => (verb === 'delete' ? id : []));
    return this.usages
      .filter(({ spec }) => {
        const [user, used] = [spec.by, spec.of].map((end) => this.objectAt(end));
        const first = used && isResource(used) ? deletes.indexOf(cloudIdOf(used)) : -1;
        return user && isResource(user) && first >= 0 && first < deletes.lastIndexOf(cloudIdOf(user));
      })
      .map(describeObject)
      .concat(this.releasedEarly);
  }

  /** Waits for proof that something cannot finish, or that a Usage did not keep its order, and returns it. */
  async hang(): Promise<string> {
    if (!this.usages.length) {
      return waitFor('something to hang', () => this.proofOfHang());
    }
    await this.raceUsages();
    const deadline = Date.now() + 240_000;
    for (let same = 0, previous = ''; Date.now() < deadline; await sleep(1000)) {
      const proof = (await this.stuckResource()) ?? this.outOfOrder()[0];
      if (proof) {
        return proof;
      }
      this.account.resumeDeletes();
      const left = await Promise.all((await this.prune()).map((object) => this.cluster.api.get(object)));
      if (!left.length) {
        throw new Hopeless('the sync has finished');
      }
      // Nothing is on its way out, and many passes of every controller change nothing: the rest is there to stay.
      const state = left.map((live) => `${live?.metadata.uid} ${live?.metadata.deletionTimestamp}`).join();
      const isBusy = left.some((live) => !live || (isResource(live) && live.metadata.deletionTimestamp));
      [same, previous] = [state === previous && !isBusy ? same + 1 : 0, state];
      if (same >= (left.some((live) => live?.kind === 'Namespace' && live.metadata.deletionTimestamp) ? 40 : 15)) {
        return `${left.map((live) => describeObject(live!)).join(', ')} still there`;
      }
    }
    throw new Error('nothing hangs, and the sync does not finish either');
  }

  private objectAt(end: any): KubeObject | undefined {
    return this.scenario.before.find(
      ({ kind, metadata }) => kind === end?.kind && metadata.name === end.resourceRef.name,
    );
  }

  private async waitForRefusals(objects: KubeObject[]): Promise<void> {
    for (const object of objects) {
      await waitFor(`a refusal to delete ${describeObject(object)}`, () => this.cluster.api.tryDelete(object, DRY_RUN));
    }
  }

  /**
   * Gives a Usage that lets go too early the time to do so. At first nothing finishes deleting. Then only the resources
   * whose config has a Usage that waits finish, since that Usage protects the others by luck alone.
   */
  private async raceUsages(): Promise<void> {
    const waiting = this.usages.filter(({ metadata }) => metadata.labels?.[COMPOSITE_LABEL]).map(({ spec }) => spec.by);
    const isAwaited = ({ apiVersion }: KubeObject) =>
      waiting.some((config) => apiVersion.endsWith(`.${config.apiVersion}`));
    const resources = this.scenario.before.filter(isResource);
    const passes = !this.usages.length ? 0 : resources.some(isAwaited) ? 30 : 8;
    for (let pass = 0; pass < passes; pass++) {
      if (pass === 8) {
        this.account.stallDeletesOf(resources.filter((resource) => !isAwaited(resource)).map(cloudIdOf));
      }
      await sleep(1000);
      await this.prune();
    }
    for (const user of this.slowConfigMaps) {
      const usage = this.usages.find(({ spec }) => this.objectAt(spec.by) === user)!;
      if (!(await isAlive(this.cluster, this.objectAt(usage.spec.of)!))) {
        this.releasedEarly.push(describeObject(usage));
      }
      await this.cluster.api.patch(user, { metadata: { finalizers: null } });
    }
  }

  /** Waits for the Usages whose users have gone, and for any delete that Crossplane then repeats. */
  private async outlastUsages(): Promise<void> {
    for (const usage of this.usages) {
      const user = this.objectAt(usage.spec.by);
      if (user && !(await this.cluster.api.get(user))) {
        await waitUsageGone(this.cluster, usage);
      }
    }
    if (this.usages.length) {
      await outlastReplay();
      for (const resource of this.scenario.before.filter(isResource)) {
        await waitFor(
          'a repeated delete to finish',
          async () => !(await this.cluster.api.get(resource))?.metadata.deletionTimestamp,
        );
      }
    }
  }

  private async stuckResource(): Promise<string | undefined> {
    for (const resource of this.scenario.before.filter(isResource)) {
      const live = await this.cluster.api.get(resource);
      const synced = conditionOf(live, 'Synced');
      const isPausedForGood = synced?.reason !== 'ReconcilePaused' || live?.metadata.deletionTimestamp;
      if (HANGING.test(`${synced?.reason} ${synced?.message}`) && isPausedForGood) {
        return `${describeObject(resource)}: ${synced?.message ?? synced?.reason}`;
      }
    }
    return undefined;
  }

  private async proofOfHang(): Promise<string | undefined> {
    const { api } = this.cluster;
    const left = await this.prune();
    const stuck = await this.stuckResource();
    // With no resource left to go, whatever still holds an object is there to stay.
    if (stuck || this.pruned.some(isResource)) {
      return stuck;
    }
    for (const object of left) {
      const held = (await api.get(object))?.status?.users ? 'in use' : await api.tryDelete(object, DRY_RUN);
      if (held) {
        return `${describeObject(object)}: ${held}`;
      }
    }
    return undefined;
  }

  /** Sends the deletes of the highest wave that still has objects, refused ones again. Returns all that is left. */
  private async prune(): Promise<KubeObject[]> {
    const live = await Promise.all(this.pruned.map((object) => this.cluster.api.get(object)));
    const left = this.pruned.filter((_, position) => live[position]);
    await this.cluster.nudge([...this.usages, ...left.filter(({ kind }) => kind === 'Namespace')]);
    const waveOf = ({ metadata }: KubeObject) => Number(metadata.annotations[WAVE] ?? 0);
    const wave = Math.max(...left.map(waveOf));
    for (const object of left.filter((each) => waveOf(each) === wave && !this.accepted.has(each))) {
      if (!(await this.cluster.api.tryDelete(object, { propagationPolicy: 'Background' }))) {
        this.accepted.add(object);
      }
    }
    return left;
  }
}
