import { SAMPLES_ANNOTATION } from './keys';
import { FieldPath, Fields, hasPlaceholder } from './manifest';
import type { Model } from './model';
import type { ModelObject } from './model-object';
import type { Unseen } from './sources/unseen';

/** Says that Crossplane makes an object for a composite resource, and that no file declares it. */
export interface ComposedOrigin {
  /** The composite resource, or the claim that stands for it. It may be composed itself. */
  readonly composite: ModelObject;
  /** Missing for the output of `crossplane render`, which does not say. */
  readonly composition?: ModelObject;
  /** The resource's name in the Composition, which is its identity. */
  readonly entry: string;
  /** The same for all composites: the entry with `*` for what a template takes from the composite, as in `*-bucket`. */
  readonly pattern: string;
  /** A part of the pipeline could not be run, so the real object may have fields that this one lacks. */
  readonly incomplete?: boolean;
}

/** Says that a composite resource was made up from its XRD, to try a Composition that has none in the input. */
export interface SampleOrigin {
  /** For each field in which the samples differ, what this one has: `is "large"`, `is set` or `is left out`. */
  readonly values: ReadonlyMap<string, string>;
  /** Set on one sample of a Composition if the XRD calls for more samples than are made. */
  readonly gap?: RenderingGap;
  /** Whether the input also has real composites that use the Composition. */
  readonly besideComposites?: boolean;
}

export const LEFT_OUT = 'is left out';

/** Which Composition a composite resource gets, and why. */
export interface CompositionChoice {
  readonly by: 'enforced' | 'reference' | 'default' | 'selector' | 'type' | 'earlier choice';
  /** The name that was asked for, if one was. */
  readonly name?: string;
  readonly selector?: Fields;
  /** The Compositions in the input that fit. Of several, Crossplane picks one at random. */
  readonly candidates: readonly ModelObject[];
  /** Every Composition in the input for this kind. */
  readonly available: readonly ModelObject[];
}

/** A part of what a composite resource makes that cannot be worked out offline. */
export interface RenderingGap {
  readonly reason: string;
  readonly remedy: string;
}

/** Something that Crossplane would do, or refuse to do, which the composed objects alone do not show. */
export type Remark =
  /** `proven` is false if an invented value may be the cause. `worked` is true if the earlier revision rendered. */
  | {
      type: 'fatal';
      step: string;
      field: FieldPath;
      message: string;
      missingMapKey?: string;
      proven: boolean;
      worked: boolean;
    }
  | { type: 'cluster-scoped'; object: ModelObject; proven: boolean }
  | { type: 'namespace-ignored'; object: ModelObject; written: string }
  | { type: 'named-twice'; object: ModelObject }
  | { type: 'never-ready'; object: ModelObject; hasCondition: boolean }
  | { type: 'never-made'; entry: string; field: FieldPath; message: string }
  | { type: 'status-dropped'; fields: readonly string[] }
  // The others come from comparing with an earlier revision.
  | { type: 'rename-ignored'; object: ModelObject; written: string }
  | { type: 'choice-ignored'; wanted: readonly ModelObject[] }
  | { type: 'pinned'; by: 'policy' | 'selector' }
  | { type: 'entries-unnamed' }
  | { type: 'kind-refused'; object: ModelObject; kind: string }
  /** `object` is of the earlier revision. It stays in the cluster, and the composite no longer tracks it. */
  | { type: 'abandoned'; object: ModelObject; successor?: ModelObject };

/** What Crossplane makes of one composite resource or claim. */
export interface Rendering {
  readonly composite: ModelObject;
  /** Missing if the composed objects were in the input. */
  readonly choice?: CompositionChoice;
  /** The Composition that was run. For a pinned composite it is that of the earlier revision. */
  readonly composition?: ModelObject;
  readonly objects: readonly ModelObject[];
  readonly gaps: readonly RenderingGap[];
  /** The entries with an external resource that a step which could not be run names in its source. */
  readonly unseenEntries: readonly string[];
  /** The entries in `objects` that are made only for some unknown values or states. Missing if no pipeline ran to its end. */
  readonly uncertainEntries?: readonly string[];
  readonly remarks: readonly Remark[];
  /** The status that the pipeline gives the composite. */
  readonly status?: Fields;
}

/** What rendering adds to a model, beside the composed objects. */
export interface Composed {
  /** The model without the composed objects. */
  readonly source: Model;
  readonly renderings: ReadonlyMap<ModelObject, Rendering>;
  /** The same input with sample composites. They have a model of their own, so that no real object can select or collide with them. */
  readonly samples: () => Model | undefined;
  /** The parts that could not be rendered. */
  readonly unseen: () => readonly Unseen[];
}

/** The entry as messages name it. One that is built from unknown values is shown as its pattern. */
export function shownEntry({ entry, pattern }: ComposedOrigin): string {
  return hasPlaceholder(entry) ? pattern : entry;
}

/** The composite resources above an object, the nearest first. */
export function compositesAbove(object: ModelObject): ModelObject[] {
  const composites: ModelObject[] = [];
  for (let { composed } = object; composed; { composed } = composed.composite) {
    composites.push(composed.composite);
  }
  return composites;
}

/** Whether the object is a sample composite, or is composed for one. */
export function isSample(object: ModelObject): boolean {
  return object.delivered.origin.sample !== undefined;
}

/** Whether the Composition says that it has more users than the input shows, as every `Composition` construct does. */
export function isAlwaysSampled(composition: ModelObject | undefined): boolean {
  return composition?.annotation(SAMPLES_ANNOTATION) === 'always';
}

/** Whether the composite may have resources in the cluster that its rendering lacks. */
export function isOpaque({ gaps, remarks }: Rendering): boolean {
  return gaps.length > 0 || remarks.some(({ type }) => type === 'fatal' || type === 'cluster-scoped');
}

/** The remarks of one type, each with its rendering. */
export function* remarksOf<T extends Remark['type']>(
  model: Model,
  type: T,
): Iterable<Extract<Remark, { type: T }> & { readonly rendering: Rendering }> {
  for (const rendering of model.renderings) {
    for (const remark of rendering.remarks) {
      if (remark.type === type) {
        yield { ...(remark as Extract<Remark, { type: T }>), rendering };
      }
    }
  }
}
