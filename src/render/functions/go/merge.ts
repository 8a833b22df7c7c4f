import { Fields, isFields } from '../../../model/manifest';
import { describeType, FatalResult } from '../results';

export interface MergeOptions {
  /** Whether a new value replaces an existing one. An empty one (false, 0, "") is replaced either way. */
  readonly overwrite: boolean;
  readonly appendLists: boolean;
}

/** Merges two objects deeply, as the Go library mergo does. Neither is changed. */
export function mergeFields(existing: Fields, added: Fields, options: MergeOptions): Fields {
  const merged = new Map(Object.entries(existing));
  for (const [name, value] of Object.entries(added)) {
    if (value !== null || options.overwrite) {
      merged.set(name, mergeValues(merged.get(name), value, options));
    }
  }
  return Object.fromEntries(merged);
}

/** The result of merging one value into another. */
export function mergeValues(existing: unknown, added: unknown, options: MergeOptions): unknown {
  if (existing === undefined || existing === null) {
    return added;
  }
  if (isFields(existing) && isFields(added)) {
    const merged = mergeFields(existing, added, options);
    return isEmpty(merged) ? added : merged;
  }
  if (Array.isArray(added) && options.appendLists) {
    if (!Array.isArray(existing)) {
      throw new FatalResult(`a list cannot be appended to ${describeType(existing)}`);
    }
    return [...existing, ...added];
  }
  return options.overwrite || isEmpty(existing) ? added : existing;
}

function isEmpty(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length === 0 : !value;
}
