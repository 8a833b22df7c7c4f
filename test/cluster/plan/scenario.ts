import fc from 'fast-check';
import { end } from '../../fixtures';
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
  /** What somebody once tried to delete, in a dry run that a Usage refused. */
  readonly onceRefused: KubeObject[] = [];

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
    /** A user, the resource that it uses, and their Usage. No Usage lets a namespaced resource use a legacy one. */
    const ordered = (policies: Policy[]) => {
      const [used, user] = [this.resource(...policies), this.resource(...policies)].sort(
        (left, right) => Number(!left.metadata.namespace) - Number(!right.metadata.namespace),
      );
      const inOwnWave = (resource: KubeObject, wave: number) => {
        Object.assign(resource.metadata.annotations, this.inWave(wave, resource).metadata.annotations);
        return this.existing(resource);
      };
      inOwnWave(used, this.pick(0, 0, 2));
      inOwnWave(user, this.pick(0, 1));
      return { user, used, usage: this.usage(used, user) };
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
      'a user goes': () => {
        const { user, usage } = ordered(DESTROYING);
        remove(user, ...this.pick([usage], [usage], []));
      },
      'an ordering Usage goes': () => remove(ordered(DESTROYING).usage),
      'a used resource goes': () => {
        const { used, usage } = ordered(DESTROYING);
        remove(used, ...this.pick([usage], []));
      },
      'an ordering Usage goes with its ends': () => remove(...Object.values(ordered([...DESTROYING, 'orphan']))),
      'a protection or its resource goes': () => {
        const kept = single(...DESTROYING);
        const usage = this.usage(kept);
        remove(...this.pick([kept], [usage], [kept, usage]));
      },
      'credentials go with their users and their Usages': () => {
        const usages = this.configs.map((config) => this.usage(this.secret, config));
        remove(this.existing(this.resource(...DESTROYING)), ...some(), ...this.configs, this.secret, ...usages);
      },
      'teardown with Usages': () => {
        const three = Object.values(ordered(DESTROYING));
        remove(
          ...three,
          this.existing(this.resource('wildcard', 'named')),
          ...this.configs,
          this.secret,
          this.namespace,
        );
      },
      'a Namespace with a Usage goes': () => {
        const name = `${this.name}-plain`;
        const namespace = this.existing(this.inWave(-3, { apiVersion: 'v1', kind: 'Namespace', metadata: { name } }));
        const [a, z] = ['a', 'z'].map((id) =>
          this.existing(
            this.inWave(0, { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: id, namespace: name } }),
          ),
        );
        const [used, user] = this.pick([a], [a, z], [z, a]);
        const usage = this.usage(used, user);
        remove(namespace, ...this.pick([], [a, z, usage]));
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

  /** A Usage with any mix of the settings that matter. Without a user it protects. */
  private usage(used: KubeObject, user?: KubeObject): KubeObject {
    const namespace = user?.metadata.namespace ?? used.metadata.namespace;
    const labels = user && this.pick({ 'crossplane.io/composite': 'test' }, { 'crossplane.io/composite': 'test' }, {});
    if (this.pick(true, true, false)) {
      this.onceRefused.push(used);
    }
    const wave = user ? Number(user.metadata.annotations[WAVE] ?? 0) : this.pick(-1, 0, 1);
    return this.existing(
      this.inWave(wave, {
        apiVersion: 'protection.crossplane.io/v1beta1',
        kind: namespace ? 'Usage' : 'ClusterUsage',
        metadata: { name: `${this.name}-usage-${this.dice.length}`, namespace, labels },
        spec: {
          of: end(used),
          replayDeletion: this.pick(true, false),
          ...(user ? { by: end(user) } : { reason: 'records' }),
        },
      }),
    );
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
