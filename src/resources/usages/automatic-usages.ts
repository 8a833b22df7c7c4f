import { ApiObject } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { HoldGraph } from './hold-graph';
import { HostFinder } from './hosts';
import { configKeyOf, connectionSecretKeyOf, groupsOf, secretKeyOf } from './links';
import { isHostedGroup, secretLookup } from '../configs/secret-lookup';
import { settingAt } from '../settings';
import { Usage } from './usage';
import { type End, endOf, isAttached, keyOf } from './usage-ends';
import { usageName, usageShape } from './usage-shape';
import { isFields, textOf } from '../../model/manifest';
import { groupBy } from '../../model/multimap';
import { Synthesis } from '../../synth/synthesis';
import type { ProviderConfig } from '../configs/provider-config';
import type { IManagedResource } from '../managed/references';
import type { Path } from '../render';

const ID_PREFIX = 'automatic-';
const AUTOMATIC_USAGES = Symbol.for('cdk8s-crossplane.AutomaticUsages');

/** A Usage that the app ought to have. */
interface Hold {
  readonly user: ApiObject;
  readonly by: End;
  readonly of: End;
}

/** Has the config's Usages worked out at each synth, when its users and their defaults are all known. */
export function enrolConfig(config: ProviderConfig): void {
  const root: IConstruct & { [AUTOMATIC_USAGES]?: AutomaticUsages } = config.node.root;
  (root[AUTOMATIC_USAGES] ??= new AutomaticUsages(root)).configs.push(config);
}

export function isAutomaticUsage(usage: IConstruct): boolean {
  return usage.node.id.startsWith(ID_PREFIX);
}

class AutomaticUsages {
  public readonly configs: ProviderConfig[] = [];
  private created: Usage[] = [];

  public constructor(private readonly root: IConstruct) {
    Synthesis.of(root).onPrepare(() => this.refresh());
  }

  private refresh(): void {
    const stale = new Set(this.created);
    const objects = this.root.node
      .findAll()
      .filter((each): each is ApiObject => ApiObject.isApiObject(each) && !stale.has(each as Usage));
    const configs = this.configs.filter(isAttached);
    const holds = wantedHolds(configs.filter(isEnabled), objects).filter(canWork);

    this.created = withoutRepeatsAndCycles(holds, configs, objects).map(({ user, by, of }) => {
      const id = ID_PREFIX + usageName(of, by);
      const existing = user.node.tryFindChild(id) as Usage | undefined;
      // Kept if it is still right, along with whatever has been added to it since.
      if (existing && existing.apiVersion === (shapeOf({ user, by, of }) as End).apiVersion) {
        stale.delete(existing);
        return existing;
      }
      user.node.tryRemoveChild(id);
      return new Usage(user, id, { by: user, of: of as unknown as IManagedResource });
    });
    for (const usage of stale) {
      if (isAttached(usage)) {
        usage.node.scope!.node.tryRemoveChild(usage.node.id);
      }
    }
  }
}

function isEnabled(construct: IConstruct): boolean {
  return settingAt(construct, 'automaticUsages') ?? true;
}

function shapeOf({ user, by, of }: Hold): ReturnType<typeof usageShape> {
  return usageShape(of, by, settingAt(user, 'legacyUsages') ?? false);
}

function canWork(hold: Hold): boolean {
  return !hold.of.isScopeGuessed && !hold.by.isScopeGuessed && !('problem' in shapeOf(hold));
}

function wantedHolds(configs: readonly ProviderConfig[], objects: readonly ApiObject[]): Hold[] {
  const reads = configs.flatMap((config) =>
    secretKeysIn(config, config.toJson().spec, ['spec']).map((secretKey) => ({ config, secretKey })),
  );
  if (reads.length === 0) {
    return [];
  }
  const secrets = groupBy(objects, (each) =>
    each.kind === 'Secret' && each.apiVersion === 'v1' ? keyOf(endOf(each)!) : undefined,
  );
  const holds = reads.flatMap(({ config, secretKey }) =>
    (secrets.get(secretKey) ?? []).map((secret) => holdOf(config, endOf(secret)!)),
  );

  const hostedReads = reads.filter(({ config }) => isHostedGroup(config.apiGroup));
  if (hostedReads.length === 0) {
    return holds;
  }
  const groups = groupsOf(hostedReads.map(({ config }) => config));
  const users = groupBy(objects, (each) => configKeyOf(each, groups));
  const writers = groupBy(objects, connectionSecretKeyOf);
  const hostFinder = new HostFinder(objects);
  return holds.concat(
    hostedReads.flatMap(({ config, secretKey }) => {
      const hosts = (writers.get(secretKey) ?? []).flatMap((writer) => hostFinder.hostsOf(writer));
      return (users.get(keyOf(config)) ?? [])
        .filter(isEnabled)
        .flatMap((user) => hosts.map((host) => holdOf(user, host)));
    }),
  );
}

function holdOf(user: ApiObject, of: End): Hold {
  return { user, by: endOf(user)!, of };
}

/** The Secrets that a rendered config reads, each where its provider will look for it. */
function secretKeysIn(config: ProviderConfig, value: unknown, path: Path): string[] {
  if (typeof value !== 'object' || value === null) {
    return [];
  }
  if (isFields(value) && textOf(value.name) && /secretRef$/i.test(String(path.at(-1)))) {
    const isBeside = config.namespaced && secretLookup(config.apiGroup, path) !== 'written';
    return [
      secretKeyOf(value.name as string, isBeside ? config.namespace : (textOf(value.namespace) ?? config.namespace)),
    ];
  }
  return Object.entries(value).flatMap(([key, member]) => secretKeysIn(config, member, [...path, key]));
}

/** Leaves out what the app already says, and what would close a circle in which nothing can be deleted first. */
function withoutRepeatsAndCycles(
  holds: readonly Hold[],
  configs: readonly ProviderConfig[],
  objects: readonly ApiObject[],
): Hold[] {
  if (holds.length === 0) {
    return [];
  }
  const graph = new HoldGraph(objects, groupsOf(configs));
  const fresh = holds.filter(({ by, of }) => graph.add(keyOf(by), keyOf(of)));
  return fresh.filter(({ by, of }) => !graph.holds(keyOf(of), keyOf(by)));
}
