/** How sure and how serious a finding is. */
export enum Severity {
  /** The manifests prove the harm. Synth fails. */
  ERROR = 'error',
  /**
   * The harm depends on something outside the manifests, or on a deletion that nobody has requested yet. Synth prints
   * it.
   */
  WARNING = 'warning',
  /** Something could not be judged. Only `Checks.findings()` shows it. */
  NOTE = 'note',
}

/** What would happen if the manifests were used as they are. */
export enum Outcome {
  /** An external resource is deleted. */
  DESTROYED = 'destroyed',
  /** An object never becomes ready, or never finishes deleting. */
  STUCK = 'stuck',
  /** An external resource is left behind with nothing managing it. */
  LEAKED = 'leaked',
  /** An external resource that belongs to something else is taken over. */
  ADOPTED = 'adopted',
  /** The API server or the provider refuses the object. */
  REJECTED = 'rejected',
  /** A setting has no effect. */
  IGNORED = 'ignored',
  /** Something that looks protected is not. */
  UNPROTECTED = 'unprotected',
  /** A name or selector leads to something that was not meant. */
  WRONG_TARGET = 'wrong-target',
}

/** An object that a finding is about. */
export interface FindingObject {
  /** The object's API version. */
  readonly apiVersion: string;
  /** The object's kind. */
  readonly kind: string;
  /** The object's name. */
  readonly name: string;
  /**
   * The object's namespace.
   *
   * @default - the object is cluster-scoped, or leaves its namespace to whatever applies it
   */
  readonly namespace?: string;
  /** The path of the construct that renders the object. */
  readonly constructPath: string;
}

/** One fault that a rule found. */
export interface Finding {
  /** The id of the rule. */
  readonly rule: string;
  /** The severity, after any change made with `Checks.changeSeverity`. */
  readonly severity: Severity;
  /** What would happen. */
  readonly outcome: Outcome;
  /** Names the objects and the consequence. */
  readonly message: string;
  /** What to do about it. */
  readonly fix: string;
  /** Every object involved, the one to edit first. */
  readonly objects: FindingObject[];
}
