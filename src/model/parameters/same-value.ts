/**
 * Whether two JSON values are equal, whatever the order of their keys. Every object goes through this, and Node's own
 * deep equality is far slower.
 */
export function sameValue(left: unknown, right: unknown): boolean {
  if (Object.is(left, right)) {
    return true;
  }
  if (
    typeof left !== 'object' ||
    typeof right !== 'object' ||
    !left ||
    !right ||
    Array.isArray(left) !== Array.isArray(right)
  ) {
    return false;
  }
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, position) => sameValue(item, right[position]));
  }
  for (const key in left) {
    if (!sameValue(left[key as keyof object], right[key as keyof object])) {
      return false;
    }
  }
  for (const key in right) {
    if (!(key in left) && right[key as keyof object] !== undefined) {
      return false;
    }
  }
  return true;
}
