import { GroupKind } from '../../catalog/facts';

/** Kinds that a snapshot asked the cluster for and did not get. */
export interface Unlisted {
  readonly group: string;
  /** Undefined if the cluster did not even say which kinds the group has. */
  readonly kind?: string;
  /** Such as `forbidden`. */
  readonly reason: string;
}

/**
 * How much of a cluster a snapshot shows. An object that is in a snapshot exists. One that is not in it is known not to
 * exist only if `covers` says so.
 */
export interface Coverage {
  /** Set if the snapshot covers no kind for certain, as with the output of `kubectl get`. It is a clause that says why. */
  readonly unknownBecause?: string;
  readonly unlisted: readonly Unlisted[];
  /** Whether the snapshot has every object of this kind that the cluster had, in every namespace. */
  covers(type: GroupKind): boolean;
}

export function unknownCoverage(unknownBecause: string): Coverage {
  return { covers: () => false, unknownBecause, unlisted: [] };
}

/** Whether the snapshot has all that `snapshot` asks for. It never asks for workloads or ConfigMaps as a whole. */
export function isComplete({ unknownBecause, unlisted }: Coverage): boolean {
  return unknownBecause === undefined && unlisted.length === 0;
}

const NAMED_KINDS = 5;

/** What the snapshot lacks, as sentences without a full stop. Empty if it is complete. */
export function describeGaps({ unknownBecause, unlisted }: Omit<Coverage, 'covers'>): string[] {
  if (unknownBecause) {
    return [`the snapshot may show only a part of the cluster, because ${unknownBecause}`];
  }
  return [...new Set(unlisted.map(({ reason }) => reason))].map((reason) => {
    const names = unlisted
      .filter((each) => each.reason === reason)
      .map(({ group, kind }) => (kind ? [kind, group].filter(Boolean).join('.') : `the kinds of ${group}`));
    const others = names.length > NAMED_KINDS ? ` and ${names.length - NAMED_KINDS} more` : '';
    return `the snapshot could not list ${names.slice(0, NAMED_KINDS).join(', ')}${others}: ${reason}`;
  });
}
