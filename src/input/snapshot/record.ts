import { GroupKind } from '../../catalog/facts';
import { fieldsOf, listOf, Manifest, textOf } from '../../model/manifest';
import { Coverage, Unlisted } from '../../model/sources/coverage';

/** The first line of what `snapshot` prints. If a file has this line and no record, its end was cut off. */
export const SNAPSHOT_HEADING = '# A snapshot by cdk8s-crossplane. Its last document says which kinds it covers.';
const RECORD_GROUP = 'cdk8s-crossplane';
export const RECORD_TYPE = { apiVersion: `${RECORD_GROUP}/v1`, kind: 'Snapshot' } as const;

/** Kinds by their API group. The core group is the empty string. */
export type KindsByGroup = Readonly<Record<string, readonly string[]>>;

/** The last document of a snapshot. Users keep snapshots, so this is a stored format. */
export interface SnapshotRecord {
  readonly apiVersion: string;
  readonly kind: string;
  /** The kubectl context. */
  readonly context?: string;
  /** In the form of RFC 3339. */
  readonly takenAt?: string;
  /** The kinds of which the snapshot has every object. */
  readonly listed: KindsByGroup;
  /** The other kinds that the cluster serves. They are no part of Crossplane, so they were not asked for. */
  readonly leftOut: KindsByGroup;
  readonly unlisted: readonly Unlisted[];
  /** How many objects come before the record. It is written last, so that it shows the record to be whole. */
  readonly objects: number;
}

/** Whether this is a record, of any version. */
export function isRecord({ apiVersion, kind }: Manifest): boolean {
  return kind === RECORD_TYPE.kind && apiVersion.startsWith(`${RECORD_GROUP}/`);
}

export function coverageOf(record: Manifest): Coverage {
  const unlisted = listOf(record.unlisted).map((entry): Unlisted => {
    const { group, kind, reason } = fieldsOf(entry);
    return { group: textOf(group) ?? '', kind: textOf(kind), reason: textOf(reason) ?? 'no reason was recorded' };
  });
  const has = (kinds: unknown, { group, kind }: GroupKind): boolean => listOf(fieldsOf(kinds)[group]).includes(kind);
  const failed = new Set(unlisted.map(({ group, kind }) => `${group}/${kind ?? ''}`));
  // A kind that the record names nowhere is not served by the cluster, which therefore has no such object.
  const isUnserved = (type: GroupKind): boolean =>
    !has(record.leftOut, type) && !failed.has(`${type.group}/`) && !failed.has(`${type.group}/${type.kind}`);
  return { covers: (type) => has(record.listed, type) || isUnserved(type), unlisted };
}
