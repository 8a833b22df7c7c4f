import fc from 'fast-check';
import { FAKE, KubeObject } from '../harness';

export const WAVE = 'argocd.argoproj.io/sync-wave';
export const SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';
export const PAUSED = 'crossplane.io/paused';
const EXTERNAL_NAME = 'crossplane.io/external-name';

const POLICIES = {
  wildcard: {},
  named: { managementPolicies: ['Observe', 'Create', 'Update', 'Delete', 'LateInitialize'] },
  orphan: { managementPolicies: ['Observe', 'Create', 'Update', 'LateInitialize'] },
  observe: { managementPolicies: ['Observe'] },
  legacyOrphan: { deletionPolicy: 'Orphan' },
  legacyOverridden: { deletionPolicy: 'Orphan', managementPolicies: ['Observe', 'Create', 'Delete'] },
};
type Policy = keyof typeof POLICIES;

export const isResource = ({ apiVersion }: KubeObject) => apiVersion.startsWith('store.');
export const keyOf = ({ apiVersion, kind, metadata }: KubeObject) =>
  [apiVersion, kind, metadata.namespace ?? '', metadata.name].join(' ');

/** The id that the test provider gives a resource in its cloud. */
export function cloudIdOf({ kind, metadata, spec }: KubeObject): string {
  return `${kind}/${metadata.annotations[EXTERNAL_NAME] ?? metadata.name}${spec.forProvider.region ? `@${spec.forProvider.region}` : ''}`;
}

/** Two revisions of an app with a Namespace, a Secret, a config for each generation and a few resources. All of it follows from the seed. */
export class Scenario {
  readonly name: string;
  readonly theme: string;
  /** What orders deletion: nothing, Argo CD's waves, or Guardrails. */
  readonly ordering: 'none' | 'waves' | 'guardrails';
  readonly before: KubeObject[];
  after: KubeObject[];

  private readonly dice: number[];
  private readonly namespace: KubeObject;
  private readonly secret: KubeObject;
  private readonly configs: KubeObject[];
  private readonly edits: (() => void)[] = [];

