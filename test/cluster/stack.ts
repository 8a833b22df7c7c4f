import { ApiObject, App, Chart } from 'cdk8s';
import { Namespace, Secret } from 'cdk8s-plus-28';
import { loadAll } from 'js-yaml';
import { Cluster, FAKE, KubeObject, waitFor } from './harness';
import {
  Checks,
  Guardrails,
  GuardrailsProps,
  ManagedResource,
  ManagedResourceProps,
  ProviderConfig,
  ProviderConfigScope,
  ProviderCredentials,
} from '../../src';

export const { NAMESPACED, CLUSTER, LEGACY } = ProviderConfigScope;

/** The YAML that an app writes, read back. Many scenarios are unwise on purpose, so warnings are not printed. */
export function synthesize(app: App): KubeObject[] {
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
  try {
    return loadAll(app.synthYaml()).filter(Boolean) as KubeObject[];
  } finally {
    warn.mockRestore();
  }
}

/** Lets an app synthesize a mistake, so that the cluster can show what comes of it. */
export function allowMistake(app: App, rule: string) {
  Checks.of(app).acknowledge({ rule, reason: 'the scenario is about this mistake' });
}

/** Guardrails from an app of their own. */
export function guardrails(props: GuardrailsProps = { providers: [FAKE.configs, FAKE.legacyConfigs] }): KubeObject[] {
  const app = new App();
  new Guardrails(new Chart(app, 'guardrails'), 'guardrails', props);
  return synthesize(app);
}

/** Enough of a construct to address its object. */
export function address(construct: ApiObject | Secret | Namespace): KubeObject {
  const { apiVersion, kind, name, metadata } = construct;
  return { apiVersion, kind, metadata: { name, namespace: metadata.namespace } };
}

export interface StackOptions {
  scope?: ProviderConfigScope;
  /** False for a config that needs no Secret. */
  secret?: boolean;
  /** Off unless asked for, since they need Crossplane in the cluster. */
  automaticUsages?: boolean;
}

let stackCount = 0;

/** An app with a Namespace, a config and its Secret, and a cloud account of its own. */
export class Stack {
  readonly name = `stack-${++stackCount}`;
  readonly app = new App();
  readonly chart = new Chart(this.app, 'chart', { namespace: this.name });
  readonly providerConfig: ProviderConfig;
  readonly namespace: KubeObject;
  readonly config: KubeObject;
  readonly secret!: KubeObject;

  constructor(
    protected readonly cluster: Cluster,
    { scope = NAMESPACED, secret: hasSecret = true, automaticUsages = false }: StackOptions = {},
  ) {
    // True in a guarded cluster. In a control it is what gets the manifests past the checks.
    Guardrails.assumeInstalled(this.app);
    this.namespace = address(new Namespace(this.chart, 'namespace', { metadata: { name: this.name } }));
    const secret = hasSecret
      ? new Secret(this.chart, 'login', { metadata: { name: 'login' }, stringData: { account: this.name } })
      : undefined;
    this.providerConfig = new ProviderConfig(this.chart, this.name, {
      apiVersion: scope === LEGACY ? FAKE.legacyConfigs : FAKE.configs,
      scope,
      credentials: secret ? ProviderCredentials.fromSecret(secret, 'account') : ProviderCredentials.none(),
      spec: secret ? undefined : { account: this.name },
      automaticUsages,
    });
    this.config = address(this.providerConfig);
    if (secret) {
      this.secret = address(secret);
    }
  }

  get account() {
    return this.cluster.account(this.name);
  }

  /** Adds a Bucket whose id in the cloud is `Bucket/<name>` and whose content is "ours". */
  bucket(name: string, props: Partial<ManagedResourceProps> = {}): KubeObject {
    const isLegacy = this.providerConfig.scope === LEGACY;
    return address(
      new ManagedResource(this.chart, name, {
        apiVersion: isLegacy ? FAKE.legacyResources : FAKE.resources,
        kind: 'Bucket',
        providerConfig: this.providerConfig,
        externalName: name,
        forProvider: { content: 'ours' },
        ...props,
        metadata: { name: isLegacy ? `${this.name}-${name}` : name, ...props.metadata },
      }),
    );
  }

  async apply(include: (object: KubeObject) => boolean = () => true): Promise<void> {
    await this.cluster.apply(synthesize(this.app).filter(include));
  }

  /** Applies everything, and waits until the resources are ready and hold the config. */
  async install(...resources: KubeObject[]): Promise<void> {
    await this.apply();
    await this.cluster.waitReady(...resources);
    await this.cluster.waitUntil(
      this.config,
      'to count its users',
      (live) => (live.status?.users ?? 0) >= resources.length,
    );
  }

  /** Waits until the provider has looked at this resource again, and so has had a whole pass in which to act on it. */
  async waitForAnotherPass(name: string): Promise<void> {
    const observations = () =>
      this.account.calls().filter(({ verb, id }) => verb === 'observe' && id === `Bucket/${name}`).length;
    const before = observations();
    await waitFor(`two more observations of ${name}`, () => observations() >= before + 2);
  }
}
