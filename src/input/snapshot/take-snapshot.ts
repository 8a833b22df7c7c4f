import { Kubectl } from './kubectl';
import { Lister } from './lister';
import { KindsByGroup, RECORD_TYPE, SnapshotRecord } from './record';
import { discover, isOfProvider, isWanted, ServedKind } from './served-kinds';
import { GroupKind, groupKindKey } from '../../catalog/facts';
import { splitApiVersion } from '../../catalog/groups';
import { groupBy } from '../../model/collections/multimap';
import { Manifest, textOf, valueAt } from '../../model/manifest';

export interface TakeOptions {
  /** Default: kubectl's current context. */
  readonly context?: string;
  /** Gives the text to keep for an object. Every Secret comes before any other object. */
  write(manifest: Manifest): string;
  onProgress(listed: number, total: number): void;
}

export interface TakenSnapshot {
  /** What `write` gave for each object. */
  readonly texts: readonly string[];
  readonly record: SnapshotRecord;
}

const DEFINITIONS = [
  'customresourcedefinitions.apiextensions.k8s.io',
  'managedresourcedefinitions.apiextensions.crossplane.io',
];

/** Reads what Crossplane has in a cluster. It runs only `kubectl config current-context`, `api-resources` and `get`. */
export async function takeSnapshot({ context, write, onProgress }: TakeOptions): Promise<TakenSnapshot> {
  const takenAt = new Date().toISOString().replace(/\.\d+Z$/, 'Z');
  const kubectl = await Kubectl.open(context);
  const discovery = await discover(kubectl);
  const wanted = discovery.kinds.filter(isWanted);
  const others = discovery.kinds.filter((served) => !isWanted(served));
  let listed = 0;
  const lister = new Lister(kubectl, (count) => listed < wanted.length && onProgress((listed += count), wanted.length));
  onProgress(0, wanted.length);

  const kindsInUse = new Set<string>();
  const usageEnds = new UsageEnds();
  const keep = (manifest: Manifest): string => {
    kindsInUse.add(kindKeyOf(manifest));
    usageEnds.learnFrom(manifest);
    return write(manifest);
  };
  const isSecrets = ({ resource }: ServedKind): boolean => resource === 'secrets';
  const parts = [await lister.list(wanted.filter(isSecrets), keep)];
  parts.push(
    await lister.list(
      wanted.filter((served) => !isSecrets(served)),
      keep,
    ),
  );

  const endKinds = others.filter((served) => usageEnds.hasKind(served));
  parts.push(await lister.list(endKinds, (manifest) => (usageEnds.has(manifest) ? write(manifest) : undefined)));

  const names = wanted
    .filter((served) => isOfProvider(served) && kindsInUse.has(groupKindKey(served)))
    .map(({ resource }) => resource);
  for (const definitions of others.filter(({ resource }) => DEFINITIONS.includes(resource))) {
    parts.push(await lister.named(definitions, names, write));
  }

  const failed = new Set(lister.unlisted.map((each) => groupKindKey(each as GroupKind)));
  const texts = parts.flat();
  const record = {
    ...RECORD_TYPE,
    context: kubectl.context,
    takenAt,
    listed: byGroup(wanted.filter((served) => !failed.has(groupKindKey(served)))),
    leftOut: byGroup(others),
    unlisted: [...discovery.unlisted, ...lister.unlisted].sort((a, b) => a.group.localeCompare(b.group, 'en')),
    objects: texts.length,
  };
  return { texts, record };
}

/** The objects that Usages name. They may be of any kind, such as a ConfigMap or a Deployment. */
class UsageEnds {
  /** The namespace and name of each object, by its kind. */
  private readonly places = new Map<string, Set<string>>();

  public learnFrom(usage: Manifest): void {
    if (!/^(Cluster)?Usage$/.test(usage.kind)) {
      return;
    }
    for (const end of ['of', 'by']) {
      const field = (...path: string[]): string | undefined => textOf(valueAt(usage, 'spec', end, ...path));
      const key = kindKeyOf({ apiVersion: field('apiVersion') ?? '', kind: field('kind') ?? '' });
      const namespace = field('resourceRef', 'namespace') ?? valueAt(usage, 'metadata', 'namespace');
      const places = this.places.get(key) ?? new Set();
      // The kind may be cluster-scoped although the Usage is not.
      [namespace ?? '', ''].forEach((each) => places.add(`${each}/${field('resourceRef', 'name')}`));
      this.places.set(key, places);
    }
  }

  public hasKind(type: GroupKind): boolean {
    return this.places.has(groupKindKey(type));
  }

  public has(manifest: Manifest): boolean {
    const place = `${valueAt(manifest, 'metadata', 'namespace') ?? ''}/${valueAt(manifest, 'metadata', 'name')}`;
    return this.places.get(kindKeyOf(manifest))?.has(place) ?? false;
  }
}

function kindKeyOf({ apiVersion, kind }: Manifest): string {
  return groupKindKey({ group: splitApiVersion(apiVersion).group, kind });
}

function byGroup(kinds: readonly GroupKind[]): KindsByGroup {
  const groups = [...groupBy(kinds, ({ group }) => group)];
  return Object.fromEntries(groups.map(([group, members]) => [group, members.map(({ kind }) => kind)]));
}
