import { withoutCredentials } from './credentials';
import { RenderingGap } from '../../model/composed';
import { Fields, fieldsOf, listOf, textOf, valueAt } from '../../model/manifest';
import { sameValue } from '../../model/parameters/same-value';
import { Step } from '../composition';
import { CompositionFunction, FunctionFault, FunctionResponse, ResourceRequirement, State } from '../function';

/** A step with the function that runs it, if we have that function. */
export interface RunnableStep {
  readonly step: Step;
  readonly input: Fields;
  readonly run?: CompositionFunction;
}

/** Finds the objects of the input that a step asks for. Undefined means that they may be in another repository. */
export type Lookup = (requirement: ResourceRequirement) => readonly Fields[] | undefined;

/** The result of running a pipeline once. */
export interface Pass {
  readonly desired: State;
  /** The step that first made each entry. */
  readonly makers: ReadonlyMap<string, Step>;
  readonly repeatedNames: readonly string[];
  /** The entries that are made only for some unknown values, or only in some states of the cluster. */
  readonly uncertainEntries: readonly string[];
  readonly gaps: readonly RenderingGap[];
  /** The steps whose result is missing from `desired`. */
  readonly skipped: readonly Step[];
  readonly fatal?: Failure;
  /** In the legacy mode, a patch that fails stops only its own entry. */
  readonly failedEntries: ReadonlyMap<string, Failure>;
  /** The entries that a step holds back until a value or another resource is there. */
  readonly waitingEntries: ReadonlyMap<string, Failure>;
}

export interface Failure extends FunctionFault {
  readonly step: Step;
}

/** Crossplane runs a step again until it asks for the same objects, at most this many times. */
const REQUIREMENT_ROUNDS = 5;
const USE_EXTERNAL = 'pass --external to let crossplane render run it';

/**
 * Runs the steps in order, as one reconcile does.
 *
 * @param assumeReady treat every observed resource as ready, so that a step which waits for readiness shows all it will make
 */
export function runPipeline(
  steps: readonly RunnableStep[],
  observed: State,
  lookup: Lookup,
  assumeReady: boolean,
): Pass {
  const { apiVersion, kind } = observed.composite.resource;
  let desired: State = { composite: { resource: { apiVersion, kind } }, resources: {} };
  let context: Fields = {};
  const makers = new Map<string, Step>();
  const repeatedNames: string[] = [];
  const uncertainEntries: string[] = [];
  const gaps: RenderingGap[] = [];
  const skipped: Step[] = [];
  const failedEntries = new Map<string, Failure>();
  const waitingEntries = new Map<string, Failure>();
  const soFar = { makers, repeatedNames, uncertainEntries, gaps, skipped, failedEntries, waitingEntries };

  for (const runnable of steps) {
    const { step } = runnable;
    const { response, missing } = runStep(runnable, { observed, desired, context }, lookup);
    for (const requirement of missing) {
      gaps.push({
        reason: `step ${JSON.stringify(step.name)} reads ${describeRequirement(requirement)}, which is not in the input`,
        remedy: 'add the path that declares it to the input',
      });
    }
    if (response.status === 'done') {
      desired = assumeReady && step !== steps.at(-1)?.step ? allReady(response.desired, observed) : response.desired;
      context = response.context;
      repeatedNames.push(...(response.repeatedNames ?? []));
      uncertainEntries.push(...(response.uncertainNames ?? []));
      if (response.incomplete) {
        gaps.push({
          ...response.incomplete,
          reason: `step ${JSON.stringify(step.name)}: ${response.incomplete.reason}`,
        });
      }
      for (const [name, withheld] of Object.entries(response.withheld ?? {})) {
        if (!gaps.length) {
          (withheld.failed ? failedEntries : waitingEntries).set(name, { ...withheld, step });
        }
      }
      for (const name in desired.resources) {
        makers.set(name, makers.get(name) ?? step);
      }
      continue;
    }
    if (response.status === 'fatal' && !gaps.length) {
      return { ...soFar, desired, fatal: { ...response, step } };
    }
    // After a gap, a failure may only mean that the step lacks what the gap would have given it.
    skipped.push(step);
    if (response.status === 'unseen' && !missing.length) {
      gaps.push({ reason: `step ${JSON.stringify(step.name)}: ${response.reason}`, remedy: response.remedy });
    }
  }
  return { ...soFar, desired };
}

function runStep(
  { step, input, run }: RunnableStep,
  request: { observed: State; desired: State; context: Fields },
  lookup: Lookup,
): { response: FunctionResponse; missing: ResourceRequirement[] } {
  if (!run) {
    const reason = `the function ${step.functionName ?? 'that it calls'} cannot be run offline`;
    return { response: { status: 'unseen', reason, remedy: USE_EXTERNAL }, missing: [] };
  }
  const declared = declaredRequirements(step);
  let asked: Readonly<Record<string, ResourceRequirement>> = {};
  for (let round = 0; ; round++) {
    const requiredResources: Record<string, readonly Fields[]> = {};
    const missing: ResourceRequirement[] = [];
    for (const [name, requirement] of Object.entries({ ...declared, ...asked })) {
      const found = lookup(requirement);
      requiredResources[name] = found ?? [];
      if (!found) {
        missing.push(requirement);
      }
    }
    const given = [request.observed.composite.resource, request.context, Object.values(requiredResources)];
    const response = withoutCredentials(run({ ...request, input, requiredResources }), given);
    if (
      response.status === 'unseen' &&
      !missing.length &&
      Object.values(requiredResources).some(({ length }) => !length)
    ) {
      // The lookup answers with no object only if the change removes it, so it is not kept elsewhere.
      return { response: { status: 'fatal', message: response.reason }, missing };
    }
    if (response.status !== 'done' || sameValue(response.requirements ?? {}, asked)) {
      return { response, missing };
    }
    if (round === REQUIREMENT_ROUNDS) {
      const message = `its requirements still change after ${REQUIREMENT_ROUNDS} rounds`;
      return { response: { status: 'fatal', message }, missing };
    }
    asked = response.requirements ?? {};
  }
}

/** The objects that the Composition itself asks for on the step's behalf. */
function declaredRequirements({ written }: Step): Record<string, ResourceRequirement> {
  return Object.fromEntries(
    listOf(valueAt(written, 'requirements', 'requiredResources')).map((item) => {
      const { requirementName, apiVersion, kind, namespace, name, matchLabels } = fieldsOf(item);
      const requirement: ResourceRequirement = {
        apiVersion: String(apiVersion),
        kind: String(kind),
        namespace: textOf(namespace),
        matchName: textOf(name),
        matchLabels: fieldsOf(matchLabels) as Record<string, string>,
      };
      return [String(requirementName), requirement];
    }),
  );
}

function describeRequirement({ kind, matchName, matchLabels = {} }: ResourceRequirement): string {
  const labels = Object.keys(matchLabels).join(', ');
  return matchName ? `${kind} ${matchName}` : `any ${kind}${labels && ` that it selects by ${labels}`}`;
}

function allReady(desired: State, observed: State): State {
  const resources = Object.entries(desired.resources).map(
    ([name, state]) => [name, Object.hasOwn(observed.resources, name) ? { ...state, ready: true } : state] as const,
  );
  return { composite: desired.composite, resources: Object.fromEntries(resources) };
}
