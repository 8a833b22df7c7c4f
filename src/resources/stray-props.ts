import type { Json } from './render';
import { likelyMeant } from '../rules/wording';

/** A shorter key could be the start of a prop's name by chance, so it is not taken for a misspelling. */
const MIN_PREFIX_LENGTH = 6;

/**
 * Describes a misspelled or misplaced prop, if there is one. It would be ignored silently, because tsx and plain
 * JavaScript do not check types. Other unknown keys are allowed, and so is a key whose correct prop is also set,
 * because a subclass may pass on props of its own.
 *
 * @param misplaced keys that belong inside a prop, and that prop
 */
export function strayPropProblem(
  props: object,
  known: readonly string[],
  misplaced: Readonly<Record<string, string>> = {},
): string | undefined {
  for (const key in props) {
    if (known.includes(key) || !(props as Json)[key]) {
      continue;
    }
    const meant = Object.hasOwn(misplaced, key)
      ? misplaced[key]
      : (likelyMeant(key, known) ?? known.find((name) => key.length >= MIN_PREFIX_LENGTH && name.startsWith(key)));
    if (meant && (props as Json)[meant] === undefined) {
      return `${key} is not a prop, so it would be ignored: use ${meant}`;
    }
  }
  return undefined;
}

/** The same for a provider config, whose class adds `own` to the props of every config. */
export function strayConfigPropProblem(props: object, own: readonly string[]): string | undefined {
  return strayPropProblem(props, ['metadata', 'scope', 'automaticUsages', 'credentials', ...own], { kind: 'scope' });
}
