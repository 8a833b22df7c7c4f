import { Outcome, Severity } from './findings';

/** A rule of your own, which `Checks.addRule` runs at every synth, and `--rules` in `check` and `plan`. */
export interface IRule {
  /** The id in findings and acknowledgements: lowercase words joined by hyphens, at most 50 characters. */
  readonly id: string;
  /** The severity of what the rule reports. */
  readonly severity: Severity;
  /**
   * Looks at the objects and reports what is wrong. Where there are Compositions it is called a second time, with sample
   * composites added, so it should keep nothing between calls.
   */
  check(context: IRuleContext): void;
}

/** What a rule can see and do. */
export interface IRuleContext {
  /** Every object in the scope that the rule was added to, whichever library made it. */
  readonly objects: IRenderedObject[];
  /** The objects of the app that this one needs directly: its config, Secrets, Namespace, Provider and references. */
  needs(subject: IRenderedObject): IRenderedObject[];
  /** The objects of the app that need this one directly. */
  neededBy(subject: IRenderedObject): IRenderedObject[];
  /** Reports a fault. */
  report(violation: Violation): void;
}

// This is not a struct, because Python spreads a struct in the last parameter into keyword arguments, and
// `context.needs(subject)` would then fail.
/** An object as it will be written. */
export interface IRenderedObject {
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
  /** The path of the construct that renders the object. Empty on the command line. */
  readonly constructPath: string;
  /** The whole manifest. */
  readonly manifest: any;
  /** Whether it is a Crossplane managed resource. */
  readonly managed: boolean;
  /** Whether deleting it may delete an external resource. */
  readonly deletesExternalResource: boolean;
}

/** A fault that a rule of your own reports. */
export interface Violation {
  /** Every object involved, the one to edit first. */
  readonly objects: IRenderedObject[];
  /** Names the objects and the consequence. */
  readonly message: string;
  /** What to do about it. */
  readonly fix: string;
  /**
   * What would happen.
   *
   * @default Outcome.UNPROTECTED
   */
  readonly outcome?: Outcome;
}
