import { AcknowledgedFinding, Finding, FindingObject } from './finding';
import { RuleViolation } from './violations';
import { ACKNOWLEDGE_ANNOTATION_PREFIX, SEVERITY_ANNOTATION_PREFIX } from '../model/keys';
import { FieldPath } from '../model/manifest';
import { ModelObject } from '../model/model-object';
import { UNUSED_ACKNOWLEDGEMENT } from '../rules/meta';
import { SEVERITIES, SeverityName } from '../rules/rule';

/** An acknowledgement that is not an annotation: one from a configuration file or from `Checks`. */
export interface AcknowledgementSetting {
  readonly rule: string;
  readonly reason: string;
  /** Where it was written, for the message if it goes unused: `in cdk8s-crossplane.yaml`. */
  readonly source: string;
  covers(object: ModelObject): boolean;
}

export interface CheckSettings {
  /** By rule id. A severity annotation on the object wins. */
  readonly severities?: Readonly<Record<string, SeverityName | 'off'>>;
  /** Those that match nothing are reported, so pass only those whose rules ran. */
  readonly acknowledgements?: readonly AcknowledgementSetting[];
}

export interface CheckResult {
  /** Worst first, then by place. Each is there once. */
  readonly findings: readonly Finding[];
  readonly acknowledged: readonly AcknowledgedFinding[];
}

/**
 * The objects whose setting decides a finding: the one to edit, or else all the others together. So one resource
 * cannot silence a finding about its whole Namespace, while either of two owners can speak for the pair.
 */
export function decidingObjects(
  objects: readonly ModelObject[],
  hasSetting: (object: ModelObject) => unknown,
): readonly ModelObject[] {
  const [first, ...others] = objects.filter(({ declared }) => declared);
  if (first && hasSetting(first)) {
    return [first];
  }
  return others.every(hasSetting) ? others : [];
}

/** Applies severities and acknowledgements, from the settings and from annotations. */
export function settle(violations: readonly RuleViolation[], settings: CheckSettings = {}): CheckResult {
  const findings = new Map<string, Finding>();
  const acknowledged = new Map<string, AcknowledgedFinding>();
  const unused = new Set(settings.acknowledgements);

  const add = ({ rule, violation }: RuleViolation): void => {
    const annotated = (prefix: string): string | undefined => {
      const read = (object: ModelObject): string | undefined =>
        object.annotation(prefix + rule.id)?.trim() || undefined;
      const [deciding] = decidingObjects(violation.objects, read);
      return deciding && read(deciding);
    };
    const matching =
      settings.acknowledgements?.filter(
        (setting) =>
          setting.rule === rule.id && decidingObjects(violation.objects, (object) => setting.covers(object)).length,
      ) ?? [];
    for (const setting of matching) {
      unused.delete(setting);
    }

    const written = annotated(SEVERITY_ANNOTATION_PREFIX);
    const severity =
      SEVERITIES.find((name) => name === written) ??
      settings.severities?.[rule.id] ??
      violation.severity ??
      rule.severity;
    if (severity === 'off') {
      return;
    }
    const objects = violation.objects
      .filter(({ declared }) => declared)
      .map((object) => describeObject(object, object === violation.objects[0] ? violation.field : undefined));
    const finding = {
      rule: rule.id,
      severity,
      outcome: violation.outcome,
      message: violation.message,
      fix: violation.fix,
      objects,
    };
    const [first] = objects;
    const key = [rule.id, finding.message, first?.file, first?.line, first?.constructPath, first?.unit].join('\n');
    const reason = annotated(ACKNOWLEDGE_ANNOTATION_PREFIX) ?? matching[0]?.reason;
    if (reason) {
      acknowledged.set(key, { ...finding, reason });
    } else {
      findings.set(key, finding);
    }
  };

  violations.forEach(add);
  for (const { rule, reason, source } of [...unused]) {
    add(unusedAcknowledgement(rule, reason, source, []));
  }
  return {
    findings: [...findings.values()].sort(compareFindings),
    acknowledged: [...acknowledged.values()].sort(compareFindings),
  };
}

export function unusedAcknowledgement(
  rule: string,
  reason: string,
  source: string,
  objects: readonly ModelObject[],
): RuleViolation {
  const message = `the acknowledgement of ${rule} ${source} (${JSON.stringify(reason)}) matches no finding, and would hide a new one`;
  return {
    rule: UNUSED_ACKNOWLEDGEMENT,
    violation: { objects, outcome: 'ignored', message, fix: 'remove the acknowledgement' },
  };
}

/** An object as findings and plans name it, at the line of `field` if one is given. */
export function describeObject(
  { apiVersion, kind, name, namespace, origin }: ModelObject,
  field?: FieldPath,
): FindingObject {
  const { file, line } = (field && origin.overrideOf?.(field)) ?? {
    file: origin.file,
    line: (field && origin.lineOf?.(field)) ?? origin.line,
  };
  return {
    apiVersion,
    kind,
    name,
    ...(namespace && { namespace }),
    ...(file && { file }),
    ...(line && { line }),
    ...(origin.constructPath && { constructPath: origin.constructPath }),
    ...(origin.unit && { unit: origin.unit.name }),
  };
}

export function compareFindings(left: Finding, right: Finding): number {
  const compare = (a = '', b = ''): number => (a < b ? -1 : Number(a > b));
  const [a, b] = [left.objects[0], right.objects[0]];
  return (
    SEVERITIES.indexOf(left.severity) - SEVERITIES.indexOf(right.severity) ||
    compare(a?.file ?? a?.constructPath, b?.file ?? b?.constructPath) ||
    (a?.line ?? 0) - (b?.line ?? 0) ||
    compare(left.rule, right.rule) ||
    compare(left.message, right.message)
  );
}
