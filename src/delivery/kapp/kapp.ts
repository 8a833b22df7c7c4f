import { annotateUnlessWritten } from '../annotate';
import { Band, bandOf } from '../bands';
import { WAIT_FOR } from './kapp-config';
import { components } from '../../model/collections/traversal';
import { CHANGE_GROUP, CHANGE_RULE, DELETE_STRATEGY, kapp } from '../../model/engines/kapp';
import { isResource } from '../../model/is-resource';
import { PREFIX } from '../../model/keys';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { Output } from '../../synth/synthesis';
import { keptByUser, protections, withAllTheyNeed } from '../retention';
import { Stages, stagesOf } from '../stages';

/**
 * Never change these numbers, because kapp orders a deletion by the annotations of the live object. Resources start at
 * a power of two, so that one range covers all the stages below them.
 */
const STAGES: Readonly<Record<Band, number>> = {
  guardrails: 0,
  foundation: 1,
  credentials: 2,
  providers: 4,
  configs: 6,
  resources: 8,
  workloads: 8,
};

/** The `replace` rule lets resources move to a new config before the old one is deleted. */
const RULES = { create: 'upsert after upserting', delete: 'delete before deleting', replace: 'upsert before deleting' };

/**
 * A kapp rule only orders objects that change in the same run, so an object needs a rule for every stage below its own,
 * not only for the next one. A rule for each stage would make the output quadratic. So each change group stands for a
 * range of stages, and the ranges halve as in a binary search. A logarithmic number of them covers all the stages below
 * any object.
 */
export function annotateForKapp(model: Model, output: Output): void {
  const stages = stagesOf(model, { bands: STAGES });
  const lastUsers = lastUserStages(model, stages);
  for (const [object, stage] of stages) {
    if (object.group === 'kapp.k14s.io') {
      continue;
    }
    for (const range of rangesAround(stage, lastUsers.get(object) as number)) {
      output.annotate(object, `${CHANGE_GROUP}.${range}`, PREFIX + range);
    }
    for (const range of rangesBelow(stage)) {
      for (const [name, rule] of Object.entries(RULES)) {
        output.annotate(object, `${CHANGE_RULE}.${name}-${range}`, `${rule} ${PREFIX}${range}`);
      }
    }
    const wait = waitOf(object);
    if (wait) {
      output.annotate(object, wait, 'true');
    }
  }
  annotateUnlessWritten(
    output,
    withAllTheyNeed(model, [...keptByUser(model, kapp, 'teardown'), ...protections(model)]),
    DELETE_STRATEGY,
    'orphan',
  );
}

function waitOf(object: ModelObject): string | undefined {
  if (isResource(object)) {
    return WAIT_FOR.ready;
  }
  return bandOf(object) === 'guardrails' && object.kind.endsWith('Binding') ? WAIT_FOR.admission : undefined;
}

/**
 * For each object, the highest stage of anything that needs it, directly or not. This is at least the first stage of
 * the resources, since resources of other apps may need the object too.
 */
function lastUserStages(model: Model, stages: Stages): Map<ModelObject, number> {
  const lastUsers = new Map<ModelObject, number>();
  let lastOfAll = STAGES.resources;
  for (const members of components(model).reverse()) {
    let last = STAGES.resources;
    for (const member of members) {
      last = Math.max(last, stages.get(member) ?? 0);
      for (const { from } of model.neededBy(member)) {
        last = Math.max(last, lastUsers.get(from) ?? 0);
      }
    }
    for (const member of members) {
      lastUsers.set(member, last);
    }
    lastOfAll = Math.max(lastOfAll, last);
  }
  for (const object of model.withRole('other')) {
    if (bandOf(object) === 'guardrails') {
      lastUsers.set(object, lastOfAll);
    }
  }
  return lastUsers;
}

/** Ranges that together are exactly the stages below this one. */
function* rangesBelow(stage: number): Iterable<string> {
  for (let size = 1; size <= stage; size *= 2) {
    const index = Math.floor(stage / size);
    if (index % 2 === 1) {
      yield rangeName(index - 1, size);
    }
  }
}

/** The ranges that hold this stage and that `rangesBelow` gives for some stage up to `last`. */
function* rangesAround(stage: number, last: number): Iterable<string> {
  for (let size = 1; Math.floor(stage / size) < Math.floor(last / size); size *= 2) {
    const index = Math.floor(stage / size);
    if (index % 2 === 0) {
      yield rangeName(index, size);
    }
  }
}

function rangeName(index: number, size: number): string {
  return `stages-${index * size}-${(index + 1) * size - 1}`;
}
