import { bandOf } from './bands';
import { Engine, Occasion } from '../model/engines/engine';
import { isResource } from '../model/is-resource';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { reach } from '../model/traversal';

/** The objects that the user's own annotations keep. */
export function keptByUser(model: Model, engine: Engine, occasion: Occasion): ModelObject[] {
  return model.objects.filter((object) => engine.keeps(object, occasion));
}

/** Each protecting Usage and what it protects. An engine that deleted the Usage would lift the protection. */
export function protections(model: Model): ModelObject[] {
  return model.usages.flatMap(({ object, of, by, blocks }) =>
    blocks && !by ? [object, of.target as ModelObject] : [],
  );
}

/** These objects and all that they need, with the Usages that they hold and the guardrails over them. */
export function withAllTheyNeed(model: Model, objects: readonly ModelObject[]): Set<ModelObject> {
  const retained = withTheirUsages(model, reach(model, objects, 'needs'));
  const isGuarded = [...retained].some((object) => isResource(object) || object.role === 'config');
  for (const guardrail of isGuarded ? guardrails(model) : []) {
    retained.add(guardrail);
  }
  return retained;
}

/**
 * What has to outlive the resources, bar other resources. Namespaces and configs are in it even while they have no user here:
 * one may still be deleting, or come from another app.
 */
export function supportOf(model: Model): Set<ModelObject> {
  const always = (['namespace', 'config', 'provider', 'definition'] as const).flatMap((role) => model.withRole(role));
  const resources = model.objects.filter(isResource);
  const support = reach(
    model,
    [...always, ...resources],
    'needs',
    ({ strength, kind }) => strength === 'strands' || kind === 'runtime-config',
  );
  for (const object of support) {
    if (isResource(object)) {
      support.delete(object);
    }
  }
  for (const guardrail of guardrails(model)) {
    support.add(guardrail);
  }
  return withTheirUsages(model, support);
}

/** What an engine that cannot wait between deletes has to leave in the cluster. */
export function keptInsteadOfOrdered(model: Model, engine: Engine): Set<ModelObject> {
  return new Set([
    ...supportOf(model),
    ...withAllTheyNeed(model, [...keptByUser(model, engine, 'teardown'), ...protections(model)]),
  ]);
}

function guardrails(model: Model): ModelObject[] {
  return model.withRole('other').filter((object) => bandOf(object) === 'guardrails');
}

function withTheirUsages(model: Model, objects: Set<ModelObject>): Set<ModelObject> {
  for (const { object, by } of model.usages) {
    if (by?.target?.declared && objects.has(by.target)) {
      objects.add(object);
    }
  }
  return objects;
}
