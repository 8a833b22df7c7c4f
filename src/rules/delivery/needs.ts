import { Edge } from '../../model/edges';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';

export interface Need {
  readonly needed: ModelObject;
  readonly strength: Edge['strength'];
}

/**
 * The declared objects that this one needs, either directly or in order to get its credentials. A config may be applied
 * before its own Secret, as long as the resources that use it come after both.
 *
 * @param first the edges to start from, if not all of the object's.
 */
export function needsOf(model: Model, object: ModelObject, first: readonly Edge[] = model.needs(object)): Need[] {
  const strengths = new Map<ModelObject, Edge['strength']>();
  const edges = [...first];
  for (const { to, kind, strength } of edges) {
    if (to === object || strengths.get(to) === 'strands') {
      continue;
    }
    strengths.set(to, strength);
    if (strength === 'retries' || !['config', 'credentials', 'secret'].includes(kind)) {
      continue;
    }
    for (const next of model.edgesFrom(to)) {
      if (['credentials', 'writer', 'namespace'].includes(next.kind)) {
        edges.push(next);
      }
    }
  }
  // An engine orders only what it applies, so a composite stands for the objects that it composes.
  return [...strengths]
    .map(([needed, strength]) => ({ needed: needed.delivered, strength }))
    .filter(({ needed }) => needed.declared && needed !== object.delivered);
}
