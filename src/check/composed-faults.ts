import type { RuleViolation } from './violations';
import { compositesAbove, isSample } from '../model/composed';
import { FieldPath, fieldsOf, isFields, valueAt } from '../model/manifest';
import { ModelObject } from '../model/model-object';
import { Composition, splitFieldPath } from '../render/composition';
import { isUnknown } from '../render/unknown';
import { Violation } from '../rules/rule';

/** The Composition that causes a violation, and the composite in which the violation appears. */
export interface Blame {
  readonly composition: ModelObject;
  readonly composite: ModelObject;
  /** The entry and its pattern. Missing if the fault is in the pipeline as a whole. */
  readonly entry?: string;
  readonly pattern?: string;
}

/** Finds the Composition that causes a violation, if one does. Rules do not say, so it goes by the violation's objects. */
export function blameOf({ objects }: Pick<Violation, 'objects'>): Blame | undefined {
  const [first, second, third] = objects.filter(({ declared }) => declared);
  const composed = first?.composed;
  if (composed?.composition) {
    return { ...composed, composition: composed.composition };
  }
  const namesOneComposite = second && !third && second.role !== 'composition' && second.role !== 'definition';
  return first?.role === 'composition' && namesOneComposite ? { composition: first, composite: second } : undefined;
}

/**
 * Gives one key to the violations that are one fault of a Composition, seen in different composites.
 * Those that no Composition is to blame for have none.
 */
export function faultKeys(violations: readonly RuleViolation[]): Map<RuleViolation, string> {
  const keys = new Map<RuleViolation, string>();
  const counts = new Map<string, number>();
  for (const each of violations) {
    const blame = blameOf(each.violation);
    if (blame) {
      const { composition, composite, entry, pattern } = blame;
      const { field = [], outcome } = each.violation;
      const place = [each.rule.id, outcome, composition.key, composition.origin.file, pattern, ...field].join('\n');
      // One field of one composite's resource can be wrong in several ways.
      const inComposite = `${place}\n${entry}\n${composite.key}\n${composite.delivered.origin.file}`;
      const ordinal = counts.get(inComposite) ?? 0;
      counts.set(inComposite, ordinal + 1);
      keys.set(each, `${place}\n${ordinal}`);
    }
  }
  return keys;
}

/** Leaves out the faults of samples that a real composite has too. */
export function withoutRepeatsOnSamples(violations: readonly RuleViolation[]): readonly RuleViolation[] {
  const isOfSample = ({ violation }: RuleViolation): boolean => violation.objects.some(isSample);
  if (!violations.some(isOfSample)) {
    return violations;
  }
  const keys = faultKeys(violations);
  const real = new Set([...keys].flatMap(([each, key]) => (isOfSample(each) ? [] : key)));
  return violations.filter((each) => !isOfSample(each) || !real.has(keys.get(each) ?? ''));
}

/**
 * The objects that a finding lists: the Composition where a composed object comes first, and the composites. Never a
 * sample.
 */
export function withMakers(objects: readonly ModelObject[]): ModelObject[] {
  const listed = !objects.some(({ composed }) => composed)
    ? objects
    : objects.flatMap((object) => {
        const composition = object.composed?.composition;
        const composites = compositesAbove(object).reverse();
        return composition ? [composition, ...composites, object] : [object, ...composites];
      });
  return [...new Set(listed)].filter((object) => object.declared && !isSample(object));
}

/** The objects on which an acknowledgement or a severity for this one can be set: its Composition, its composites, itself. */
export function speakersFor(object: ModelObject): ModelObject[] {
  if (!object.composed) {
    return [object];
  }
  const { composition } = object.composed;
  return [...(composition ? [composition] : []), ...compositesAbove(object).reverse(), object].filter(
    (each) => !each.origin.sample,
  );
}

/** These rules report a field that must not be there. A step that was not run could only add fields, so they stay errors. */
const RULES_ABOUT_PRESENCE: readonly string[] = ['unknown-field', 'unsupported-field'];

/**
 * Drops a violation about a value that is unknown. Lowers an error to a warning if a pipeline step that was not run may
 * still set the missing field.
 */
export function allowForUnknowns(found: RuleViolation): RuleViolation[] {
  const { rule, violation } = found;
  const [first] = violation.objects;
  if (!first?.composed) {
    return [found];
  }
  const { field = [] } = violation;
  if (field[0] !== 'metadata' && isAtUnknown(first, field)) {
    return [];
  }
  const value = valueAt(first.manifest, ...field);
  // A template writes a null for what it does not find, and a sample has only what its XRD describes.
  const mayLackValue = first.composed.incomplete || (value === null && isSample(first));
  const isScalarOrList = value !== undefined && value !== null && !isFields(value);
  const isWrittenOut = RULES_ABOUT_PRESENCE.includes(rule.id) || (field.length > 0 && isScalarOrList);
  const isHarmless =
    (rule.id === 'unknown-field' && isCopiedAlongInLegacyMode(first, field)) ||
    (rule.id === 'missing-field' && mayBePartialApply(first)) ||
    (rule.id === 'invalid-secret-reference' && hasOnlyAGuessedSecret(first));
  const isUnproven =
    ((mayLackValue && !isWrittenOut) || isHarmless) && (violation.severity ?? rule.severity) === 'error';
  return [isUnproven ? { rule, violation: { ...violation, severity: 'warning' } } : found];
}

/** Whether the field only comes with an object that a patch copies whole. The legacy mode lets the API server drop it. */
function isCopiedAlongInLegacyMode({ composed }: ModelObject, field: FieldPath): boolean {
  const composition = composed?.composition && Composition.of(composed.composition);
  const entry = composition?.isLegacy ? composition.entries.find(({ name }) => name === composed?.entry) : undefined;
  if (!entry || valueAt(entry.written.base, ...field) !== undefined) {
    return false;
  }
  const writes = (target: FieldPath): boolean => field.every((step, depth) => [step, '*'].includes(target[depth]));
  return !entry.patches.some(({ target, to = '' }) => target === 'resource' && writes(splitFieldPath(to)));
}

/**
 * Whether the object may exist already with the fields that it lacks. A pipeline's resources are applied server-side, so
 * one can set a few fields of an object that something else made. Such an object is not named after the composite.
 */
function mayBePartialApply(object: ModelObject): boolean {
  const composition = object.composed?.composition;
  const isPipeline = composition !== undefined && !Composition.of(composition).isLegacy;
  const isNamedForComposite =
    object.metadata.generateName !== undefined ||
    compositesAbove(object).some(({ name }) => object.name.includes(name));
  return isPipeline && object.role === 'other' && !isNamedForComposite;
}

/** Whether the object names a connection Secret only because we gave a sample one. A real composite may have none. */
function hasOnlyAGuessedSecret(object: ModelObject): boolean {
  const values = Object.values(fieldsOf(object.spec.writeConnectionSecretToRef));
  const isGuessed = (value: unknown): boolean =>
    isUnknown(value) && String(value).includes('writeConnectionSecretToRef');
  return isSample(object) && values.length > 0 && values.every(isGuessed);
}

function isAtUnknown({ manifest }: ModelObject, field: FieldPath): boolean {
  const value = valueAt(manifest, ...field);
  // The length of a list of unknown values is invented too.
  return (
    (Array.isArray(value) && value.length > 0 && value.every(isUnknown)) ||
    field.some((_, depth) => isUnknown(valueAt(manifest, ...field.slice(0, depth + 1))))
  );
}
