import { FieldPath, fieldsOf, isFields, listOf, valueAt } from '../../model/manifest';

/** No real list is indexed this far, and filling one up to a mistyped index would take all the memory. */
const LONGEST_LIST = 1000;

/** A copy with a value at a path. Only the objects and lists on the way are copied. */
export function withValueAt(root: unknown, [step, ...rest]: FieldPath, value: unknown): unknown {
  if (step === undefined) {
    return value;
  }
  const child = withValueAt(valueAt(root, step), rest, value);
  if (typeof step === 'string') {
    return { ...fieldsOf(root), [step]: child };
  }
  const list = listOf(root);
  const length = Math.max(list.length, Math.min(step + 1, LONGEST_LIST));
  return Array.from({ length }, (_, index) => (index === step ? child : (list[index] ?? child)));
}

/** A copy in which every scalar and null is replaced. */
export function mapLeaves(value: unknown, replace: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) {
    return value.map((item) => mapLeaves(item, replace));
  }
  return isFields(value)
    ? Object.fromEntries(Object.entries(value).map(([key, child]) => [key, mapLeaves(child, replace)]))
    : replace(value);
}
