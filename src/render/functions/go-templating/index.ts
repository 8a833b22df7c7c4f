import { isDeepStrictEqual } from 'node:util';
import { readDocuments } from './documents';
import { requestJson } from './request';
import { DoneResponse, respond } from './response';
import { templateOf } from './source';
import { Fields, isFields } from '../../../model/manifest';
import { ResourceState } from '../../function';
import { unknownResult } from '../../unknown';
import { answeringThrownResults, FatalResult, UnseenResult } from '../results';

const MOST_RUNS = 32;
const ALL_TRUE = -1;

/**
 * function-go-templating. A template that tests an unknown value may go either way in the cluster,
 * so it runs once for each combination of answers, and the result has the resources of all runs.
 */
export const goTemplating = answeringThrownResults((request) => {
  const template = templateOf(request.input, request.context);
  const json = requestJson(request);
  const responses: DoneResponse[] = [];
  const failures: unknown[] = [];
  const run = (answers: number): void => {
    try {
      responses.push(respond(request, readDocuments(template.execute(json, answers))));
    } catch (error) {
      if (!(error instanceof FatalResult || error instanceof UnseenResult)) {
        throw error;
      }
      failures.push(error);
    }
  };

  // Each run answers the tests past its last "true" with "false", and each of those starts another run.
  const pending = [{ answers: 0, decided: 0 }];
  let hasUntried = false;
  for (let count = 0; pending.length && count < MOST_RUNS; count++) {
    const { answers, decided } = pending.shift()!;
    run(answers);
    hasUntried ||= template.testCount >= MOST_RUNS - 1;
    for (let test = decided; test < Math.min(template.testCount, MOST_RUNS - 1); test++) {
      pending.push({ answers: answers + 2 ** test, decided: test + 1 });
    }
  }
  hasUntried ||= pending.length > 0;
  if (hasUntried) {
    run(ALL_TRUE);
  }

  if (!responses.length) {
    throw failures[0];
  }
  // A run that is fatal changes nothing in the cluster, but one that is unseen might make anything.
  const unseen = failures.find(
    (failure) => failure instanceof UnseenResult && !/error calling fail/.test(failure.message),
  );
  const combined = responses.reduce(combine);
  const uncertainNames = Object.keys(combined.desired.resources).filter((name) =>
    responses.some(({ desired }) => !Object.hasOwn(desired.resources, name)),
  );
  const response = uncertainNames.length ? { ...combined, uncertainNames } : combined;
  if (unseen instanceof UnseenResult) {
    return { ...response, incomplete: { reason: unseen.message, remedy: unseen.remedy } };
  }
  const reason = `the template tests values that only the cluster knows in more than ${MOST_RUNS} combinations`;
  const remedy = 'run crossplane render with --observed-resources, and pass its output';
  return hasUntried ? { ...response, incomplete: { reason, remedy } } : response;
});

function combine(left: DoneResponse, right: DoneResponse): DoneResponse {
  const resources = new Map(Object.entries(left.desired.resources));
  for (const [name, state] of Object.entries(right.desired.resources)) {
    const earlier = resources.get(name);
    resources.set(name, earlier ? eitherState(earlier, state) : state);
  }
  return {
    status: 'done',
    desired: {
      composite: eitherState(left.desired.composite, right.desired.composite),
      resources: Object.fromEntries(resources),
    },
    context: either(left.context, right.context) as Fields,
    requirements: { ...right.requirements, ...left.requirements },
    repeatedNames: left.repeatedNames?.filter((name) => right.repeatedNames?.includes(name)),
  };
}

function eitherState(left: ResourceState, right: ResourceState): ResourceState {
  const isSameKind =
    left.resource.kind === right.resource.kind && left.resource.apiVersion === right.resource.apiVersion;
  return {
    resource: isSameKind ? (either(left.resource, right.resource) as Fields) : left.resource,
    connectionDetails: either(left.connectionDetails, right.connectionDetails) as ResourceState['connectionDetails'],
    ready: left.ready || right.ready || (left.ready === right.ready ? left.ready : undefined),
  };
}

/** A value that stands for both: it has the fields of each, and is unknown where they differ. */
function either(left: unknown, right: unknown): unknown {
  if (left === undefined || right === undefined || isDeepStrictEqual(left, right)) {
    return left === undefined ? right : left;
  }
  if (isFields(left) && isFields(right)) {
    return Object.fromEntries(
      Object.keys({ ...left, ...right }).map((name) => [name, either(left[name], right[name])]),
    );
  }
  return unknownResult(left, right);
}
