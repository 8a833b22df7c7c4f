import { join } from 'node:path';
import { App, Chart } from 'cdk8s';
import { Namespace, Secret } from 'cdk8s-plus-28';
import { Engine, objectsIn } from './engine';
import { engineOf } from './engines';
import { EngineName } from './programs';
import {
  Checks,
  Delivery,
  Guardrails,
  ManagedResource,
  ManagementPolicy,
  ProviderConfig,
  ProviderCredentials,
} from '../../../src';
import { Cluster, FAKE, isUsage, KubeObject } from '../harness';

export interface Revision {
  /** Names the config and its Secret. */
  login: string;
  /** `archive` is orphaned, a name that starts with `new` must be created, and `guest` reaches the cloud through the Secret that `host` writes. */
  buckets: string[];
  /** Pairs of a user and the bucket that it uses. These need Crossplane in the cluster, and switch automatic Usages on. */
  uses?: [string, string][];
}

let platformCount = 0;

/** An app that changes from one revision to the next, delivered by a real engine, with a cloud account of its own. */
export class Platform {
  readonly name = `platform-${++platformCount}`;
  readonly engine: Engine;
  /** Every object that any revision has held. */
  private readonly known = new Map<string, KubeObject>();

  constructor(
    private readonly cluster: Cluster,
    private readonly program: EngineName,
    private readonly options: { delivered: boolean; guarded?: boolean },
  ) {
    this.engine = engineOf(program, cluster, this.name, options.delivered);
  }

  get account() {
    return this.cluster.account(this.name);
  }

  object(id: string): KubeObject {
    return this.known.get(id)!;
  }

  get usages(): KubeObject[] {
    return [...this.known.values()].filter(isUsage);
  }

  /** Delivers a revision, or with none, an empty app. */
  async deploy(revision?: Revision): Promise<void> {
    await this.engine.deploy(this.write(revision));
  }

  /** Synthesizes a revision, and returns its folder `dist`. */
  write(revision?: Revision): string {
    const output = this.synth(revision);
    for (const object of objectsIn(output).filter(
      ({ kind, metadata }) => kind === 'Namespace' || metadata.namespace === this.name,
    )) {
      this.known.set(`${object.kind}/${object.kind === 'Namespace' ? 'own' : object.metadata.name}`, object);
    }
    return output;
  }

  async deployAndWait(revision: Revision): Promise<void> {
    await this.deploy(revision);
    await this.cluster.waitReady(...revision.buckets.map((name) => this.object(`Bucket/${name}`)));
  }

  /** What is in the cluster, sorted, with a mark on what is being deleted. */
  async live(): Promise<string[]> {
    const entries = await Promise.all(
      [...this.known].map(async ([id, object]) => {
        const live = await this.cluster.api.get(object);
        return live ? [live.metadata.deletionTimestamp ? `${id} (terminating)` : id] : [];
      }),
    );
    return entries.flat().sort();
  }

  private synth(revision?: Revision): string {
    const app = new App({ outdir: join(this.engine.newFolder(), 'dist') });
    if (this.options.delivered) {
      Delivery[this.program](app);
    } else if (revision) {
      for (const rule of ['namespace-deadlock', 'credentials-unprotected']) {
        Checks.of(app).acknowledge({ rule, reason: 'this is the control' });
      }
    }
    if (this.options.guarded) {
      new Guardrails(new Chart(app, 'guardrails'), 'guardrails', { providers: [FAKE.configs] });
    }
    this.engine.prepare(app);
    if (revision) {
      this.define(new Chart(app, 'platform', { namespace: this.name }), revision);
    }
    app.synth();
    return app.outdir;
  }

  private define(chart: Chart, { login, buckets, uses }: Revision): void {
    new Namespace(chart, 'namespace', { metadata: { name: this.name } });
    const configOn = (name: string, secret) =>
      new ProviderConfig(chart, name, {
        apiVersion: FAKE.configs,
        credentials: ProviderCredentials.fromSecret(secret, 'account'),
        automaticUsages: uses !== undefined,
      });
    const config = configOn(
      login,
      new Secret(chart, 'login', { metadata: { name: login }, stringData: { account: this.name } }),
    );
    for (const name of buckets) {
      new ManagedResource(chart, name, {
        apiVersion: FAKE.resources,
        kind: 'Bucket',
        providerConfig:
          name === 'guest' ? configOn('hosted', Secret.fromSecretName(chart, 'host-login', 'host-login')) : config,
        managementPolicy: ManagementPolicy.full({ orphan: name === 'archive', mustCreate: name.startsWith('new') }),
        forProvider: { content: 'ours' },
        writeConnectionSecretToRef: name === 'host' ? { name: 'host-login' } : undefined,
      });
    }
    for (const [user, used] of uses ?? []) {
      (chart.node.findChild(user) as ManagedResource).uses(chart.node.findChild(used));
    }
  }
}
