import { isPending, PlausibleState } from './plausible-state';
import { Failure, Lookup, Pass, RunnableStep, runPipeline } from './run';
import { statusChangeTest } from './status-reads';
import { Schema } from '../../catalog/schema';
import type { LiveComposite } from '../../model/live/composites';
import { Fields, fieldsOf, formatPath } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { admit } from '../composite/admit';
import { Composition, Step } from '../composition';
import { ResourceState, State } from '../function';
import { functionFor } from '../functions';
import { environmentConfigs, legacyEnvironmentInput } from '../functions/environment-configs';
import { legacyResourcesInput, patchAndTransform } from '../functions/patch-and-transform';

/** One composite resource, with what its pipeline needs from outside. */
export interface Subject {
  readonly composite: Fields;
  /** Tells its unknown values from those of every other composite. */
  readonly label: string;
  readonly statusSchema?: Schema;
  readonly lookup: Lookup;
  /** What a snapshot shows of it. The status of those resources is not invented. */
  readonly live?: LiveComposite;
  /** The resource with the name, namespace and labels that Crossplane gives it. */
  complete(entry: string, resource: Fields): Fields;
}

/** What a pipeline makes once every resource exists and is ready. */
export interface Outcome extends Omit<Pass, 'desired'> {
  readonly resources: ReadonlyMap<string, Fields>;
  /** The composite's status, as the API server stores it. */
  readonly status: Fields;
  /** The status fields that the pipeline writes and the XRD lacks. */
  readonly droppedStatus: readonly string[];
  /** Whether any reconcile held a resource back. */
  readonly hasWaited?: boolean;
  /** A fatal result that comes only once `resources` exist. */
  readonly lateFailure?: Failure;
}

/** A chain of resources that wait for each other takes a pass or two for each link. */
const MOST_PASSES = 40;

/** A Composition's steps, ready to be run for any number of composite resources. */
export class Pipeline {
  public readonly state: PlausibleState;
  public readonly steps: readonly RunnableStep[];
  private readonly seesStatusChange: (was: Fields, is: Fields) => boolean;

  /** @param external runs the whole Composition in the place of its steps */
  constructor(
    public readonly composition: Composition,
    functions: readonly ModelObject[],
    external?: RunnableStep,
  ) {
    this.state = new PlausibleState(composition, external !== undefined);
    this.seesStatusChange = statusChangeTest(composition, external !== undefined);
    const installed = functions.map(({ manifest }) => manifest);
    this.steps = external
      ? [external]
      : composition.steps.flatMap((step) =>
          composition.isLegacy
            ? legacySteps(step)
            : [{ step, input: step.input, run: functionFor(step.written, installed) }],
        );
  }

  /**
   * Reconciles again and again, each time observing what the passes before made, until nothing new comes.
   *
   * @param existing the resources that exist at the start, as they are in the cluster
   * @param status the composite's status at the start
   */
  public settle(subject: Subject, existing: ReadonlyMap<string, Fields> = new Map(), status?: Fields): Outcome {
    const resources = new Map<string, Fields>();
    const observed = new Map<string, ResourceState>();
    const { live } = subject;
    const observe = (entry: string, manifest: Fields, isNow = false): void => {
      const label = `${subject.label}.${entry}`;
      const real = live?.resources.get(entry);
      const state =
        real && real.kind === manifest.kind
          ? this.state.observeReal(entry, real, label, isNow)
          : this.state.observe(entry, manifest, label);
      observed.set(entry, state);
    };
    existing.forEach((manifest, entry) => observe(entry, manifest, true));
    // The first pass is then the very reconcile that Crossplane will run.
    const startsReal = live?.isWhole === true && [...existing.keys()].every((entry) => live.resources.has(entry));
    const deletedAtOnce = new Set<string>();

    let outcome: Outcome | undefined;
    for (let count = 0; count < MOST_PASSES; count++) {
      const { desired, ...pass } = runPipeline(
        this.steps,
        stateOf(subject, outcome?.status ?? status, observed),
        subject.lookup,
        true,
      );
      if (pass.fatal) {
        const empty = { ...pass, resources: new Map(), status: {}, droppedStatus: [] };
        const isReal = startsReal && count === 0 && !this.state.readsConnectionDetails;
        if (observed.size && this.state.isReadByTemplate && !isReal) {
          return withGap(outcome ?? empty, pass.fatal);
        }
        // No invented value makes a patch fail.
        return outcome ? { ...outcome, lateFailure: pass.fatal } : empty;
      }
      const isFirstReal = live?.isWhole === true && count === 0;
      if (isFirstReal && !pass.gaps.length) {
        const unwanted = [...live.resources.keys()].filter((entry) => !Object.hasOwn(desired.resources, entry));
        unwanted.forEach((entry) => deletedAtOnce.add(entry));
      }
      const wanted = Object.entries(desired.resources);
      const entries = deletedAtOnce.size ? wanted.filter(([entry]) => !deletedAtOnce.has(entry)) : wanted;
      const hasNewEntry = entries.some(([entry]) => !observed.has(entry));
      // A resource that a later pass drops is kept: the invented state may be why it was dropped.
      entries.forEach(([entry, { resource }]) => resources.set(entry, namedAsCreated(resource, resources.get(entry))));
      const earlier = outcome;
      const makers = earlier ? new Map([...earlier.makers, ...pass.makers]) : pass.makers;
      const waiting = [...pass.waitingEntries.keys()];
      const hasWaited = earlier?.hasWaited || waiting.length > 0;
      const isWhole = this.state.isReadByTemplate && !pass.gaps.length;
      const dropped = isWhole ? [...resources.keys()].filter((entry) => !Object.hasOwn(desired.resources, entry)) : [];
      const uncertainEntries = [...pass.uncertainEntries, ...dropped];
      outcome = {
        ...pass,
        makers,
        hasWaited,
        uncertainEntries,
        resources,
        ...storedStatus(desired, subject.statusSchema),
      };
      // One step may create what a later step holds back, and the later step then takes it over.
      const matters = this.state.matters || waiting.some((entry) => resources.has(entry));
      const hasMoreToCome = hasNewEntry || (isFirstReal && [...live.resources.values()].some(isPending));
      if (!matters || (!hasMoreToCome && !this.seesStatusChange(earlier?.status ?? {}, outcome.status))) {
        return outcome;
      }
      for (const [entry, { resource }] of entries) {
        if (!observed.has(entry) || existing.has(entry) || this.state.isReadByTemplate) {
          observe(entry, subject.complete(entry, resource));
        }
      }
    }
    const gap = {
      reason: `its result still changes after ${MOST_PASSES} reconciles`,
      remedy: 'make sure that the pipeline gives the same result when nothing has changed',
    };
    return { ...(outcome as Outcome), gaps: [...(outcome as Outcome).gaps, gap] };
  }

