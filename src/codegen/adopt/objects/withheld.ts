import { randomUUID } from 'node:crypto';
import { isPlaceholder, mayBeSecret, SecretValues } from './secret-values';
import { Selected } from './select';
import {
  FieldPath,
  Fields,
  fieldsOf,
  formatPath,
  isFields,
  Manifest,
  SourceDocument,
  textOf,
} from '../../../model/manifest';
import { ModelObject } from '../../../model/model-object';
import { NameSpace, wordsOf } from '../../names';

/** A place in a file of the user's that has a withheld value. */
export interface Original {
  /** From the project's folder, with forward slashes. */
  readonly file: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string;
  readonly path: FieldPath;
}

/** A secret value, which the project reads at synth. */
export interface WithheldValue {
  /** The environment variable that gives it. */
  readonly variable: string;
  /** Whether it is not known to be a text. */
  readonly isJson: boolean;
  /** As messages name it. */
  readonly place: string;
  readonly original?: Original;
}

/** What only the files that were read can tell. */
export interface Originals {
  /** Where a file has this very value for this object. */
  find(document: SourceDocument, path: FieldPath, value: unknown): Original | undefined;
  /** The digits of an integer that was too large to be read exactly. */
  digitsOf(document: SourceDocument, value: number): string | undefined;
}

/** How other commands hide Secrets' values. */
export interface Hiding {
  /** What they print in place of a value. */
  readonly hidden: string;
  hide(manifest: Manifest): unknown;
}

/** Steps of a path that tell nothing about the value at its end. */
const COMMON_STEPS: readonly unknown[] = ['spec', 'forProvider', 'manifest', 'values', 'data', 'stringData', 'value'];

/** Takes secret values out of manifests, and leaves a marker for each. It also restores the digits of large integers. */
export class Withheld {
  /** By marker. */
  public readonly values = new Map<string, WithheldValue>();
  /** The places of integers whose digits are lost. */
  public readonly rounded: string[] = [];
  /** The places of values that are in the source, although they may be secret. */
  public readonly doubtful: string[] = [];

  private readonly variables = new NameSpace();
  /** No text of the user's can start with this. */
  private readonly prefix = randomUUID();

  public constructor(
    private readonly originals: Originals,
    private readonly hiding: Hiding,
    private readonly secrets: SecretValues,
  ) {}

  public from(document: Selected): SourceDocument {
    const object = ModelObject.apart(document);
    const { manifest, origin } = document;
    const visit = (value: unknown, shown: unknown, path: FieldPath, parent: Fields): unknown => {
      const isSecret = shown === this.hiding.hidden || this.secrets.includes(manifest, path, parent);
      if (isSecret && value !== '' && value !== null && !isPlaceholder(value)) {
        return this.markerFor(document, object, path, parent);
      }
      if (Array.isArray(value)) {
        const items: Fields = Object.fromEntries(value.entries());
        return value.map((item, index) => visit(item, (shown as unknown[])[index], [...path, index], items));
      }
      if (isFields(value)) {
        const entries = Object.entries(value).filter(([, each]) => each !== undefined);
        return Object.fromEntries(
          entries.map(([field, each]) => [field, visit(each, fieldsOf(shown)[field], [...path, field], value)]),
        );
      }
      if (mayBeSecret(manifest, path, parent)) {
        this.doubtful.push(`${formatPath(path)} of ${object}`);
      }
      return typeof value === 'number' ? this.exact(document, value, `${formatPath(path)} of ${object}`) : value;
    };
    return { manifest: visit(manifest, this.hiding.hide(manifest), [], {}) as Manifest, origin };
  }

  private markerFor(document: Selected, object: ModelObject, path: FieldPath, parent: Fields): string {
    const value = parent[path.at(-1)!];
    const isBase64 = path.at(-2) === 'data' && isSecretAt(document.manifest, path.slice(0, -2));
    const steps = path.filter(
      (step, at) => !COMMON_STEPS.includes(step) || (at === path.length - 1 && step !== 'value'),
    );
    // An environment variable or an entry of Helm's `set` has a name, which says more than its position.
    const ownName = path.at(-1) === 'value' ? textOf(parent.name) : undefined;
    const words = wordsOf(
      [object.name.replace(/\$\{[^}]*\}/g, ''), ...(ownName ? [ownName] : steps.slice(-2))].join(' '),
    );
    // Only the code for base64 values may end like this, since the project checks their form.
    const name = this.variables.claim(
      ['secret', ...words]
        .join('_')
        .toUpperCase()
        .replace(/_BASE64$/, '_B64'),
      '_',
    );
    // `snapshot` hides the fields of a wrapped manifest whole, if it is patched from a Secret.
    const isJson = value === this.hiding.hidden ? path.at(-2) === 'manifest' : typeof value !== 'string';
    const marker = `${this.prefix}-${this.values.size}`;
    this.values.set(marker, {
      variable: isBase64 && !isJson ? `${name}_BASE64` : name,
      isJson,
      place: `${formatPath(path)} of ${object}`,
      // What a snapshot or `render` prints in place of a value must never be delivered.
      original: value === this.hiding.hidden ? undefined : this.originals.find(document, path, value),
    });
    return marker;
  }

  private exact(document: SourceDocument, value: number, place: string): number | bigint {
    if (!Number.isInteger(value) || Number.isSafeInteger(value) || Math.abs(value) > 2 ** 63) {
      return value;
    }
    const digits = this.originals.digitsOf(document, value);
    if (digits === undefined) {
      this.rounded.push(place);
    }
    return digits === undefined || digits === String(value) ? value : BigInt(digits);
  }
}

function isSecretAt(manifest: Fields, path: FieldPath): boolean {
  return path.reduce<Fields>((fields, step) => fields[step] as Fields, manifest).kind === 'Secret';
}
