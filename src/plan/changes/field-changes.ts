import { isPublicValue } from './public-values';
import { SERVER_FIELDS } from '../../model/keys';
import { withLongIntegers } from '../../model/long-integers';
import { FieldPath, Fields, fieldsOf, isFields, ownValue } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { sameValue } from '../../model/parameters/same-value';
import { hidesField, hidesText } from '../../model/parameters/secrecy';

/** One field that differs. This is the shape of the JSON report. */
export interface FieldChange {
  /** Such as `spec.forProvider.rule[0].id`. */
  readonly path: string;
  readonly change: 'added' | 'changed' | 'removed';
  /** A scalar, or a list of scalars. Missing where the field is, and where the value is hidden. */
  readonly before?: unknown;
  readonly after?: unknown;
  readonly hidden?: true;
  /** The value is hidden only because the field can hold anything, so `showValues` would show it. */
  readonly freeForm?: true;
}

/**
 * Metadata that a plan leaves out. The API server sets all but the namespace, which cannot differ between two revisions
 * of a namespaced object, and has no effect on any other.
 */
const SERVER_METADATA: readonly unknown[] = [...SERVER_FIELDS, 'namespace'];

function isSetByServer(path: FieldPath): boolean {
  return path.length === 1
    ? path[0] === 'status'
    : path.length === 2 && path[0] === 'metadata' && SERVER_METADATA.includes(path[1]);
}

/**
 * The fields in which two manifests of one object differ, in path order.
 *
 * @param showValues also gives the values of free-form fields. Secrets stay hidden.
 */
export function fieldChanges(before: ModelObject, after: ModelObject, showValues = false): FieldChange[] {
  const changes: FieldChange[] = [];
  const reshaped = before.version !== after.version;
  // Newer versions of a kind write a block where older ones write a list of one block.
  const unwrap = (value: unknown, other: unknown): unknown =>
    reshaped && isFields(other) && Array.isArray(value) && value.length === 1 ? value[0] : value;

  const visit = (path: FieldPath, left: unknown, right: unknown, hidden: boolean): void => {
    const was = unwrap(left, right) ?? undefined;
    const is = unwrap(right, left) ?? undefined;
    const areBothMappings = isFields(was) && isFields(is);
    // Two mappings are compared field by field below.
    if (!areBothMappings && sameValue(was, is)) {
      return;
    }
    if (areBothMappings || hasFields(was) || hasFields(is)) {
      if (!areBothMappings && was !== undefined && is !== undefined) {
        return replace(path, was, is, hidden);
      }
      const [old, current] = [fieldsOf(was), fieldsOf(is)];
      for (const field of differingFields(old, current)) {
        const below = [...path, field];
        if (!isSetByServer(below)) {
          visit(
            below,
            ownValue(old, field),
            ownValue(current, field),
            hidden || hidesField(old, field) || hidesField(current, field),
          );
        }
      }
    } else if (hasBlocks(was) || hasBlocks(is)) {
      if (![was, is].every((value) => value === undefined || Array.isArray(value))) {
        return replace(path, was, is, hidden);
      }
      for (const [position, old, current] of align((was ?? []) as unknown[], (is ?? []) as unknown[])) {
        visit([...path, position], old, current, hidden);
      }
    } else {
      const change = was === undefined ? 'added' : is === undefined ? 'removed' : 'changed';
      const scalars = ([] as unknown[]).concat(was, is);
      const text = pathText(path);
      if (hidden || scalars.some(hidesText)) {
        changes.push({ path: text, change, hidden: true });
      } else if (showValues || isPublicValue(after, path, scalars)) {
        changes.push({
          path: text,
          change,
          ...(was !== undefined && { before: forJson(was) }),
          ...(is !== undefined && { after: forJson(is) }),
        });
      } else {
        changes.push({ path: text, change, hidden: true, freeForm: true });
      }
    }
  };
  const replace = (path: FieldPath, was: unknown, is: unknown, hidden: boolean): void => {
    visit(path, was, undefined, hidden);
    visit(path, undefined, is, hidden);
  };

  visit([], withLongIntegers(before.manifest, BigInt), withLongIntegers(after.manifest, BigInt), false);
  return changes;
}

/** An integer above 2^53 is given as text, since most readers of JSON would round it. */
function forJson(value: unknown): unknown {
  return Array.isArray(value) ? value.map(forJson) : typeof value === 'bigint' ? String(value) : value;
}

/** The fields whose values are not the same in two mappings, in order. */
export function differingFields(left: Fields, right: Fields): string[] {
  const changed = Object.keys(left).filter((field) => !sameValue(left[field], ownValue(right, field)));
  for (const field in right) {
    if (!Object.hasOwn(left, field)) {
      changed.push(field);
    }
  }
  return changed.length > 1 ? changed.sort() : changed;
}

function hasFields(value: unknown): boolean {
  return isFields(value) && Object.keys(value).length > 0;
}

function hasBlocks(value: unknown): boolean {
  return Array.isArray(value) && value.some((item) => typeof item === 'object' && item !== null);
}

function pathText(path: FieldPath): string {
  return path
    .map((step, position) =>
      typeof step === 'string' && /^[\w-]+$/.test(step) ? `${position ? '.' : ''}${step}` : `[${JSON.stringify(step)}]`,
    )
    .join('');
}

/**
 * Pairs the items of two lists by position. Equal items at the end are left out, so that inserting or removing an item
 * does not show all later ones as changed.
 */
function align(left: readonly unknown[], right: readonly unknown[]): [number, unknown, unknown][] {
  let tail = 0;
  while (tail < Math.min(left.length, right.length) && sameValue(left.at(-1 - tail), right.at(-1 - tail))) {
    tail++;
  }
  const [was, is] = [left, right].map((list) => list.slice(0, list.length - tail));
  return Array.from({ length: Math.max(was.length, is.length) }, (_, position) => [
    position,
    was[position],
    is[position],
  ]);
}

/**
 * Every scalar in a value, with its path. It is for comparing values, and must not be printed: it may contain secrets.
 */
export function leavesOf(value: unknown): string[] {
  const leaves: string[] = [];
  const visit = (member: unknown, path: string): void => {
    if (Array.isArray(member)) {
      member.forEach((item) => visit(item, path));
    } else if (isFields(member)) {
      Object.keys(member).forEach((key) => visit(member[key], `${path}.${key}`));
    } else if (member !== undefined) {
      leaves.push(`${path}=${member}`);
    }
  };
  visit(value, '');
  return leaves;
}
