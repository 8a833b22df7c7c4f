import { isFields } from '../model/manifest';

/**
 * A value that cannot be known offline is written `$(unknown.LABEL)`, alone or inside a longer string.
 * `hasPlaceholder` accepts that form, so rules skip it, and it needs no quotes anywhere in YAML.
 * The Go template engine recognises the same form.
 */
const UNKNOWN = /\$\(unknown\.[\w.-]*\)/i;

/**
 * Stands for a value that only the cluster knows, such as a generated name or a status field.
 * The same label gives the same text, so that a plan sees no change.
 */
export function unknownValue(label: string): string {
  const readable = label.replace(/[^\w.-]+/g, '-');
  return `$(unknown.${readable === label ? label : `${readable}-${digest(label)}`})`;
}

/** The unknown result of a computation on unknown values. It changes when the computation or its inputs do. */
export function unknownResult(...computation: readonly unknown[]): string {
  return unknownValue(digest(JSON.stringify(computation)));
}

/** Whether the value is a string that is unknown, as a whole or in part. */
export function isUnknown(value: unknown): boolean {
  return typeof value === 'string' && UNKNOWN.test(value);
}

/** Whether there is an unknown string in the value, at any depth. */
export function containsUnknown(value: unknown): boolean {
  if (Array.isArray(value)) {
    return value.some(containsUnknown);
  }
  return isFields(value) ? Object.values(value).some(containsUnknown) : isUnknown(value);
}

/** The text with each of its unknown values replaced. */
export function replaceUnknowns(text: string, replace: (unknown: string) => string): string {
  return text.replace(new RegExp(UNKNOWN, 'gi'), replace);
}

function digest(text: string): string {
  // Loaded on first use, since every command asks `isUnknown` and few make an unknown value.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { createHash } = require('node:crypto') as typeof import('node:crypto');
  return createHash('sha256').update(text).digest('hex').slice(0, 10);
}
