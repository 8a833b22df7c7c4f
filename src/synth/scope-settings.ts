import { IConstruct } from 'constructs';
import { AcknowledgementSetting, decidingObjects } from '../check/settle';
import { RuleViolation } from '../check/violations';
import { ACKNOWLEDGE_ANNOTATION_PREFIX, SEVERITY_ANNOTATION_PREFIX } from '../model/keys';
import { ModelObject } from '../model/model-object';
import { RULES } from '../rules';
import { STRICTER_AT_SYNTH } from '../rules/at-synth';
import { META_RULES } from '../rules/meta';
import { Rule, SeverityName } from '../rules/rule';
import { likelyMeant } from '../rules/wording';

interface ScopedValue {
  readonly scope: IConstruct;
  readonly rule: string;
  readonly value: string;
}

type Annotate = (object: ModelObject, key: string, value: string) => void;

/**
 * Whether a finding's construct path is that of this construct or of one below it. Such a path leaves out a final
 * `/Resource`.
 */
export function isPathWithin(constructPath: string | undefined, scope: IConstruct): boolean {
  return !scope.node.scope || `${constructPath}/Resource/`.startsWith(`${scope.node.path}/`);
}

export function isWithin({ origin }: ModelObject, scope: IConstruct): boolean {
  return isPathWithin(origin.constructPath, scope);
}

/** What `Checks` was told, for one app. */
export class ScopeSettings {
  public readonly customRules: Rule[] = [];
  /** Whether the app is to write no annotation that tells `check` nothing new. */
  public isVerbatim = false;
  private readonly reasons: ScopedValue[] = [];
  private readonly severities: ScopedValue[] = [];

  public acknowledge(scope: IConstruct, rule: string, reason: string): void {
    this.reasons.push({ scope, rule, value: reason });
  }

  public changeSeverity(scope: IConstruct, rule: string, severity: SeverityName): void {
    this.severities.push({ scope, rule, value: severity });
  }

  public isBuiltIn(rule: string): boolean {
    return [...RULES, ...META_RULES].some(({ id }) => id === rule);
  }

  private get ruleIds(): string[] {
    return [...RULES, ...META_RULES, ...this.customRules].map(({ id }) => id);
  }

  /**
   * A message for each setting that names an unknown rule. This is checked at synth, because a rule may be added after
   * its settings.
   */
  public unknownRules(): string[] {
    const ids = this.ruleIds;
    return [...this.reasons, ...this.severities]
      .filter(({ rule }) => !ids.includes(rule))
      .map(({ scope, rule }) => {
        const meant = likelyMeant(rule, ids);
        return (
          `Checks.of(${scope.node.path || 'app'}) names the rule "${rule}", which does not exist, ` +
          'so the setting does nothing: ' +
          (meant ? `write "${meant}"` : 'run `cdk8s-crossplane explain` for the ids')
        );
      });
  }

  public get acknowledgements(): AcknowledgementSetting[] {
    const ids = this.ruleIds;
    return this.reasons
      .filter(({ rule }) => ids.includes(rule))
      .map(({ scope, rule, value }) => ({
        rule,
        reason: value,
        source: `on ${scope.node.path || 'the app'}`,
        covers: (object) => isWithin(object, scope),
      }));
  }

  /** The severities that are set on the whole app. They also apply to findings that name no object. */
  public get appSeverities(): Record<string, SeverityName> {
    return Object.fromEntries(
      this.severities.filter(({ scope }) => !scope.node.scope).map(({ rule, value }) => [rule, value as SeverityName]),
    );
  }

  /**
   * Writes the settings that apply as annotations on the objects of each violation, so that `check` gives the same
   * result as synth.
   */
  public annotate(violations: readonly RuleViolation[], annotate: Annotate): void {
    const isAsCheckHasIt = ({ scope, rule, value }: ScopedValue): boolean =>
      this.isVerbatim && !scope.node.scope && value === 'warning' && STRICTER_AT_SYNTH.includes(rule);
    for (const [prefix, settings] of [
      [ACKNOWLEDGE_ANNOTATION_PREFIX, this.reasons],
      [SEVERITY_ANNOTATION_PREFIX, this.severities.filter((setting) => !isAsCheckHasIt(setting))],
    ] as const) {
      if (!settings.length) {
        continue;
      }
      // The innermost scope wins, and within a scope the latest call.
      const ranked = [...settings].reverse().sort((a, b) => b.scope.node.scopes.length - a.scope.node.scopes.length);
      for (const { rule, violation } of violations) {
        const ofRule = ranked.filter((setting) => setting.rule === rule.id);
        const valueFor = (object: ModelObject): string | undefined =>
          ofRule.find(({ scope }) => isWithin(object, scope))?.value;
        for (const object of decidingObjects(violation.objects, valueFor).filter(({ composed }) => !composed)) {
          annotate(object, prefix + rule.id, valueFor(object) as string);
        }
      }
    }
  }
}
