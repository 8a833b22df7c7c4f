import { isKubernetesGroup } from '../../catalog/groups';
import { Remark } from '../../model/composed';
import { listOf } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Outcome, Pipeline, Subject } from '../pipeline/pipeline';

const WITHOUT_STATUS =
  /^(ConfigMap|Secret|ServiceAccount|(Cluster)?Role(Binding)?|NetworkPolicy|StorageClass|LimitRange)$/;

/** Readiness depends on the entries and not on a composite's values, so one more pass serves all that have the same ones. */
const unreadyByEntries = new WeakMap<Pipeline, Map<string, readonly number[]>>();

/** The composed objects that no step would ever call ready. */
export function neverReady(
  pipeline: Pipeline,
  subject: Subject,
  outcome: Outcome,
  objects: ReadonlyMap<string, ModelObject>,
): Remark[] {
  const known = unreadyByEntries.get(pipeline) ?? new Map<string, readonly number[]>();
  unreadyByEntries.set(pipeline, known);
  const [entries, nodes] = [[...objects.keys()], [...objects.values()]];
  const key = nodes.map(({ kind, composed }) => `${kind} ${composed?.pattern}`).join('\n');
  if (!known.has(key)) {
    const unready = pipeline.unready(subject, outcome, (entry) => hasReadyCondition(objects.get(entry) as ModelObject));
    const positions = unready.map((entry) => entries.indexOf(entry));
    known.set(
      key,
      positions.filter((position) => position >= 0 && !mayTurnReady(pipeline, nodes[position])),
    );
  }
  return (known.get(key) ?? []).map((position) => ({
    type: 'never-ready',
    object: nodes[position],
    hasCondition: hasReadyCondition(nodes[position]),
  }));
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
