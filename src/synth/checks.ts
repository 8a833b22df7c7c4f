import { IConstruct } from 'constructs';
import { adaptRule } from './adapt-rule';
import { IRule } from './custom-rule';
import { Finding, Severity } from './findings';
import { oneLineError } from './mistake';
import { isPathWithin } from './scope-settings';
import { Synthesis } from './synthesis';
import { ruleIdFault } from '../check/custom-rules';
import { SEVERITIES } from '../rules/rule';

/** A finding that you accept. */
export interface Acknowledgement {
  /** The id of the rule. */
  readonly rule: string;
  /** Why it is safe here. It is written into the manifests, where reviewers and the command line read it. */
  readonly reason: string;
}

/**
 * Configures the safety checks for a construct and everything under it.
 *
 * The checks run automatically at every synth of an app that contains any construct of this library. In an app that
 * contains none, `Checks.of(app)` switches them on.
 *
 * @example
 * Checks.of(chart).acknowledge({ rule: 'namespace-deadlock', reason: 'our runbook deletes the resources first' });
 * Checks.of(app).changeSeverity('credentials-unprotected', Severity.ERROR);
 */
export class Checks {
  /** The checks of an app, a chart or any other construct. */
  public static of(scope: IConstruct): Checks {
    return new Checks(scope);
  }

  private readonly synthesis: Synthesis;

  private constructor(private readonly scope: IConstruct) {
    this.synthesis = Synthesis.of(scope);
  }

  /**
   * Accepts a rule's findings in this scope, so that they are not printed and do not fail the synth.
   *
   * A finding lists one or more objects. It is in this scope if its first object is, or if all of its other objects
   * are.
   */
  public acknowledge(acknowledgement: Acknowledgement): void {
    const { rule, reason } = acknowledgement;
    if (!reason?.trim()) {
      throw oneLineError(
        `${this.where}: acknowledging "${rule}" hides its findings, so it needs a reason: say why this is safe`,
      );
    }
    this.synthesis.settings.acknowledge(this.scope, rule, reason);
  }

  /** Gives a rule's findings in this scope another severity. The innermost scope's setting wins. */
  public changeSeverity(rule: string, severity: Severity): void {
    this.requireSeverity(rule, severity);
    this.synthesis.settings.changeSeverity(this.scope, rule, severity);
  }

  /** Runs a rule of your own over the objects in this scope, at every synth. */
  public addRule(rule: IRule): void {
    const { settings } = this.synthesis;
    const fault = ruleIdFault(rule.id);
    if (fault) {
      throw oneLineError(`${this.where}: ${fault}`);
    }
    if (settings.isBuiltIn(rule.id)) {
      throw oneLineError(
        `${this.where}: "${rule.id}" is the id of a built-in rule, so their findings could not be told apart: ` +
          'choose another',
      );
    }
    this.requireSeverity(rule.id, rule.severity);
    settings.customRules.push(adaptRule(rule, this.scope));
  }

  /**
   * Runs the checks now, without printing or failing. Returns the findings that involve an object in this scope and are
   * not acknowledged.
   */
  public findings(): Finding[] {
    return this.synthesis
      .run()
      .findings.filter(
        ({ objects }) =>
          !objects.length || objects.some(({ constructPath }) => isPathWithin(constructPath, this.scope)),
      ) as unknown as Finding[];
  }

  private get where(): string {
    return `Checks.of(${this.scope.node.path || 'app'})`;
  }

  private requireSeverity(rule: string, severity: Severity): void {
    if (!SEVERITIES.includes(severity)) {
      throw oneLineError(
        `${this.where}: "${severity}" is not a valid severity for "${rule}": use ERROR, WARNING or NOTE`,
      );
    }
  }
}
