import { SourceDocument } from '../manifest';
import { sha256 } from '../sha256';

/**
 * Something that decides what a cluster gets, and that we could not read: a remote chart, a composition function that
 * we cannot run, a file that does not parse. Each stage returns these with its result, and never treats one as empty.
 */
export interface Unseen {
  /** Names it in messages, and finds it again in another revision: `the chart redis of Application/cache`. */
  readonly what: string;
  /** Why it cannot be seen, as a clause that follows a colon: `it is in another repository`. */
  readonly reason: string;
  /** What the user can do about that. */
  readonly remedy: string;
  /**
   * Differs between two revisions whenever the unseen contents may. Make it with `fingerprintOf`. It is never shown.
   */
  readonly fingerprint: string;
  /** The name of the unit that it belongs to. */
  readonly unit?: string;
  readonly file?: string;
  readonly line?: number;
  /** The objects that a finding about it names, such as the Application or the composite. */
  readonly objects?: readonly SourceDocument[];
  /**
   * Makes `check` report it as a finding. Set it where the repository or the machine is at fault, and leave it out
   * where nothing is wrong, as with a remote chart.
   */
  readonly severity?: 'error' | 'warning';
  /** For what only a comparison of two revisions finds: a full sentence that says what changed. */
  readonly change?: string;
  /** Whether a change to it is known to remove nothing, so that `plan` gives a note and not a warning. */
  readonly removesNothing?: boolean;
}

/** A digest of JSON values. It may cover Secrets, so it stays in memory. */
export function fingerprintOf(...parts: readonly unknown[]): string {
  return sha256().update(JSON.stringify(parts)).digest('base64');
}

/** A key that is the same for one unseen thing in two revisions, or in two clusters that share a unit. */
export function identityOf({ unit = '', what }: Unseen): string {
  return `${unit}\n${what}`;
}
