import { definitionOfUnseenUsers, strandedBy } from './stranded';
import { Effect } from './verdict';
import { isOpaque } from '../../model/composed';
import { destroysInCluster, fateIn, whenDeleted } from '../../model/deletion/deletion';
import { waitsForItsUsers } from '../../model/deletion/protection';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { UsageLink } from '../../model/views/usages';
import { Deletions } from '../deletions';
import { obstaclesOf } from '../rules/delete-refused';
import { unseenEffectOf } from '../rules/effect-unknown';

type ObjectEffect = Effect<ModelObject>;

/** The circumstances in which an object is deleted. */
export interface Scenario {
  readonly model: Model;
  /** What else is deleted at the same time. */
  readonly deletions: Deletions;
  /** Whether this Usage is sure to be in the same cluster as its target. */
  isCertain(usage: UsageLink): boolean;
  /** What an Application or a Kustomization deletes when it goes. */
  deliveredBy(owner: ModelObject): readonly ModelObject[];
}

/** What happens when the cluster is asked to delete this object. The first obstacle that the request meets decides. */
export function effectOfDeleting(object: ModelObject, scenario: Scenario): ObjectEffect {
  const result = resultOf(object, scenario);
  const obstacle = refusalOf(object, scenario) ?? delayOf(object, scenario);
  if (!obstacle) {
    return result;
  }
  // The other obstacles last until the objects that would suffer are gone.
  const onlyPostpones = ['usage-refuses', 'paused', 'cloud-refuses'].includes(obstacle.type);
  return onlyPostpones ? { ...obstacle, afterwards: result } : obstacle;
}

/** The Usages that refuse the delete, and that go on doing so in this scenario. */
export function refusingUsagesOf(object: ModelObject, { model, deletions, isCertain }: Scenario): ModelObject[] {
  const hasUser = ({ by }: UsageLink): boolean => !by || Boolean(by.target?.declared && !deletions.goes(by.target));
  return model
    .usagesOf(object)
    .filter((usage) => isCertain(usage) && hasUser(usage) && !deletions.goes(usage.object))
    .map((usage) => usage.object);
}

/** What makes the API server refuse the request. */
function refusalOf(object: ModelObject, scenario: Scenario): ObjectEffect | undefined {
  const { model, deletions } = scenario;
  const usages = refusingUsagesOf(object, scenario);
  if (usages.length) {
    return { type: 'usage-refuses', objects: usages };
  }
  if (deletions.isRefusedNamespace(object)) {
    return { type: 'guardrails-refuse', detail: 'it still has managed resources or Usages in it' };
  }
  const readers = model
    .edgesTo(object)
    .filter(({ kind, from }) => kind === 'credentials' && !deletions.goes(from) && deletions.guardsSecret(object, from))
    .map(({ from }) => from);
  return readers.length
    ? { type: 'guardrails-refuse', detail: 'a provider config reads it', objects: readers }
    : undefined;
}

/** What keeps the object from finishing, once the request is accepted. */
function delayOf(object: ModelObject, { model, deletions }: Scenario): ObjectEffect | undefined {
  const resource = model.managed(object);
  if (resource?.deletion.fate === 'stuck') {
    return { type: 'paused' };
  }
  // Without Update, a protection in the manifest may never have reached the cloud.
  const applied = model.asInCluster(object) ?? resource;
  const obstacles = applied?.deletion.fate === 'destroyed' && applied.allows('Update') ? obstaclesOf(applied) : [];
  if (obstacles.length) {
    return { type: 'cloud-refuses', detail: obstacles.map(({ state }) => state).join(' and ') };
  }
  const waitsForUsers = object.role === 'config' && waitsForItsUsers(object);
  const users = waitsForUsers ? model.usersOf(object).filter((user) => !deletions.goes(user.object)) : [];
  return users.length ? { type: 'config-in-use', objects: users.map((user) => user.object) } : undefined;
}

/** What the deletion does if nothing is in its way. The gravest consequence counts. */
function resultOf(object: ModelObject, scenario: Scenario): ObjectEffect {
  const { model, deletions } = scenario;
  const taken = takenWith(object, scenario);
  const declared = [...taken].filter((each) => each.declared);
  const isUnreadable = (each: ModelObject): boolean => {
    const rendering = model.renderingOf(each);
    return rendering ? isOpaque(rendering) : whenDeleted(each).fate === 'unknown';
  };
  // A composite that could be rendered has no external resource of its own.
  const destroysAsWritten = (each: ModelObject): boolean =>
    !model.renderingOf(each) && whenDeleted(each).destroys && !isUnreadable(each);
  const destroyed = declared.filter((each) => destroysAsWritten(each) || destroysInCluster(model.managed(each)));
  const detail = model.renderingOf(object) ? undefined : unseenEffectOf(object);
  if (destroyed[0] === object) {
    return { type: destroysAsWritten(object) ? 'destroys' : 'destroys-in-cluster' };
  }
  if (destroyed.length) {
    return { type: 'destroys-others', objects: destroyed, detail };
  }
  const unreadable = declared.filter(isUnreadable);
  if (unreadable.length) {
    return { type: 'unreadable', objects: unreadable.filter((each) => each !== object) };
  }
  const unseen = declared.find((each) => !model.renderingOf(each) && unseenEffectOf(each));
  if (unseen) {
    return { type: 'takes-unseen', detail: unseenEffectOf(unseen), objects: unseen === object ? [] : [unseen] };
  }

  const stays = (each: ModelObject): boolean => each.declared && !taken.has(each) && !deletions.goes(each);
  const stranded = strandedBy(taken, model).filter(stays);
  if (stranded.length) {
    return { type: 'strands-others', objects: [...new Set(stranded)] };
  }
  const definition = definitionOfUnseenUsers(object, model);
  if (definition && stays(definition)) {
    return { type: 'strands-unseen' };
  }
  if (fateIn(model, object) === 'kept' || (model.managed(object) && whenDeleted(object).hasExternalResource)) {
    return { type: 'keeps', detail: whenDeleted(object).sparedBy };
  }
  return { type: 'removes' };
}

/** The object, first, and all that is deleted because it is. */
function takenWith(object: ModelObject, { deletions, deliveredBy }: Scenario): Set<ModelObject> {
  const taken = new Set([object]);
  for (const each of taken) {
    deletions.takenWith(each).forEach((victim) => taken.add(victim));
    deliveredBy(each).forEach((victim) => taken.add(victim));
  }
  return taken;
}
