import { needsRendering } from './detect';
import { Pair } from '../model/collections/pair';
import { Model } from '../model/model';

/** The model with the objects that Crossplane composes for its composite resources and claims. */
export function withComposed(model: Model): Model {
  return model.options.composed || !needsRendering(model) ? model : loadStage().renderModel(model);
}

/**
 * Both models with their composed objects. AFTER is rendered for a cluster that has BEFORE, so its objects keep their
 * names, a composite keeps its Composition, and a pipeline that fails leaves everything as it was.
 */
export function withComposedRevisions(before: Model, after: Model): Pair<Model> {
  const [was, is] = [before, after].map((model) => model.options.composed?.source ?? model);
  return needsRendering(was) || needsRendering(is) ? loadStage().renderRevisions(was, is) : { before, after };
}

function loadStage(): typeof import('./stage') {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require('./stage') as typeof import('./stage');
}
