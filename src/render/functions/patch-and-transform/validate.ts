import {
  ConnectionDetail,
  ENVIRONMENT_PATCHES,
  isCombine,
  PatchDirections,
  PlacedPatch,
  placePatches,
  ReadinessCheck,
  RESOURCE_PATCHES,
  ResourcesInput,
  Transform,
} from './input';
import { FieldPath, valueAt } from '../../../model/manifest';
import { MergeOptions } from '../go/merge';
import { goRegexp } from '../go/regexp';
import { checkDuration, refuseInput } from '../input-shape';
import { FatalResult } from '../results';

/** For each value of a `type` field, the field that must be set beside it. */
type Choices = Readonly<Record<string, string | undefined>>;

const TRANSFORMS: Choices = { math: 'math', map: 'map', match: 'match', string: 'string', convert: 'convert' };
const MATH_TRANSFORMS: Choices = { Multiply: 'multiply', ClampMin: 'clampMin', ClampMax: 'clampMax' };
const PATTERNS: Choices = { literal: 'literal', regexp: 'regexp' };
const STRING_TRANSFORMS: Choices = {
  Format: 'fmt',
  Convert: 'convert',
  TrimPrefix: 'trim',
  TrimSuffix: 'trim',
  Regexp: 'regexp',
  Join: 'join',
  Replace: 'replace',
};
const CONNECTION_DETAILS: Choices = {
  FromValue: 'value',
  FromConnectionSecretKey: 'fromConnectionSecretKey',
  FromFieldPath: 'fromFieldPath',
};
const READINESS_CHECKS: Choices = {
  None: undefined,
  MatchCondition: undefined,
  NonEmpty: 'fieldPath',
  MatchTrue: 'fieldPath',
  MatchFalse: 'fieldPath',
  MatchString: 'matchString',
  MatchInteger: 'matchInteger',
};
const MERGE_POLICIES: Readonly<Record<string, MergeOptions | undefined>> = {
  Replace: undefined,
  MergeObjects: { overwrite: false, appendLists: false },
  MergeObjectsAppendArrays: { overwrite: false, appendLists: true },
  ForceMergeObjects: { overwrite: true, appendLists: false },
  ForceMergeObjectsAppendArrays: { overwrite: true, appendLists: true },
  MergeObject: { overwrite: false, appendLists: false },
  AppendArray: { overwrite: true, appendLists: true },
};

/** Refuses what the function refuses before it composes anything. */
export function validateInput(input: ResourcesInput, legacy: boolean): void {
  checkDuration(input.ttl, 'ttl');
  input.patchSets?.forEach((set, index) => {
    requireText(set.name, ['patchSets', index, 'name']);
    placePatches(set.patches, 'patchSets', index).forEach((patch) => validatePatch(patch, RESOURCE_PATCHES));
  });
  if (!legacy && !input.resources?.length && !input.environment?.patches?.length) {
    refuseInput(['resources'], 'must have an entry, unless environment.patches has one');
  }
  input.resources?.forEach((template, index) => {
    const path = ['resources', index];
    requireText(template.name, [...path, 'name']);
    for (const patch of placePatches(template.patches, ...path)) {
      if (patch.type !== 'PatchSet') {
        validatePatch(patch, RESOURCE_PATCHES);
      }
    }
    // Legacy mode creates the resources before it looks at these.
    if (!legacy) {
      template.connectionDetails?.forEach((detail, at) => validateDetail(detail, [...path, 'connectionDetails', at]));
      template.readinessChecks?.forEach((check, at) => validateCheck(check, [...path, 'readinessChecks', at]));
    }
  });
  placePatches(input.environment?.patches, 'environment').forEach((patch) => validatePatch(patch, ENVIRONMENT_PATCHES));
}

/** How a patch merges its value into the target, or undefined if it replaces what is there. */
export function mergeOptionsOf(patch: PlacedPatch): MergeOptions | undefined {
  const policy = patch.policy?.toFieldPath ?? 'Replace';
  requireOneOf(policy, Object.keys(MERGE_POLICIES), [...patch.path, 'policy', 'toFieldPath']);
  return MERGE_POLICIES[policy];
}