  /** The entries that no step calls ready, when all exist and those that can have a Ready condition have it. */
  public unready(
    subject: Subject,
    { resources, status }: Outcome,
    hasConditions: (entry: string) => boolean,
  ): string[] {
    const observed = new Map(
      Array.from(resources, ([entry, resource]) => [
        entry,
        this.state.observe(entry, subject.complete(entry, resource), `${subject.label}.${entry}`, hasConditions(entry)),
      ]),
    );
    const { desired, fatal, gaps } = runPipeline(this.steps, stateOf(subject, status, observed), subject.lookup, false);
    if (fatal || gaps.length || desired.composite.ready) {
      return [];
    }
    return Object.keys(desired.resources).filter((entry) => !desired.resources[entry].ready);
  }
}

/** The legacy mode is the work of two functions, done by Crossplane itself. */
function legacySteps(step: Step): RunnableStep[] {
  const environment = legacyEnvironmentInput(step.input);
  return [
    ...(environment
      ? [{ step: { ...step, name: 'environment', inputField: [] }, input: environment, run: environmentConfigs }]
      : []),
    { step, input: legacyResourcesInput(step.input), run: patchAndTransform },
  ];
}

/** A resource keeps the name and namespace that it was created with. A template's `<no value>` is no name. */
function namedAsCreated(resource: Fields, first: Fields | undefined): Fields {
  const { name, namespace } = fieldsOf(first?.metadata);
  if (!first || /[ <]/.test(`${name}${namespace}`)) {
    return resource;
  }
  return { ...resource, metadata: { ...fieldsOf(resource.metadata), name, namespace } };
}

function stateOf(
  { composite }: Subject,
  status: Fields | undefined,
  observed: ReadonlyMap<string, ResourceState>,
): State {
  const resource =
    status && Object.keys(status).length
      ? { ...composite, status: { ...fieldsOf(composite.status), ...status } }
      : composite;
  return { composite: { resource }, resources: Object.fromEntries(observed) };
}

function storedStatus(desired: State, schema: Schema | undefined): Pick<Outcome, 'status' | 'droppedStatus'> {
  const status = fieldsOf(desired.composite.resource.status);
  const droppedStatus: string[] = [];
  const stored = schema ? admit(status, schema, (path) => droppedStatus.push(formatPath(path)), ['status']) : status;
  return { status: stored as Fields, droppedStatus };
}

/** A failure on invented state proves nothing. What the passes before it made still stands. */
function withGap(outcome: Outcome, { step, message }: NonNullable<Pass['fatal']>): Outcome {
  const gap = {
    reason: `step ${JSON.stringify(step.name)} fails on the status that was invented for its resources (${message})`,
    remedy: 'run crossplane render with --observed-resources, and pass its output; or give a snapshot with --live',
  };
  return { ...outcome, fatal: undefined, gaps: [...outcome.gaps, gap], skipped: [...outcome.skipped, step] };
}
