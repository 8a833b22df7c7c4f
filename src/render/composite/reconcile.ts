import { Owner } from './composed-object';
import { asInCluster, failed, remarkOn } from './failure';
import { nodeOf, remarksOnMetadata } from './nodes';
import { labelOf, observedComposite } from './observed-composite';
import { neverReady } from './readiness';
import { carriedOver, existingObjects, Result, Task, unchanged } from './task';
import { withoutEntriesPutAtRisk } from './uncertain-entries';
import { entriesNamedIn, mayMake } from './unseen-entries';
import { Remark } from '../../model/composed';
import { textOf, valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Composition } from '../composition';
import { Outcome, Subject } from '../pipeline/pipeline';
import { isUnknown } from '../unknown';

/** What the cluster holds for a composite once Crossplane has reconciled it. */
export function reconcile(task: Task): Result {
  const { composite, definition, pipeline, library, earlier, live } = task;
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
  const observed = observedComposite(composite, definition, composition, live?.composite);
  const forcedNamespace =
    definition?.scope === 'Namespaced' ? textOf(valueAt(observed, 'metadata', 'namespace')) : undefined;
  const owner = new Owner(composite, observed, forcedNamespace);
  let subject: Subject = {
    composite: observed,
    label: labelOf(composite),
    statusSchema: definition?.statusSchema,
    lookup: (requirement) => library.lookUp(requirement, composite),
    complete: (entry, resource) => owner.complete(entry, resource, existing.get(entry)),
    live,
  };
  const settleExisting = (): Outcome =>
    pipeline.settle(
      subject,
      new Map(Array.from(existing, ([entry, { manifest }]) => [entry, manifest])),
      earlier?.status,
    );
  if (live?.isWhole) {
    // Its state is known, so the states that it may have been in on the way there need not be tried.
    const real = settleExisting();
    return real.fatal
      ? failed(task, subject, real.fatal)
      : applied(task, subject, withoutEntriesPutAtRisk(task, real), owner, existing);
  }
  let outcome = pipeline.settle(subject);
  if (outcome.fatal) {
    subject = { ...subject, composite: asInCluster(observed) };
    outcome = pipeline.settle(subject);
  }
  const { isReadByTemplate } = pipeline.state;
  const lacksAnEntry = (): boolean => [...existing.keys()].some((entry) => !outcome.resources.has(entry));
  if (existing.size && !isReadByTemplate && (outcome.lateFailure || outcome.hasWaited || lacksAnEntry())) {
    // A patch that keeps a new resource from being created is only skipped for one that exists.
    outcome = settleExisting();
  }
  if (outcome.fatal) {
    return failed(task, subject, outcome.fatal);
  }
  if (isReadByTemplate && lacksAnEntry()) {
    // Some entries are made only for a composite that has them already.
    const kept = settleExisting();
    outcome = {
      ...outcome,
      resources: new Map([...kept.resources, ...outcome.resources]),
      makers: new Map([...kept.makers, ...outcome.makers]),
      uncertainEntries: [
        ...outcome.uncertainEntries,
        ...kept.uncertainEntries.filter((entry) => !outcome.resources.has(entry)),
      ],
      ...(kept.gaps.length > outcome.gaps.length && { gaps: kept.gaps, skipped: kept.skipped }),
    };
  }
  return applied(task, subject, withoutEntriesPutAtRisk(task, outcome), owner, existing);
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
    const object = nodeOf(task, outcome, entry, owner, old);
    const changesKind = old && (old.group !== object.group || old.kind !== object.kind);
    if (changesKind && composition.isLegacy) {
      return unchanged(task, [], [{ type: 'kind-refused', object: old, kind: object.kind }]);
    }
    objects.set(entry, object);
    remarks.push(...(changesKind ? [{ type: 'abandoned', object: old, successor: object } as const] : []));
    remarks.push(...remarksOnMetadata(object, rendered, owner, old));
  }
  const clusterScoped = remarks.filter((remark) => remark.type === 'cluster-scoped');
  if (clusterScoped.some(({ proven }) => proven)) {
    return unchanged(task, [], clusterScoped);
  }

  remarks.push(...remarksOnPipeline(task, outcome, objects));
  if (!gaps.length) {
    remarks.push(...neverReady(pipeline, subject, outcome, objects));
  }
  const tracked = new Set(existing.values());
  for (const old of earlier?.objects ?? []) {
    const entry = old.composed?.entry as string;
    if (!tracked.has(old)) {
      remarks.push({ type: 'abandoned', object: old });
    } else if (outcome.failedEntries.has(entry) || (!objects.has(entry) && mayStay(task, outcome, old))) {
      objects.set(entry, carriedOver(old, composite));
    }
  }
  const stillNamed = earlier?.unseenEntries.filter((entry) => mayMake(outcome.skipped, entry)) ?? [];
  const unseenEntries = [...new Set([...entriesNamedIn(outcome.skipped), ...stillNamed])].filter(
    (entry) => !objects.has(entry),
  );
  const { uncertainEntries, status } = outcome;
  return { objects: [...objects.values()], gaps, remarks, unseenEntries, uncertainEntries, status };
}

/** Whether an existing resource that the pipeline did not make here may be made by a part that could not be run. */
function mayStay({ earlier, runsUnknownRevision }: Task, { skipped, gaps }: Outcome, old: ModelObject): boolean {
  const entry = old.composed?.entry as string;
  if (mayMake(skipped, entry)) {
    return true;
  }
  if (!old.origin.live) {
    return false;
  }
  // One that is known only from a snapshot stays, unless its name has left the source of the Composition.
  const wasNamed = earlier?.composition && mayMake(Composition.of(earlier.composition).steps, entry);
  return Boolean(runsUnknownRevision) || (gaps.length > 0 && !wasNamed);
}

function remarksOnPipeline(task: Task, outcome: Outcome, objects: ReadonlyMap<string, ModelObject>): Remark[] {
  const { composition } = task.pipeline;
  const { repeatedNames, failedEntries, waitingEntries, droppedStatus, gaps, lateFailure } = outcome;
  const repeated = [...new Set([...repeatedNames, ...composition.repeatedNames])].flatMap(
    (entry) => objects.get(entry) ?? [],
  );
  // In the legacy mode, a required patch is the usual way to make a resource optional.
  const waiting =
    gaps.length || composition.isLegacy ? [] : [...waitingEntries].filter(([entry]) => !objects.has(entry));
  return [
    ...repeated.map((object): Remark => ({ type: 'named-twice', object })),
    ...Array.from(failedEntries.values(), (failure) => remarkOn(failure, !isUnknown(failure.message), task)),
    ...waiting.map(([entry, { step, path = [], message }]): Remark => ({
      type: 'never-made',
      entry,
      field: [...step.inputField, ...path],
      message,
    })),
    ...(lateFailure ? [remarkOn(lateFailure, !isUnknown(lateFailure.message), task)] : []),
    ...(droppedStatus.length ? [{ type: 'status-dropped', fields: droppedStatus } as const] : []),
  ];
}
