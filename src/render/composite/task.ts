import { CompositeDefinition } from './definition';
import { Library } from './library';
import { Remark, Rendering, RenderingGap } from '../../model/composed';
import type { LiveComposite } from '../../model/live/composites';
import { ModelObject } from '../../model/model-object';
import { Composition } from '../composition';
import { Pipeline } from '../pipeline/pipeline';

export type Result = Pick<Rendering, 'objects' | 'gaps' | 'unseenEntries' | 'uncertainEntries' | 'remarks' | 'status'>;

/** What is needed to render one composite resource. */
export interface Task {
  readonly composite: ModelObject;
  readonly definition?: CompositeDefinition;
  readonly pipeline: Pipeline;
  readonly library: Library;
  /** The composite in the earlier revision of a plan, whose objects exist in the cluster. */
  readonly earlier?: Rendering;
  /** What a snapshot shows of the composite. */
  readonly live?: LiveComposite;
  /** Whether the cluster runs a revision of the Composition that neither the input nor the snapshot has. */
  readonly runsUnknownRevision?: boolean;
  /** For a sample: the keys that other samples' resources have taken. */
  readonly sampleKeys?: Set<string>;
}

/** Crossplane changes nothing, so the objects of the earlier revision stay as they are. */
export function unchanged(
  { composite, earlier }: Pick<Task, 'composite' | 'earlier'>,
  gaps: readonly RenderingGap[],
  remarks: readonly Remark[],
): Result {
  const objects = (earlier?.objects ?? []).map((object) => carriedOver(object, composite));
  return { objects, gaps, remarks, unseenEntries: earlier?.unseenEntries ?? [] };
}

export function carriedOver(object: ModelObject, composite: ModelObject): ModelObject {
  const { manifest, origin, composed } = object;
  const { file, line, constructPath, live } = origin;
  const moved = {
    file,
    line,
    constructPath,
    live,
    unit: composite.origin.unit,
    composed: composed && { ...composed, composite },
  };
  return new ModelObject({ manifest, origin: moved }, object, true);
}

/** The objects of the earlier revision, under the entry that each belongs to now. */
export function existingObjects(composition: Composition, earlier: Rendering | undefined): Map<string, ModelObject> {
  const existing = new Map(earlier?.objects.map((object) => [object.composed?.entry as string, object]));
  const was = earlier?.composition && Composition.of(earlier.composition);
  if (!was?.isLegacy || !composition.isLegacy || !(was.matchesByPosition || composition.matchesByPosition)) {
    return existing;
  }
  const inOrder = composition.entries.map(
    ({ name }, position) => [name, existing.get(was.entries[position]?.name)] as const,
  );
  return new Map(inOrder.filter((pair): pair is [string, ModelObject] => pair[1] !== undefined));
}
