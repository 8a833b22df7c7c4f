import type { ModelObject } from '../model-object';

/** One thing, as each of two revisions has it. */
export interface Pair<T = ModelObject> {
  readonly before: T;
  readonly after: T;
}

/** By code unit, which is the same in every locale. */
export function compareTexts(left: string, right: string): number {
  return left < right ? -1 : Number(left > right);
}
