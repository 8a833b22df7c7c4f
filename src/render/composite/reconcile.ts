import { EntryOrigin, generatedName, Owner } from './composed-object';
import { CompositeDefinition } from './definition';
import { Library } from './library';
import { labelOf, observedComposite } from './observed-composite';
import { neverReady } from './readiness';
import { entriesNamedIn, mayMake } from './unseen-entries';
import { isUnderProviderDomain } from '../../catalog/groups';
import { isSample, Remark, Rendering, RenderingGap } from '../../model/composed';
import { Fields, hasPlaceholder, Manifest, textOf, valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { scopeOf } from '../../model/scope';
import { Composition } from '../composition';
import { Outcome, Pipeline, Subject } from '../pipeline/pipeline';
import { Failure } from '../pipeline/run';
import { mapLeaves } from '../pipeline/values';
import { containsUnknown, isUnknown, unknownResult, unknownValue } from '../unknown';

export type Result = Pick<Rendering, 'objects' | 'gaps' | 'unseenEntries' | 'remarks'>;

/** What is needed to render one composite resource. */
export interface Task {
  readonly composite: ModelObject;
  readonly definition?: CompositeDefinition;
  readonly pipeline: Pipeline;
  readonly library: Library;
  /** The composite in the earlier revision of a plan, whose objects exist in the cluster. */
  readonly earlier?: Rendering;
  /** For a sample: the keys that other samples' resources have taken. */
  readonly sampleKeys?: Set<string>;
}

/** A failure that no value of the composite can have caused. */
const BAD_INPUT = /^the template cannot be parsed|is not a field that the function knows$/;

/** What the cluster holds for a composite once Crossplane has reconciled it. */
export function reconcile(task: Task): Result {
  const { composite, definition, pipeline, library, earlier } = task;
  const { composition } = pipeline;
  if (
    earlier?.composition &&
    Composition.of(earlier.composition).matchesByPosition &&
    !composition.isLegacy &&
    earlier.objects.length
  ) {
    return unchanged(task, [], [{ type: 'entries-unnamed' }]);
  }

  const existing = existingObjects(composition, earlier);
  const observed = observedComposite(composite, definition, composition);
  const forcedNamespace =
    definition?.scope === 'Namespaced' ? textOf(valueAt(observed, 'metadata', 'namespace')) : undefined;
  const owner = new Owner(composite, observed, forcedNamespace);
  let subject: Subject = {
    composite: observed,
    label: labelOf(composite),
    statusSchema: definition?.statusSchema,
    lookup: (requirement) => library.lookUp(requirement, composite),
    complete: (entry, resource) => owner.complete(entry, resource, existing.get(entry)),
  };
  let outcome = pipeline.settle(subject);
  if (outcome.fatal) {
    subject = { ...subject, composite: asInCluster(observed) };
    outcome = pipeline.settle(subject);
  }
  if (outcome.fatal) {
    return failed(task, subject, outcome.fatal);
  }
  if ([...existing.keys()].some((entry) => !outcome.resources.has(entry))) {
    // Some entries are made only for a composite that has them already.
    const kept = pipeline.settle(subject, new Map(Array.from(existing, ([entry, { manifest }]) => [entry, manifest])));
    outcome = {
      ...outcome,
      resources: new Map([...kept.resources, ...outcome.resources]),
      makers: new Map([...kept.makers, ...outcome.makers]),
      ...(kept.gaps.length > outcome.gaps.length && { gaps: kept.gaps, skipped: kept.skipped }),
    };
  }
  return applied(task, subject, outcome, owner, existing);
}

/** Crossplane changes nothing, so the objects of the earlier revision stay as they are. */
export function unchanged(
  { composite, earlier }: Pick<Task, 'composite' | 'earlier'>,
  gaps: readonly RenderingGap[],
  remarks: readonly Remark[],
): Result {
  const objects = (earlier?.objects ?? []).map((object) => carriedOver(object, composite));
  return { objects, gaps, remarks, unseenEntries: earlier?.unseenEntries ?? [] };
}

function carriedOver(object: ModelObject, composite: ModelObject): ModelObject {
  const { manifest, origin, composed } = object;
  const { file, line, constructPath } = origin;
  const moved = {
    file,
    line,
    constructPath,
    unit: composite.origin.unit,
    composed: composed && { ...composed, composite },
  };
  return new ModelObject({ manifest, origin: moved }, object, true);
}

/** The objects of the earlier revision, under the entry that each belongs to now. */
function existingObjects(composition: Composition, earlier: Rendering | undefined): Map<string, ModelObject> {
  const existing = new Map(earlier?.objects.map((object) => [object.composed?.entry as string, object]));
  const was = earlier?.composition && Composition.of(earlier.composition);
  if (!was?.isLegacy || !composition.isLegacy || !(was.matchesByPosition || composition.matchesByPosition)) {
    return existing;
  }
  const inOrder = composition.entries.map(
    ({ name }, position) => [name, existing.get(was.entries[position]?.name)] as const,
  );
  return new Map(inOrder.filter((pair): pair is [string, ModelObject] => pair[1] !== undefined));
}

/**
 * A second chance for a pipeline that fails. A later step fills placeholders in, so the function never sees them. And
 * whatever applies a composite annotates it, and a failed reconcile gives it a status.
 */
function asInCluster(composite: Fields): Fields {
  const spec = mapLeaves(composite.spec, (leaf) =>
    hasPlaceholder(leaf) && !isUnknown(leaf) ? unknownResult(leaf) : leaf,
  );
  const metadata = { annotations: {}, ...(composite.metadata as Fields) };
  return { ...composite, metadata, spec, status: { conditions: [{ type: 'Synced', status: 'False' }] } };
}

function failed(task: Task, subject: Subject, failure: Failure): Result {
  const { definition } = task;
  const { step, message } = failure;
  // Patches pass an unknown value on. A template may well reject one, or miss a default of an XRD that is not here.
  const mayBeOurs =
    !step.listsResources && (!definition || isSample(task.composite) || containsUnknown(subject.composite.spec));
  const proven = BAD_INPUT.test(message) || !(mayBeOurs || isUnknown(message));
  const gap = {
    reason: `step ${JSON.stringify(step.name)} fails on values that are not known here (${message})`,
    remedy: definition ? 'add a composite resource with real values to the input' : 'add its XRD to the input',
  };
  return unchanged(task, proven ? [] : [gap], [remarkOn(failure, proven, task)]);
}

function remarkOn({ step, message, path, missingMapKey }: Failure, proven: boolean, { earlier }: Task): Remark {
  const worked = earlier !== undefined && !earlier.gaps.length && earlier.remarks.every(({ type }) => type !== 'fatal');
  const field = path ? [...step.inputField, ...path] : step.field;
  return { type: 'fatal', step: step.name, field, message, missingMapKey, proven, worked };
}

function applied(
  task: Task,
  subject: Subject,
  outcome: Outcome,
  owner: Owner,
  existing: ReadonlyMap<string, ModelObject>,
): Result {
  const { composite, pipeline, earlier } = task;
  const { composition } = pipeline;
  const remarks: Remark[] = [];
  const objects = new Map<string, ModelObject>();
  const gaps = [...outcome.gaps];
  for (const [entry, rendered] of outcome.resources) {
    if (isUnknown(rendered.kind) || isUnknown(rendered.apiVersion)) {
      gaps.push({
        reason: `the kind of ${JSON.stringify(entry)} is not known here`,
        remedy: 'write the kind out in the Composition',
      });
      continue;
    }
    const old = existing.get(entry);
    const made = objectOf(task, outcome, entry, owner.complete(entry, withoutGuesses(task, outcome, rendered), old));
    const object = old ? made : apartFromOtherSamples(task, made);
    const changesKind = old && (old.group !== object.group || old.kind !== object.kind);
    if (changesKind && composition.isLegacy) {
      return unchanged(task, [], [{ type: 'kind-refused', object: old, kind: object.kind }]);
    }
    objects.set(entry, object);
    remarks.push(...(changesKind ? [{ type: 'abandoned', object: old, successor: object } as const] : []));
    remarks.push(...remarksOnMetadata(object, rendered, owner, old));
  }
  if (remarks.some((remark) => remark.type === 'cluster-scoped' && remark.proven)) {
    return unchanged(
      task,
      [],
      remarks.filter(({ type }) => type === 'cluster-scoped'),
    );
  }

  for (const entry of new Set([...outcome.repeatedNames, ...composition.repeatedNames])) {
    const object = objects.get(entry);
    remarks.push(...(object ? [{ type: 'named-twice', object } as const] : []));
  }
  for (const [entry, failure] of outcome.failedEntries) {
    remarks.push(remarkOn(failure, !isUnknown(failure.message), task));
    const old = existing.get(entry);
    if (old) {
      objects.set(entry, carriedOver(old, composite));
    }
  }
  if (outcome.droppedStatus.length) {
    remarks.push({ type: 'status-dropped', fields: outcome.droppedStatus });
  }
  if (!gaps.length) {
    remarks.push(...neverReady(pipeline, subject, outcome, objects));
  }
  const tracked = new Set(existing.values());
  for (const old of earlier?.objects ?? []) {
    const entry = old.composed?.entry as string;
    if (!tracked.has(old)) {
      remarks.push({ type: 'abandoned', object: old });
    } else if (!objects.has(entry) && outcome.skipped.length && mayMake(outcome.skipped, entry)) {
      objects.set(entry, carriedOver(old, composite));
    }
  }
  const stillNamed = earlier?.unseenEntries.filter((entry) => mayMake(outcome.skipped, entry)) ?? [];
  const unseenEntries = [...new Set([...entriesNamedIn(outcome.skipped), ...stillNamed])].filter(
    (entry) => !objects.has(entry),
  );
  return { objects: [...objects.values()], gaps, remarks, unseenEntries };
}

/** A template prints `<no value>` for what it does not find. If we may have withheld that value, it is unknown. */
function withoutGuesses({ composite, pipeline, definition }: Task, { gaps }: Outcome, resource: Fields): Fields {
  const hasTemplate = pipeline.composition.steps.some(({ input }) => input.kind === 'GoTemplate');
  if (!hasTemplate || (definition && !isSample(composite) && !gaps.length && !pipeline.state.isReadByTemplate)) {
    return resource;
  }
  const missing = unknownValue('missing');
  return mapLeaves(resource, (leaf) =>
    typeof leaf === 'string' ? leaf.replace(/<no value>|%!s\(<nil>\)|<nil>/g, () => missing) : leaf,
  ) as Fields;
}

function objectOf(
  { composite, definition, pipeline, library }: Task,
  outcome: Outcome,
  entry: string,
  manifest: Manifest,
): ModelObject {
  const { composition } = pipeline;
  const step = outcome.makers.get(entry);
  const incomplete = outcome.gaps.length > 0 || (!definition && !step?.listsResources);
  const pattern = composition.patternOf(entry, composite.name);
  const origin = new EntryOrigin(
    { composite, composition: composition.object, entry, pattern, incomplete },
    composition,
    step,
  );
  let classification = library.model.index.classify(manifest);
  if (
    definition?.scope === 'Namespaced' &&
    classification.namespaced === false &&
    !isClusterScoped(manifest, classification)
  ) {
    // The scope was only a guess, and a namespaced composite makes namespaced resources.
    classification = { ...classification, namespaced: true };
  }
  const lacksNamespace = !definition && classification.namespaced && !valueAt(manifest, 'metadata', 'namespace');
  if (lacksNamespace) {
    const metadata = { ...(manifest.metadata as Fields), namespace: composite.namespace ?? unknownValue('namespace') };
    return new ModelObject({ manifest: { ...manifest, metadata }, origin }, classification, true);
  }
  return new ModelObject({ manifest, origin }, classification, true);
}

/** Samples share one model, though they would never share a cluster, so a fixed name must not make two of them one object. */
function apartFromOtherSamples({ sampleKeys, library }: Task, object: ModelObject): ModelObject {
  if (!sampleKeys?.has(object.key) && !(sampleKeys && library.model.index.find(object))) {
    sampleKeys?.add(object.key);
    return object;
  }
  const metadata = { ...object.metadata, name: generatedName(object.name, labelOf(object)) };
  return new ModelObject({ manifest: { ...object.manifest, metadata }, origin: object.origin }, object, true);
}

function isClusterScoped(manifest: Manifest, { facts, role }: Pick<ModelObject, 'facts' | 'role'>): boolean {
  const followsConvention =
    (role === 'managed' || role === 'config') && isUnderProviderDomain(manifest.apiVersion.split('/')[0]);
  return facts !== undefined || followsConvention || scopeOf(manifest, 'known') === false;
}

function remarksOnMetadata(
  object: ModelObject,
  rendered: Fields,
  owner: Owner,
  old: ModelObject | undefined,
): Remark[] {
  const [name, namespace] = ['name', 'namespace'].map((field) => textOf(valueAt(rendered, 'metadata', field)));
  const remarks: Remark[] = [];
  if (owner.namespace && !namespace && object.namespaced === false) {
    remarks.push({
      type: 'cluster-scoped',
      object,
      proven: object.facts !== undefined || scopeOf(object.manifest, 'known') === false,
    });
  }
  if (
    owner.namespace &&
    namespace &&
    namespace !== owner.namespace &&
    !hasPlaceholder(namespace) &&
    object.namespaced !== false
  ) {
    remarks.push({ type: 'namespace-ignored', object, written: namespace });
  }
  if (old && name && name !== old.name && !isUnknown(name) && old.name !== generatedName(name, labelOf(old))) {
    remarks.push({ type: 'rename-ignored', object, written: name });
  }
  return remarks;
}
