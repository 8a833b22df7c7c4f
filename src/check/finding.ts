import { OutcomeName, SeverityName } from '../rules/rule';

/** An object as a finding names it. Never holds any of the object's data. */
export interface FindingObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string;
  readonly file?: string;
  /** For the first object, the line of the field to edit; for the others, where the object starts. */
  readonly line?: number;
  readonly constructPath?: string;
  /** The name of the unit that delivers it. */
  readonly unit?: string;
}

/** A violation with its final severity. This is the shape of the JSON report. */
export interface Finding {
  readonly rule: string;
  readonly severity: SeverityName;
  readonly outcome: OutcomeName;
  readonly message: string;
  readonly fix: string;
  readonly objects: readonly FindingObject[];
}

/** A finding that someone accepted, with their reason. */
export interface AcknowledgedFinding extends Finding {
  readonly reason: string;
}
