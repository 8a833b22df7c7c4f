import { FieldPath, Fields } from '../../../model/manifest';
import { INPUT_HEADER, ObjectShape } from '../input-shape';

export interface Transform {
  readonly type?: string;
  readonly math?: MathTransform;
  readonly map?: Fields;
  readonly match?: MatchTransform;
  readonly string?: StringTransform;
  readonly convert?: { readonly toType?: string; readonly format?: string };
}

export interface MathTransform {
  readonly type?: string;
  readonly multiply?: number;
  readonly clampMin?: number;
  readonly clampMax?: number;
}

export interface MatchTransform {
  readonly patterns?: readonly {
    readonly type?: string;
    readonly literal?: string;
    readonly regexp?: string;
    readonly result?: unknown;
  }[];
  readonly fallbackValue?: unknown;
  readonly fallbackTo?: string;
}

export interface StringTransform {
  readonly type?: string;
  readonly fmt?: string;
  readonly convert?: string;
  readonly trim?: string;
  readonly regexp?: { readonly match?: string; readonly group?: number };
  readonly join?: { readonly separator?: string };
  readonly replace?: { readonly search?: string; readonly replace?: string };
}

export interface Patch {
  readonly type?: string;
  readonly patchSetName?: string;
  readonly fromFieldPath?: string;
  readonly toFieldPath?: string;
  readonly combine?: {
    readonly variables?: readonly { readonly fromFieldPath?: string }[];
    readonly strategy?: string;
    readonly string?: { readonly fmt?: string };
  };
  readonly transforms?: readonly Transform[];
  readonly policy?: { readonly fromFieldPath?: string; readonly toFieldPath?: string };
}

/** A patch with its type filled in, and the place in the input where it is written. */
export interface PlacedPatch extends Patch {
  readonly type: string;
  readonly path: FieldPath;
}

export interface ReadinessCheck {
  readonly type?: string;
  readonly fieldPath?: string;
  readonly matchString?: string;
  readonly matchInteger?: number;
  readonly matchCondition?: { readonly type?: string; readonly status?: string };
}

export interface ConnectionDetail {
  readonly name?: string;
  readonly type?: string;
  readonly fromConnectionSecretKey?: string;
  readonly fromFieldPath?: string;
  readonly value?: string;
}

export interface ResourceTemplate {
  readonly name?: string;
  readonly base?: Fields;
  readonly patches?: readonly Patch[];
  readonly connectionDetails?: readonly ConnectionDetail[];
  readonly readinessChecks?: readonly ReadinessCheck[];
}

/** The input of function-patch-and-transform. Its types have been checked, and its values have not. */
export interface ResourcesInput {
  readonly patchSets?: readonly { readonly name?: string; readonly patches?: readonly Patch[] }[];
  readonly environment?: { readonly patches?: readonly Patch[] };
  readonly resources?: readonly ResourceTemplate[];
  readonly ttl?: string;
  readonly writeConnectionSecretToRef?: {
    readonly name?: string;
    readonly namespace?: string;
    readonly patches?: readonly Patch[];
  };
}

export type PatchEnd = 'composite' | 'resource' | 'environment';
export type PatchDirections = ReadonlyMap<string, readonly [from: PatchEnd, to: PatchEnd]>;

/** What each type of a resource's patches reads and writes. */
export const RESOURCE_PATCHES: PatchDirections = new Map([
  ['FromCompositeFieldPath', ['composite', 'resource']],
  ['CombineFromComposite', ['composite', 'resource']],
  ['FromEnvironmentFieldPath', ['environment', 'resource']],
  ['CombineFromEnvironment', ['environment', 'resource']],
  ['ToCompositeFieldPath', ['resource', 'composite']],
  ['CombineToComposite', ['resource', 'composite']],
  ['ToEnvironmentFieldPath', ['resource', 'environment']],
  ['CombineToEnvironment', ['resource', 'environment']],
]);

/** What each type of the environment's patches reads and writes. */
export const ENVIRONMENT_PATCHES: PatchDirections = new Map([
  ['FromCompositeFieldPath', ['composite', 'environment']],
  ['ToEnvironmentFieldPath', ['composite', 'environment']],
  ['CombineFromComposite', ['composite', 'environment']],
  ['ToCompositeFieldPath', ['environment', 'composite']],
  ['FromEnvironmentFieldPath', ['environment', 'composite']],
  ['CombineToComposite', ['environment', 'composite']],
]);

export function isCombine(patch: PlacedPatch): boolean {
  return patch.type.startsWith('Combine');
}

export function placePatches(patches: readonly Patch[] | undefined, ...owner: FieldPath): PlacedPatch[] {
  return (patches ?? []).map((patch, index) => ({
    ...patch,
    type: patch.type || 'FromCompositeFieldPath',
    path: [...owner, 'patches', index],
  }));
}

const TRANSFORM: ObjectShape = {
  type: 'string',
  math: { type: 'string', multiply: 'integer', clampMin: 'integer', clampMax: 'integer' },
  map: 'object',
  match: {
    patterns: [{ type: 'string', literal: 'string', regexp: 'string', result: 'any' }],
    fallbackValue: 'any',
    fallbackTo: 'string',
  },
  string: {
    type: 'string',
    fmt: 'string',
    convert: 'string',
    trim: 'string',
    regexp: { match: 'string', group: 'integer' },
    join: { separator: 'string' },
    replace: { search: 'string', replace: 'string' },
  },
  convert: { toType: 'string', format: 'string' },
};

const PATCH: ObjectShape = {
  type: 'string',
  fromFieldPath: 'string',
  toFieldPath: 'string',
  combine: { variables: [{ fromFieldPath: 'string' }], strategy: 'string', string: { fmt: 'string' } },
  transforms: [TRANSFORM],
  policy: { fromFieldPath: 'string', toFieldPath: 'string' },
};

export const RESOURCES_INPUT: ObjectShape = {
  ...INPUT_HEADER,
  patchSets: [{ name: 'string', patches: [PATCH] }],
  environment: { patches: [PATCH] },
  resources: [
    {
      name: 'string',
      base: 'object',
      patches: [{ ...PATCH, patchSetName: 'string' }],
      connectionDetails: [
        { name: 'string', type: 'string', fromConnectionSecretKey: 'string', fromFieldPath: 'string', value: 'string' },
      ],
      readinessChecks: [
        {
          type: 'string',
          fieldPath: 'string',
          matchString: 'string',
          matchInteger: 'integer',
          matchCondition: { type: 'string', status: 'string' },
        },
      ],
    },
  ],
  ttl: 'string',
  writeConnectionSecretToRef: { name: 'string', namespace: 'string', patches: [PATCH] },
};
