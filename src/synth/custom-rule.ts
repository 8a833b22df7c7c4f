import { FindingObject, Outcome, Severity } from './findings';

/** A rule of your own, which `Checks.addRule` runs at every synth. */
export interface IRule {
  /** The id in findings and acknowledgements: lowercase words joined by hyphens, at most 50 characters. */
  readonly id: string;
  /** The severity of what the rule reports. */
  readonly severity: Severity;
  /** Looks at the objects and reports what is wrong. */
  check(context: IRuleContext): void;
}

/** What a rule can see and do. */
export interface IRuleContext {
  /** Every object in the scope that the rule was added to, whichever library made it. */
  readonly objects: RenderedObject[];
  /** The objects of the app that this one needs directly: its config, Secrets, Namespace, Provider and references. */
  needs(subject: RenderedObject): RenderedObject[];
  /** The objects of the app that need this one directly. */
  neededBy(subject: RenderedObject): RenderedObject[];
  /** Reports a fault. */
  report(violation: Violation): void;
}

/** An object as it will be written. */
export interface RenderedObject extends FindingObject {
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
  readonly objects: RenderedObject[];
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
