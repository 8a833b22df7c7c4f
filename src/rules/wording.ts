import { closest, distance } from 'fastest-levenshtein';
import { Managed } from '../model/views/managed';
import { ACTIONS, formatActions } from '../model/views/policies';

/** Names a few things and counts the rest: `a, b and 3 more`. */
export function listed(items: readonly unknown[], most = 3): string {
  const shown = items.slice(0, most).map(String);
  if (items.length > most) {
    shown.push(`${items.length - most} more`);
  }
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}

/**
 * Quotes what was written where one word of a fixed set belongs. Anything but a word is only described: it may be a
 * pasted credential, or a block that was indented too far.
 */
export function quotedWord(written: unknown): string {
  if (typeof written === 'object' && written !== null) {
    return Array.isArray(written) ? '(a list)' : '(a mapping)';
  }
  return /^([A-Za-z*_, -]{0,48}|-?\d{1,3}(\.\d)?)$/.test(String(written)) ? JSON.stringify(written) : '(hidden)';
}

/** The choice that the word is probably a misspelling of. */
export function likelyMeant(word: string, choices: readonly string[]): string | undefined {
  if (!choices.length) {
    return undefined;
  }
  const lowered = choices.map((choice) => choice.toLowerCase());
  const best = closest(word.toLowerCase(), lowered);
  return distance(word.toLowerCase(), best) <= (best.length > 4 ? 2 : 1) ? choices[lowered.indexOf(best)] : undefined;
}

/** The setting that makes this resource keep its external resource when it is deleted. */
export function orphanSetting(resource: Managed): string {
  if (!resource.object.namespaced && !resource.actions?.includes('Delete')) {
    return 'deletionPolicy: Orphan';
  }
  const allowed = ACTIONS.filter((action) => !resource.actions || resource.allows(action));
  return `managementPolicies: ${formatActions(allowed.filter((action) => action !== 'Delete'))}`;
}

/** The text as one word of a command for a POSIX shell. */
export function shellWord(text: string): string {
  return /^\w[\w./:@=#-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
