import { blameOf, faultKeys, speakersFor, withMakers, withoutRepeatsOnSamples } from './composed-faults';
import { forReader } from './composed-text';
import { AcknowledgedFinding, Finding, FindingObject } from './finding';
import { RuleViolation } from './violations';
import { isSample } from '../model/composed';
import { ACKNOWLEDGE_ANNOTATION_PREFIX, SEVERITY_ANNOTATION_PREFIX } from '../model/keys';
import { FieldPath } from '../model/manifest';
import { ModelObject } from '../model/model-object';
import { isUnknown } from '../render/unknown';
import { UNUSED_ACKNOWLEDGEMENT } from '../rules/meta';
import { fixText, SEVERITIES, SeverityName, Violation } from '../rules/rule';
import { listed } from '../rules/wording';

/** An acknowledgement that is not an annotation: one from a configuration file or from `Checks`. */
export interface AcknowledgementSetting {
  readonly rule: string;
  readonly reason: string;
  /** Where it was written, for the message if it goes unused: `in cdk8s-crossplane.yaml`. */
  readonly source: string;
  /** The only unit that it counts in. */
  readonly unit?: string;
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
  const [first, ...others] = objects
    .filter(({ declared }) => declared)
    .map((object) => speakersFor(object).find(hasSetting));
  if (first) {
    return [first];
  }
  return others.every((other) => other !== undefined) ? others : [];
}

/** A finding belongs to the unit of the object to edit, whatever other units it involves. */
export function acknowledges(
  setting: AcknowledgementSetting,
  { rule, violation: { objects } }: RuleViolation,
): boolean {
  return (
    setting.rule === rule.id &&
    (!setting.unit || setting.unit === objects.find(({ declared }) => declared)?.delivered.origin.unit?.name) &&
    decidingObjects(objects, (object) => setting.covers(object)).length > 0
  );
}

/** Applies severities and acknowledgements, from the settings and from annotations. */
export function settle(violations: readonly RuleViolation[], settings: CheckSettings = {}): CheckResult {
  const groups = new Map<string, Group>();
  const faults = faultKeys(violations);
  const unused = new Set(settings.acknowledgements);

  const add = (found: RuleViolation): void => {
    const { rule, violation } = found;
    const annotated = (prefix: string): string | undefined => {
      const read = (object: ModelObject): string | undefined =>
        object.annotation(prefix + rule.id)?.trim() || undefined;
      const [deciding] = decidingObjects(violation.objects, read);
      return deciding && read(deciding);
    };
    const matching = settings.acknowledgements?.filter((setting) => acknowledges(setting, found)) ?? [];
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
    const reason = annotated(ACKNOWLEDGE_ANNOTATION_PREFIX) ?? matching[0]?.reason;
    const key = `${reason ? 'acknowledged' : ''}\n${faults.has(found) ? `${severity}\n${faults.get(found)}` : placeOf(found)}`;
    const earlier = faults.has(found) ? groups.get(key)?.violations : undefined;
    earlier?.push(violation);
    groups.set(key, { rule: rule.id, severity, reason, violations: earlier ?? [violation] });
  };

  withoutRepeatsOnSamples(violations).forEach(add);
  for (const { rule, reason, source } of [...unused]) {
    add(unusedAcknowledgement(rule, reason, source, []));
  }
  const all = [...groups.values()];
  return {
    findings: all
      .filter(({ reason }) => !reason)
      .map(findingOf)
      .sort(compareFindings),
    acknowledged: all
      .flatMap((group) => (group.reason ? [{ ...findingOf(group), reason: group.reason }] : []))
      .sort(compareFindings),
  };
}

/** One finding: a violation, or those that are one fault of a Composition. */
interface Group {
  readonly rule: string;
  readonly severity: SeverityName;
  readonly reason?: string;
  readonly violations: Violation[];
}

function placeOf({ rule, violation }: RuleViolation): string {
  const [first] = describeObjects({
    ...violation,
    objects: violation.objects.filter(({ declared }) => declared).slice(0, 1),
    field: violation.objects[0]?.declared ? violation.field : undefined,
  });
  return [rule.id, violation.message, first?.file, first?.line, first?.constructPath, first?.unit].join('\n');
}

function findingOf({ rule, severity, violations }: Group): Finding {
  const isOfSample = (violation: Violation): number => Number(violation.objects.some(isSample));
  const [first, ...rest] = violations.sort((a, b) => isOfSample(a) - isOfSample(b) || (a.message < b.message ? -1 : 1));
  const blame = blameOf(first);
  const subjectOf = (violation: Violation): string => {
    const { composite, entry } = blameOf(violation) ?? {};
    return String(entry === blame?.entry || composite !== blame?.composite ? composite : JSON.stringify(entry));
  };
  const where = blame?.entry === undefined ? '' : `in ${blame.composition}, `;
  const others = new Set(rest.filter((violation) => !isOfSample(violation)).map(subjectOf));
  others.delete(subjectOf(first));
  const likewise = others.size ? `; the same goes for ${listed([...others])}` : '';
  const objects = describeObjects({ ...first, objects: violations.flatMap((violation) => violation.objects) });
  return {
    rule,
    severity,
    outcome: first.outcome,
    message: forReader(`${where}${first.message}${likewise}`, first.objects),
    fix: forReader(fixText(first.fix), first.objects),
    objects,
  };
}

/** The objects of a finding. The first has the line to edit, which for a composed object is in its Composition. */
export function describeObjects({ objects, field }: Pick<Violation, 'objects' | 'field'>): FindingObject[] {
  const [first] = objects;
  return withMakers(objects).map((object) => {
    if (object === first?.composed?.composition) {
      const { line } = describeObject(first, field);
      return { ...describeObject(object), ...(line && { line }) };
    }
    return describeObject(object, object === first ? field : undefined);
  });
}

export function unusedAcknowledgement(
  rule: string,
  reason: string,
  source: string,
  objects: readonly ModelObject[],
): RuleViolation {
  const message =
    `the acknowledgement of ${rule} ${source} (${JSON.stringify(reason)}) matches no finding, ` +
    'and would hide a new one';
  return {
    rule: UNUSED_ACKNOWLEDGEMENT,
    violation: { objects, outcome: 'ignored', message, fix: 'remove the acknowledgement' },
  };
}

/** An object as findings and plans name it, at the line of `field` if one is given. */
export function describeObject(
  { apiVersion, kind, shownName: name, namespace, origin }: ModelObject,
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
    ...(namespace && !isUnknown(namespace) && { namespace }),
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
