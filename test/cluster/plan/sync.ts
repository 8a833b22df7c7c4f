import { Cluster, conditionOf, describeObject, KubeObject, waitFor } from '../harness';
import { cloudIdOf, isResource, keyOf, PAUSED, Scenario, SYNC_OPTIONS, WAVE } from './scenario';

const HANGING = /unable to create new content|cannot get credentials|cannot get ProviderConfig|ReconcilePaused/;

/** Takes a scenario through a real cluster as a delivery engine would: apply, then prune. It knows nothing of `plan`. */
export class Sync {
  readonly account;
  /** What the engine deletes, with what others need first: the worst order, and Helm's. */
  private readonly pruned: KubeObject[];
  private readonly accepted = new Set<KubeObject>();

  constructor(
    private readonly cluster: Cluster,
    private readonly scenario: Scenario,
  ) {
    const staying = new Set(scenario.after.map(keyOf));
    this.account = cluster.account(scenario.name);
    this.pruned = scenario.before.filter(
      (object) => !staying.has(keyOf(object)) && object.metadata.annotations[SYNC_OPTIONS] !== 'Prune=false',
    );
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
    await cluster.apply(before.filter((object) => !isResource(object)));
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
    if (ordering !== 'guardrails') {
      return;
    }
    const [namespace, secret] = before;
    for (const guarded of resources.some(({ metadata }) => metadata.namespace) ? [namespace, secret] : [secret]) {
      await waitFor(`the guard of ${describeObject(guarded)}`, () =>
        cluster.api.tryDelete(guarded, { dryRun: ['All'] }),
      );
    }
  }

  /** Applies AFTER and sends the first deletes. The cloud finishes none until `finish`, so that whatever can lose a race does. */
  async start(): Promise<void> {
    const known = new Set(this.scenario.before);
    const changed = this.scenario.after.filter((object) => !known.has(object));
    this.account.stallDeletes();
    await this.cluster.apply(changed);
    await this.cluster.waitReady(...changed.filter(isResource));
    await this.prune();
  }

  /** Waits until the sync is done, and fails if anything hangs. */
  async finish(): Promise<void> {
    const calls = (resource: KubeObject) =>
      this.account.calls().filter(({ verb, id }) => verb === 'delete' && id === cloudIdOf(resource)).length;
    for (const resource of this.pruned.filter(isResource)) {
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
    await this.cluster.waitReady(...this.scenario.after.filter(isResource));
  }

  /** Waits for proof that something cannot finish, and returns it. */
  hang(): Promise<string> {
    const { api } = this.cluster;
    return waitFor('something to hang', async () => {
      const left = await this.prune();
      for (const resource of this.scenario.before.filter(isResource)) {
        const live = await api.get(resource);
        const synced = conditionOf(live, 'Synced');
        const isPausedForGood = synced?.reason !== 'ReconcilePaused' || live?.metadata.deletionTimestamp;
        if (HANGING.test(`${synced?.reason} ${synced?.message}`) && isPausedForGood) {
          return `${describeObject(resource)}: ${synced?.message ?? synced?.reason}`;
        }
      }
      // With no resource left to go, whatever still holds an object is there to stay.
      if (this.pruned.some(isResource)) {
        return undefined;
      }
      for (const object of left) {
        const held = (await api.get(object))?.status?.users
          ? 'in use'
          : await api.tryDelete(object, { dryRun: ['All'] });
        if (held) {
          return `${describeObject(object)}: ${held}`;
        }
      }
      return undefined;
    });
  }

  /** Sends the deletes of the highest wave that still has objects, refused ones again. Returns all that is left. */
  private async prune(): Promise<KubeObject[]> {
    const live = await Promise.all(this.pruned.map((object) => this.cluster.api.get(object)));
    const left = this.pruned.filter((_, position) => live[position]);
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
