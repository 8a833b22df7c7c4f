import { FieldPath, fieldsOf, isFields } from '../manifest';
import { ModelObject } from '../model-object';
import { Reference } from './parameters';
import { ReferenceFacts } from '../../catalog/facts';
import { memoized, memoizedWeakly } from '../../catalog/memoized';

/** A value of a manifest, with its place. */
export interface Written {
  readonly path: FieldPath;
  readonly value: unknown;
}

/** The steps of a dotted path. */
export const stepsOf = memoized((field: string): readonly string[] => field.split('.'));

/** What one of a managed resource's blocks holds at a dotted path: one value for each entry of the lists on the way. */
export function writtenAt(object: ModelObject, field: string, block = 'forProvider'): Written[] {
  const steps = stepsOf(field);
  const first = fieldsOf(object.spec[block])[steps[0]];
  if (first === undefined || first === null) {
    return [];
  }
  const path = ['spec', block, steps[0]];
  return steps.length === 1 ? [{ path, value: first }] : writtenBelow({ path, value: first }, steps);
}

function writtenBelow(top: Written, steps: readonly string[]): Written[] {
  const found: Written[] = [];
  const visit = (value: unknown, depth: number, path: FieldPath): void => {
    if (value === undefined || value === null) {
      return;
    }
    if (depth === steps.length) {
      found.push({ path, value });
    } else if (Array.isArray(value)) {
      value.forEach((entry, position) => visit(entry, depth, [...path, position]));
    } else if (isFields(value)) {
      visit(value[steps[depth]], depth + 1, [...path, steps[depth]]);
    }
  };
  visit(top.value, 1, top.path);
  return found;
}

/** The same from forProvider, or if that has nothing, from initProvider. */
export function givenAt(object: ModelObject, field: string): Written[] {
  const written = writtenAt(object, field);
  return written.length || !object.spec.initProvider ? written : writtenAt(object, field, 'initProvider');
}

/** Whether the value asks for nothing: the empty string, or an empty list or mapping. */
export function isBlank(value: unknown): boolean {
  return value === '' || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
}

const valuePathOf = memoizedWeakly(
  ({ path, valueField }: ReferenceFacts): string => path.slice(0, path.lastIndexOf('.') + 1) + valueField,
);

/** The references and selectors that stand in for the value at a dotted path. */
export function referencesAt(references: readonly Reference[], field: string): Reference[] {
  return references.filter(({ facts, path }) =>
    facts
      ? valuePathOf(facts) === field
      : path.length === 3 && (path[2] === `${field}Ref` || path[2] === `${field}Selector`),
  );
}
