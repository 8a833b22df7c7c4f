import type { ApprovalTarget } from './approvals';
import type { Comparison } from './comparison';
import { Loss } from './composed/losses';
import { isSample } from '../model/composed';
import { ModelObject } from '../model/model-object';

/** One thing that a change destroys, and the objects whose approval allows that. */
export interface Destruction {
  /** The same in every cluster and environment that shares the object. */
  readonly id: string;
  readonly approvers: readonly ApprovalTarget[];
}

export function destructionsOf({ destroyed, losses }: Comparison): Destruction[] {
  const written = [...destroyed].filter(({ composed }) => !composed);
  return [...written.map((object) => ({ id: idOf(object), approvers: [{ object }] })), ...losses.map(destructionBy)];
}

export function destructionBy({ composite, entry, cause, approvers }: Loss): Destruction {
  // Samples are made up, so their number says nothing.
  const id = isSample(composite) ? `${idOf(cause.object)}#${cause.entry}` : `${idOf(composite)}#${entry}`;
  return { id, approvers };
}

function idOf({ composed, key, origin }: ModelObject): string {
  return composed ? `${idOf(composed.composite)}#${composed.entry}` : [origin.unit?.name, origin.file, key].join('\n');
}