  constructor(readonly seed: number) {
    this.dice = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 100 });
    this.name = `seed-${seed}`;
    const themes = Object.entries(this.themes());
    const [theme, arrange] = themes[seed % themes.length];
    this.theme = theme;
    this.ordering = (['none', 'waves', 'guardrails'] as const)[Math.floor(seed / themes.length) % 3];

    const { name } = this;
    const spec = { credentials: { source: 'Secret', secretRef: { namespace: name, name: 'login', key: 'account' } } };
    const kind = this.pick('ProviderConfig', 'ClusterProviderConfig');
    this.namespace = this.inWave(-3, { apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
    this.secret = this.inWave(-2, {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'login', namespace: name },
      stringData: { account: name },
    });
    this.configs = [
      this.inWave(-1, {
        apiVersion: FAKE.configs,
        kind,
        metadata: { name, ...(kind === 'ProviderConfig' && { namespace: name }) },
        spec,
      }),
      this.inWave(-1, { apiVersion: FAKE.legacyConfigs, kind: 'ProviderConfig', metadata: { name }, spec }),
    ];
    this.before = [this.namespace, this.secret, ...this.configs];
    this.after = [...this.before];
    arrange();
    for (const edit of this.edits) {
      edit();
    }
  }

  private themes(): Record<string, () => void> {
    const remove = (...objects: KubeObject[]) =>
      this.edits.push(() => (this.after = this.after.filter((object) => !objects.includes(object))));
    const add = (object: KubeObject) => this.edits.push(() => this.after.push(object));
    const replace = (old: KubeObject, next: KubeObject) => [remove(old), add(next)];
    const some = (...policies: Policy[]) =>
      Array.from({ length: this.pick(2, 3) }, () => this.existing(this.resource(...policies)));
    const heirOf = (old: KubeObject) => {
      const heir = this.resource('wildcard', 'orphan');
      heir.metadata.annotations[EXTERNAL_NAME] = old.metadata.annotations[EXTERNAL_NAME] ?? old.metadata.name;
      return { ...heir, kind: old.kind, spec: { ...heir.spec, forProvider: old.spec.forProvider } };
    };
    const bystanders = () => {
      const [edited] = some('wildcard', 'orphan');
      replace(edited, {
        ...edited,
        spec: { ...edited.spec, forProvider: { ...edited.spec.forProvider, content: 'edited' } },
      });
      add(this.resource('wildcard', 'orphan'));
    };
    const single = (...policies: Policy[]) => {
      bystanders();
      return this.existing(this.resource(...policies));
    };
    const DESTROYING: Policy[] = ['wildcard', 'named', 'legacyOverridden'];
    const KEEPING: Policy[] = ['orphan', 'legacyOrphan'];

    return {
      'prune': () => [bystanders(), remove(...some())],
      'prune with one kept by annotation': () => {
        const [kept, ...others] = some();
        kept.metadata.annotations[SYNC_OPTIONS] = 'Prune=false';
        remove(kept, ...others);
      },
      'rename': () => {
        const old = single(...DESTROYING);
        replace(
          old,
          this.pick(heirOf(old), {
            ...old,
            metadata: { ...old.metadata, name: `${old.metadata.name}-new`, annotations: {} },
          }),
        );
      },
      'hand over': () => {
        const old = single(...KEEPING);
        replace(old, heirOf(old));
      },
      'change of address': () => {
        const old = single(...DESTROYING);
        const renamed = {
          ...old,
          metadata: { ...old.metadata, annotations: { ...old.metadata.annotations, [EXTERNAL_NAME]: 'elsewhere' } },
        };
        const moved = { ...old, spec: { ...old.spec, forProvider: { ...old.spec.forProvider, region: 'west' } } };
        replace(old, old.spec.forProvider.region ? this.pick(renamed, moved) : renamed);
      },
      'teardown': () =>
        remove(
          this.existing(this.resource('wildcard', 'named')),
          ...some(),
          ...this.configs,
          this.secret,
          this.namespace,
        ),
      'teardown of orphans': () => remove(...some(...KEEPING, 'observe'), ...this.configs, this.secret, this.namespace),
      'credentials go with their users': () =>
        remove(this.existing(this.resource(...DESTROYING)), ...some(), ...this.configs, this.secret),
      'configs go with their users': () => remove(...some(), ...this.configs),
      'a Secret in use goes': () => [some('wildcard', 'orphan'), remove(this.secret)],
      'configs in use go': () => [some('wildcard', 'orphan'), remove(...this.configs)],
      'a paused resource goes': () => {
        const paused = single('wildcard', 'orphan');
        paused.metadata.annotations[PAUSED] = 'true';
        remove(paused);
      },
    };
  }

  private pick<T>(...choices: T[]): T {
    return choices[this.dice.pop()! % choices.length];
  }

  private inWave(wave: number, object: KubeObject): KubeObject {
    return {
      ...object,
      metadata: { ...object.metadata, annotations: this.ordering === 'waves' ? { [WAVE]: String(wave) } : {} },
    };
  }

  private existing(resource: KubeObject): KubeObject {
    this.before.push(resource);
    this.after.push(resource);
    return resource;
  }

  private resource(...policies: Policy[]): KubeObject {
    const policy = this.pick(...(policies.length ? policies : (Object.keys(POLICIES) as Policy[])));
    const legacy = policy.startsWith('legacy') || this.pick(true, false, false);
    const name = `${this.name}-${this.dice.length}`;
    const resource = this.inWave(0, {
      apiVersion: legacy ? FAKE.legacyResources : FAKE.resources,
      kind: this.pick('Bucket', 'Queue'),
      metadata: { name, ...(!legacy && { namespace: this.name }) },
      spec: {
        ...POLICIES[policy],
        forProvider: { content: name, ...this.pick({}, { region: 'north' }) },
        providerConfigRef: { name: this.name, ...(!legacy && { kind: this.configs[0].kind }) },
      },
    });
    if (this.pick(true, false)) {
      resource.metadata.annotations[EXTERNAL_NAME] = `id-${name}`;
    }
    return resource;
  }
}
