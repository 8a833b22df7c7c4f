import { isKubernetesGroup } from '../../catalog/groups';
import { Remark } from '../../model/composed';
import { listOf } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Outcome, Pipeline, Subject } from '../pipeline/pipeline';

const WITHOUT_STATUS =
  /^(ConfigMap|Secret|ServiceAccount|(Cluster)?Role(Binding)?|NetworkPolicy|StorageClass|LimitRange)$/;

/** Readiness depends on the entries and not on a composite's values, so one more pass serves all that have the same ones. */
const unreadyByEntries = new WeakMap<Pipeline, Map<string, readonly string[]>>();

/** The composed objects that no step would ever call ready. */
export function neverReady(
  pipeline: Pipeline,
  subject: Subject,
  outcome: Outcome,
  objects: ReadonlyMap<string, ModelObject>,
): Remark[] {
  const known = unreadyByEntries.get(pipeline) ?? new Map<string, readonly string[]>();
  unreadyByEntries.set(pipeline, known);
  const key = [...objects.keys()].join('\n');
  if (!known.has(key)) {
    const unready = pipeline.unready(subject, outcome, (entry) => hasReadyCondition(objects.get(entry) as ModelObject));
    known.set(
      key,
      unready.filter((entry) => objects.has(entry) && !mayTurnReady(pipeline, objects.get(entry) as ModelObject)),
    );
  }
  return (known.get(key) ?? []).map((entry) => {
    const object = objects.get(entry) as ModelObject;
    return { type: 'never-ready', object, hasCondition: hasReadyCondition(object) };
  });
}

function hasReadyCondition(object: ModelObject): boolean {
  return !hasNoStatus(object) && (!isKubernetesGroup(object.group) || object.kind === 'Pod');
}

function hasNoStatus({ role, group, kind }: ModelObject): boolean {
  const isEnvironment = kind === 'EnvironmentConfig' && group === 'apiextensions.crossplane.io';
  return role === 'config' || isEnvironment || (isKubernetesGroup(group) && WITHOUT_STATUS.test(kind));
}

/** Whether its readiness may be read from a part of its status that we did not invent. */
function mayTurnReady({ composition }: Pipeline, object: ModelObject): boolean {
  const entry = object.composed?.entry;
  if (composition.entries.some(({ name, written }) => name === entry && listOf(written.readinessChecks).length)) {
    return true;
  }
  if (hasNoStatus(object)) {
    return false;
  }
  // function-auto-ready, which needs no input, knows the status of Deployments, Services and the like.
  const hasAutoReady = composition.steps.some(({ input }) => !input.kind || input.kind === 'Input');
  return composition.text.includes('crossplane.io/ready') || (hasAutoReady && !hasReadyCondition(object));
}