function validatePatch(patch: PlacedPatch, directions: PatchDirections): void {
  const { path, combine } = patch;
  requireOneOf(patch.type, [...directions.keys()], [...path, 'type']);
  if (isCombine(patch)) {
    requireText(patch.toFieldPath ?? patch.fromFieldPath, [...path, 'toFieldPath']);
    requireOneOf(combine?.strategy, ['string'], [...path, 'combine', 'strategy']);
    requireSet(combine?.string, [...path, 'combine', 'string']);
    requireEntries(combine?.variables, [...path, 'combine', 'variables']);
    combine?.variables?.forEach(({ fromFieldPath }, index) =>
      requireText(fromFieldPath, [...path, 'combine', 'variables', index, 'fromFieldPath']),
    );
    // The function looks at the transforms and policies of a Combine patch only when it applies them.
    return;
  }
  requireText(patch.fromFieldPath, [...path, 'fromFieldPath']);
  validateTransforms(patch, 'at the start');
  mergeOptionsOf(patch);
  const fromPolicy = patch.policy?.fromFieldPath ?? 'Optional';
  requireOneOf(fromPolicy, ['Optional', 'Required'], [...path, 'policy', 'fromFieldPath']);
}

/** The function is less strict with the transforms that it checks only on use. */
export function validateTransforms(patch: PlacedPatch, when: 'at the start' | 'on use'): void {
  patch.transforms?.forEach((transform, index) =>
    validateTransform(transform, [...patch.path, 'transforms', index], when === 'at the start'),
  );
}

function validateTransform(transform: Transform, transformPath: FieldPath, isStrict: boolean): void {
  requireChoice(transform, TRANSFORMS, transformPath);
  const { type, math, map, match, string, convert } = transform;
  const path = [...transformPath, type!];
  if (type === 'math') {
    requireChoice(math!, MATH_TRANSFORMS, path);
  } else if (type === 'map' && isStrict) {
    requireEntries(Object.keys(map!), path);
  } else if (type === 'match' && isStrict) {
    requireEntries(match!.patterns, [...path, 'patterns']);
    match!.patterns!.forEach((pattern, index) => {
      requireChoice({ ...pattern, type: pattern.type || 'literal' }, PATTERNS, [...path, 'patterns', index]);
      if (pattern.type === 'regexp') {
        requireRegexp(pattern.regexp!, [...path, 'patterns', index, 'regexp']);
      }
    });
  } else if (type === 'string') {
    requireChoice(string!, STRING_TRANSFORMS, path);
    if (isStrict && string!.type === 'Regexp') {
      requireText(string!.regexp!.match, [...path, 'regexp', 'match']);
      requireRegexp(string!.regexp!.match!, [...path, 'regexp', 'match']);
    } else if (isStrict && string!.type === 'Replace') {
      requireText(string!.replace!.search, [...path, 'replace', 'search']);
    }
  } else if (type === 'convert') {
    requireOneOf(convert!.format ?? 'none', ['none', 'quantity', 'json'], [...path, 'format']);
    requireOneOf(
      convert!.toType,
      ['string', 'bool', 'int', 'int64', 'float64', 'object', 'array'],
      [...path, 'toType'],
    );
  }
}

function validateDetail(detail: ConnectionDetail, path: FieldPath): void {
  requireChoice(detail, CONNECTION_DETAILS, path);
  requireText(detail.name, [...path, 'name']);
}

function validateCheck(check: ReadinessCheck, path: FieldPath): void {
  requireChoice(check, READINESS_CHECKS, path);
  if (check.type === 'MatchCondition' && check.matchCondition) {
    requireText(check.matchCondition.type, [...path, 'matchCondition', 'type']);
    requireText(check.matchCondition.status, [...path, 'matchCondition', 'status']);
  } else if (READINESS_CHECKS[check.type!]) {
    requireSet(check.fieldPath, [...path, 'fieldPath']);
  }
}

function requireChoice(object: { readonly type?: string }, choices: Choices, path: FieldPath): void {
  requireOneOf(object.type, Object.keys(choices), [...path, 'type']);
  const field = choices[object.type!];
  if (field) {
    requireSet(valueAt(object, field), [...path, field]);
  }
}

function requireOneOf(value: string | undefined, allowed: readonly string[], path: FieldPath): void {
  if (value === undefined || !allowed.includes(value)) {
    refuseInput(path, `is ${value === undefined ? 'missing' : `"${value}"`}, and must be one of ${allowed.join(', ')}`);
  }
}

function requireSet(value: unknown, path: FieldPath): void {
  if (value === undefined) {
    refuseInput(path, 'is required');
  }
}

function requireText(value: string | undefined, path: FieldPath): void {
  requireSet(value || undefined, path);
}

function requireEntries(list: readonly unknown[] | undefined, path: FieldPath): void {
  if (!list?.length) {
    refuseInput(path, 'must have at least one entry');
  }
}

function requireRegexp(pattern: string, path: FieldPath): void {
  try {
    goRegexp(pattern);
  } catch (error) {
    throw error instanceof FatalResult ? new FatalResult(error.message, { path }) : error;
  }
}
