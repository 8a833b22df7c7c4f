import { FieldPath, Fields } from '../model/manifest';

/** A composite or one composed resource, as a composition function sees it. */
export interface ResourceState {
  readonly resource: Fields;
  /** The values are in base64, as in the JSON form of Crossplane's request. */
  readonly connectionDetails?: Readonly<Record<string, string>>;
  /** Undefined until a step says whether the resource is ready. */
  readonly ready?: boolean;
}

/** A composite and its composed resources, by the name that each has in the Composition. */
export interface State {
  readonly composite: ResourceState;
  readonly resources: Readonly<Record<string, ResourceState>>;
}

/** Objects of the cluster that a step asks to see. */
export interface ResourceRequirement {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace?: string;
  readonly matchName?: string;
  readonly matchLabels?: Readonly<Record<string, string>>;
}

/** What Crossplane sends to one step of a pipeline. */
export interface FunctionRequest {
  readonly input: Fields;
  readonly observed: State;
  readonly desired: State;
  readonly context: Fields;
  /** The objects that the step asked for in its last run, by the name of each requirement. */
  readonly requiredResources: Readonly<Record<string, readonly Fields[]>>;
}

/** Something that a step could not do. */
export interface FunctionFault {
  readonly message: string;
  /** The name of the composed resource that it concerns. */
  readonly resource?: string;
  /** The field of the step's input that it concerns. In a legacy Composition, the field of `spec`. */
  readonly path?: FieldPath;
  /** Set when a map transform has no entry for this value. */
  readonly missingMapKey?: string;
}

/** A composed resource that is not created for now, but that would not be deleted if it existed. */
export interface WithheldResource extends FunctionFault {
  /** The resource, without the patches that could not be applied. */
  readonly partial: Fields;
  /** True if a patch of a legacy Composition failed, false if the resource only waits for a value or another resource. */
  readonly failed: boolean;
}

/** What a step answers. */
export type FunctionResponse =
  | {
      readonly status: 'done';
      readonly desired: State;
      readonly context: Fields;
      readonly requirements?: Readonly<Record<string, ResourceRequirement>>;
      readonly warnings?: readonly string[];
      /** The names that this step gave to more than one resource, so that only the last of each is made. */
      readonly repeatedNames?: readonly string[];
      /** The resources in `desired` that the step makes only for some of the values that are unknown. */
      readonly uncertainNames?: readonly string[];
      /** Set if the step may make more than `desired` has. */
      readonly incomplete?: { readonly reason: string; readonly remedy: string };
      /** By name. One that is observed already is in `desired` too. */
      readonly withheld?: Readonly<Record<string, WithheldResource>>;
    }
  /** The real function would return a fatal result, so Crossplane would change nothing. */
  | ({ readonly status: 'fatal' } & FunctionFault)
  /** The answer cannot be worked out offline. */
  | { readonly status: 'unseen'; readonly reason: string; readonly remedy: string };

/** A composition function that runs in this process. */
export type CompositionFunction = (request: FunctionRequest) => FunctionResponse;

/** The key of the context under which functions pass on the environment. */
export const ENVIRONMENT_KEY = 'apiextensions.crossplane.io/environment';
