import { isDeepStrictEqual } from 'node:util';
import { isCombine, PlacedPatch } from './input';
import { applyTransform } from './transforms';
import { mergeOptionsOf, validateTransforms } from './validate';
import { FieldPath, Fields, formatPath, hasPlaceholder, textOf } from '../../../model/manifest';
import { unknownResult } from '../../unknown';
import { expandWildcards, parseFieldPath, readField, withField } from '../field-path';
import { sprintf } from '../go/format';
import { MergeOptions, mergeValues } from '../go/merge';
import { NIL_LIST, withIntegers, withoutIntegers } from '../go/values';
import { FatalResult } from '../results';

/** An object that patches read or write. Writing replaces `object` and changes nothing that is shared. */
export class Patchable {
  /**
   * @param hasIntegers Whether Go holds its whole numbers as int64. What a function receives has only float64,
   * until the first patch to it sends it through Kubernetes' JSON decoder.
   */
  constructor(
    public object: Fields,
    private hasIntegers: boolean,
  ) {}

  read(path: FieldPath): unknown {
    const value = readField(this.object, path);
    return this.hasIntegers ? withIntegers(value) : value;
  }

  write(paths: readonly FieldPath[], value: unknown, merge: MergeOptions | undefined): void {
    let object = this.object;
    for (const path of paths) {
      object = withField(object, path, withoutIntegers(merge ? merged(this.read(path), value, merge) : value));
    }
    if (!textOf(object.kind)) {
      throw new FatalResult('the patched object has no kind');
    }
    this.object = object;
    this.hasIntegers = true;
  }
}

/** Applies a patch. If a field that it needs is missing, it changes nothing and returns that field's path. */
export function applyPatch(patch: PlacedPatch, from: Patchable, to: Patchable, legacy: boolean): string | undefined {
  const combines = isCombine(patch);
  const sources = combines ? (patch.combine?.variables ?? []) : [patch];
  const values: unknown[] = [];
  for (const { fromFieldPath = '' } of sources) {
    const value = from.read(parseFieldPath(fromFieldPath));
    if (value === undefined) {
      return fromFieldPath;
    }
    values.push(value);
  }

  if (combines) {
    validateTransforms(patch, 'on use');
  }
  const source = combines ? sprintf(patch.combine?.string?.fmt ?? '', values) : values[0];
  const value = (patch.transforms ?? []).reduce((input, transform) => applyTransform(transform, input, legacy), source);

  const toFieldPath = patch.toFieldPath ?? patch.fromFieldPath ?? '';
  const target = parseFieldPath(toFieldPath);
  const targets = !combines && toFieldPath.includes('[*]') ? expandWildcards(to.object, target) : [target];
  if (!targets) {
    return toFieldPath;
  }
  if (!targets.length) {
    throw new FatalResult(`${toFieldPath} matches no field: a path with [*] only changes fields that exist`);
  }
  to.write(targets, combines ? value : withIntegers(value), patch.policy && mergeOptionsOf(patch));
  return undefined;
}

/** The fault of a patch, with the patch's name and place. Any other error is thrown on. */
export function faultOfPatch(error: unknown, patch: PlacedPatch, resource?: string): FatalResult {
  if (!(error instanceof FatalResult)) {
    throw error;
  }
  const target = patch.toFieldPath ?? patch.fromFieldPath;
  const owner = resource === undefined ? '' : ` of "${resource}"`;
  return error.within(`the patch${owner} to ${target} (${formatPath(patch.path)}) fails`, {
    resource,
    path: patch.path,
  });
}

function merged(existing: unknown, added: unknown, options: MergeOptions): unknown {
  if (existing === undefined || existing === null || added === null) {
    return added;
  }
  const isCollection = (value: unknown): boolean => typeof value === 'object';
  if ((hasPlaceholder(existing) && isCollection(added)) || (hasPlaceholder(added) && isCollection(existing))) {
    return unknownResult(withoutIntegers([existing, added]), options);
  }
  if (options.appendLists && Array.isArray(existing) && Array.isArray(added)) {
    const joined = [...existing, ...added.filter((item) => !existing.some((other) => isDeepStrictEqual(item, other)))];
    return joined.length ? joined : NIL_LIST;
  }
  return mergeValues(existing, added, options);
}
