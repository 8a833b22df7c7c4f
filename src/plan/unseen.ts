import { Pair } from './changes/pairing';
import { violationAbout } from '../check/unseen';
import { RuleViolation } from '../check/violations';
import { groupBy } from '../model/collections/multimap';
import { identityOf, Unseen } from '../model/sources/unseen';
import { UNSEEN_CHANGE } from '../rules/meta';

export interface UnseenComparison {
  /** One for each unseen thing that is new, gone or different. */
  readonly violations: readonly RuleViolation[];
  readonly unchanged: readonly Unseen[];
}

/** Tells the unseen things that differ between two revisions, and so may hide a removal, from those that do not. */
export function compareUnseen({ before, after }: Pair<readonly Unseen[]>): UnseenComparison {
  const [was, is] = [before, after].map((unseen) => groupBy(unseen, identityOf));
  const violations: RuleViolation[] = [];
  const unchanged: Unseen[] = [];
  for (const identity of new Set([...is.keys(), ...was.keys()])) {
    const [old = [], current = []] = [was.get(identity), is.get(identity)];
    const unseen = current[0] ?? old[0];
    if (fingerprintsOf(old) === fingerprintsOf(current)) {
      unchanged.push(unseen);
      continue;
    }
    const breaks = current[0]?.severity === 'error' && old[0]?.severity !== 'error';
    const severity = breaks ? 'error' : unseen.removesNothing ? 'note' : 'warning';
    const message = unseen.change ?? `${describeChange(unseen, old.length > 0, current.length > 0)}: ${unseen.reason}`;
    violations.push({ rule: UNSEEN_CHANGE, violation: violationAbout(unseen, message, severity) });
  }
  return { violations, unchanged };
}

function fingerprintsOf(unseen: readonly Unseen[]): string {
  return JSON.stringify([...new Set(unseen.map(({ fingerprint }) => fingerprint))].sort());
}

function describeChange({ what }: Unseen, inBefore: boolean, inAfter: boolean): string {
  if (inBefore && inAfter) {
    return `${what} has changed, and the plan cannot show what that does`;
  }
  return inAfter
    ? `the plan cannot show what ${what} delivers after this change`
    : `the plan cannot show what ${what} delivered before this change, so it may lack a removal`;
}
