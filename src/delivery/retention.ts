import { bandOf } from './bands';
import { reach } from '../model/collections/traversal';
import { Engine, Occasion } from '../model/engines/engine';
import { isResource } from '../model/is-resource';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';

/** The objects that the user has annotated so that the engine does not delete them. */
export function keptByUser(model: Model, engine: Engine, occasion: Occasion): ModelObject[] {
  return model.objects.filter((object) => engine.keeps(object, occasion));
}

/** Each protecting Usage and what it protects. An engine that deleted the Usage would lift the protection. */
export function protections(model: Model): ModelObject[] {
  return model.usages.flatMap(({ object, of, by, blocks }) =>
    blocks && !by ? [object, of.target as ModelObject] : [],
  );
}

/** These objects and everything that they need, plus the Usages whose user is among them, and the Guardrails. */
export function withAllTheyNeed(model: Model, objects: readonly ModelObject[]): Set<ModelObject> {
  const retained = withTheirUsages(model, reach(model, objects, 'needs'));
  const isGuarded = [...retained].some((object) => isResource(object) || object.role === 'config');
  for (const guardrail of isGuarded ? guardrails(model) : []) {
    retained.add(guardrail);
  }
  return retained;
}

/**
 * Everything that has to outlive the resources, except other resources. This includes Namespaces, configs and
 * Functions that nothing in this app uses, because a resource that needs them may still be deleting, or may belong to another app.
 */
export function supportOf(model: Model): Set<ModelObject> {
  const always = (['namespace', 'config', 'provider', 'definition'] as const).flatMap((role) => model.withRole(role));
  const functions = model
    .withRole('other')
    .filter((object) => object.kind === 'Function' && bandOf(object) === 'providers');
  const resources = model.objects.filter(isResource);
  const support = reach(
    model,
    [...always, ...functions, ...resources],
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
