import type { ComposedOrigin, SampleOrigin } from './composed';
import type { Unit } from './sources/unit';

/** A JSON object whose fields have not been checked. */
export type Fields = { readonly [field: string]: unknown };

/** The way to a field: keys and list indexes, from the top of a manifest. */
export type FieldPath = readonly (string | number)[];

/** A rendered Kubernetes object. Only these two fields are certain; read the rest with the helpers below. */
export interface Manifest extends Fields {
  readonly apiVersion: string;
  readonly kind: string;
}

/** Where a manifest came from: a file for the command line, a construct at synth. */
export interface Origin {
  readonly file?: string;
  readonly line?: number;
  readonly constructPath?: string;
  /** What delivers it. Undefined at synth. */
  readonly unit?: Unit;
  /** Set if Crossplane makes the object. The file and line are then those of its entry in the Composition. */
  readonly composed?: ComposedOrigin;
  readonly sample?: SampleOrigin;
  /** Set if the manifest is from a snapshot of the cluster. The file is then that snapshot. */
  readonly live?: boolean;
  /** The line of a field, or of its nearest ancestor that exists. */
  lineOf?(path: FieldPath): number | undefined;
  /** Where a field is set, if that is not in `file`: a Kustomize patch, or a chart's values. */
  overrideOf?(path: FieldPath): Place | undefined;
}

export interface Place {
  readonly file: string;
  readonly line: number;
}

export interface SourceDocument {
  readonly manifest: Manifest;
  readonly origin: Origin;
}

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isManifest(fields: Fields): fields is Manifest {
  return textOf(fields.apiVersion) !== undefined && textOf(fields.kind) !== undefined;
}

export const NO_FIELDS: Fields = Object.freeze({});

/** The value if it is an object, else an empty one. */
export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : NO_FIELDS;
}

/** The value if it is a list, else an empty one. */
export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The value if it is a string with something in it. */
export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** A string, number or boolean as text. */
export function scalarText(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? String(value)
    : undefined;
}

/** The value of a field whose name a user chose, and which so may be `constructor` or `__proto__`. */
export function ownValue(fields: Fields, name: string): unknown {
  return Object.hasOwn(fields, name) ? fields[name] : undefined;
}

/** The value at a path, or undefined if anything on the way is missing. */
export function valueAt(root: unknown, ...path: FieldPath): unknown {
  let value = root;
  for (const step of path) {
    if (typeof value !== 'object' || value === null) {
      return undefined;
    }
    value = (value as Record<string | number, unknown>)[step];
  }
  return value;
}

/** A path as people write it: `spec.forProvider.rule[0].id`. */
export function formatPath(path: FieldPath): string {
  return path.map((step, index) => (typeof step === 'number' ? `[${step}]` : `${index ? '.' : ''}${step}`)).join('');
}

/**
 * Whether the text holds a `${VAR}`, `$(VAR)`, `{{ x }}` or `<path:x>` that a later step fills in. Such a value is
 * unknown, not wrong.
 */
export function hasPlaceholder(value: unknown): boolean {
  return typeof value === 'string' && /\$\{[^}]+\}|\$\([A-Za-z_][\w.-]*\)|\{\{.*\}\}|<path:[^>]+>/.test(value);
}
