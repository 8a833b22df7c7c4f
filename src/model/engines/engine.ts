import { ModelObject } from '../model-object';

export type EngineName = 'argo-cd' | 'flux' | 'kapp' | 'helm' | 'kubectl';

/** The two ways an engine deletes: `prune` for an object that left Git, `teardown` for the whole app at once. */
export type Occasion = 'prune' | 'teardown';
export const OCCASIONS: readonly Occasion[] = ['prune', 'teardown'];

/** How one delivery engine reads an object's annotations when it deletes. */
export interface Engine {
  readonly name: EngineName;
  /** Whether the engine leaves the object in the cluster. */
  keeps(object: ModelObject, occasion: Occasion): boolean;
  /** Whether the engine waits until `first` is gone before it deletes `then`. */
  orders(first: ModelObject, then: ModelObject, occasion: Occasion): boolean;
}
