import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isInline, Kustomization } from './kustomize-scan';
import {
  FieldPath,
  Fields,
  fieldsOf,
  isFields,
  listOf,
  Manifest,
  Origin,
  Place,
  SourceDocument,
  textOf,
  valueAt,
} from '../../model/manifest';
import { Candidate } from '../file-objects';
import { parseIfValid, Repository } from '../repository';

const ORIGIN_ANNOTATION = 'config.kubernetes.io/origin';

/** A strategic merge patch, or one operation of a JSON patch. */
export interface Patch {
  readonly fields: Fields;
  readonly target?: Fields;
  placeOf(path: FieldPath): Place;
}

/** The patches of a kustomization, in the order in which Kustomize applies them. */
export function patchesOf(repository: Repository, { folder, written, origin }: Kustomization): Patch[] {
  return ['patchesStrategicMerge', 'patches', 'patchesJson6902'].flatMap((list) =>
    listOf(written[list]).flatMap((entry, index) => {
      const text = textOf(entry);
      const path = text && !isInline(text) ? text : textOf(valueAt(entry, 'path'));
      if (!path) {
        return inlinePatches(entry, origin ?? {}, [list, index]);
      }
      return repository.documentsIn(resolve(folder, path)).map(({ fields, origin: at }) => ({
        fields,
        target: targetOf(entry),
        placeOf: (field: FieldPath) => ({ file: at.file, line: at.lineOf?.(field) ?? at.line }),
      }));
    }),
  );
}

/** The patches in the text of one entry, which stands at `path` in a kustomization or in the object that delivers it. */
export function inlinePatches(entry: unknown, origin: Origin, path: FieldPath): Patch[] {
  const text = textOf(entry) ?? textOf(valueAt(entry, 'patch')) ?? '';
  return parseIfValid('', text).map(({ fields, origin: inner }) => ({
    fields,
    target: targetOf(entry),
    placeOf: (field) => {
      const start = origin.lineOf?.([...path, 'patch']) ?? origin.line ?? 1;
      const below = text.trim().includes('\n') ? (inner.lineOf?.(field) ?? 0) : 0;
      return { file: origin.file ?? '', line: start + below };
    },
  }));
}

function targetOf(entry: unknown): Fields | undefined {
  const { target } = fieldsOf(entry);
  return isFields(target) ? target : undefined;
}

/** Traces what Kustomize prints back to the files to edit. Given an object's file, it finds the line or the patch. */
export class KustomizeOrigins {
  private found?: readonly Patch[];

  constructor(
    public readonly repository: Repository,
    private readonly top: Kustomization,
    private readonly findPatches: () => readonly Patch[],
  ) {}

  public get patches(): readonly Patch[] {
    return (this.found ??= this.findPatches());
  }

  /** @param likelyFile its file, unless Kustomize's annotation names one */
  public documentOf(built: Fields, likelyFile = this.top.file): SourceDocument {
    const { annotations, ...metadata } = fieldsOf(built.metadata);
    const { [ORIGIN_ANNOTATION]: written, ...others } = fieldsOf(annotations);
    if (written === undefined) {
      return { manifest: built as Manifest, origin: new BuiltOrigin(this, likelyFile, built as Manifest) };
    }
    const keepsAnnotation = listOf(this.top.fields.buildMetadata).includes('originAnnotations');
    const { path, configuredIn } = fieldsOfOrigin(textOf(written) ?? '');
    const file = resolve(this.top.folder, path ?? configuredIn ?? this.top.file);
    const cleaned = {
      ...built,
      metadata: Object.keys(others).length ? { annotations: others, ...metadata } : metadata,
    };
    const manifest = (keepsAnnotation ? built : cleaned) as Manifest;
    return { manifest, origin: new BuiltOrigin(this, file, manifest) };
  }
}

function fieldsOfOrigin(annotation: string): { path?: string; configuredIn?: string } {
  const plain = /^path: ([\w./-]+)\n$/.exec(annotation)?.[1];
  const fields = plain ? { path: plain } : (parseIfValid('', annotation)[0]?.fields ?? {});
  return { path: textOf(fields.path), configuredIn: textOf(fields.configuredIn) };
}

/** Most objects are in no finding, so their files are parsed only when a line is asked for. */
class BuiltOrigin implements Origin {
  public readonly file: string;
  readonly #origins: KustomizeOrigins;
  readonly #path: string;
  readonly #manifest: Manifest;

  constructor(origins: KustomizeOrigins, path: string, manifest: Manifest) {
    this.file = origins.repository.show(path);
    this.#origins = origins;
    this.#path = path;
    this.#manifest = manifest;
  }

  public get line(): number {
    return this.source()?.origin.line ?? 1;
  }

  public lineOf(path: FieldPath): number {
    return this.source()?.origin.lineOf?.(path) ?? 1;
  }

  public overrideOf(path: FieldPath): Place | undefined {
    const source = this.source()?.fields;
    const value = valueAt(this.#manifest, ...path);
    const old = valueAt(source, ...path);
    // A patch that merely adds to a mapping is not the place to correct that mapping.
    if (isDeepStrictEqual(old, value) || (isFields(old) && isFields(value))) {
      return undefined;
    }
    for (const patch of [...this.#origins.patches].reverse()) {
      const place = [this.#manifest, source ?? {}].some((object) => isTarget(patch, object)) && placeIn(patch, path);
      if (place) {
        return place;
      }
    }
    return undefined;
  }

  /** Of the objects of its kind in its file, the one whose name is the longest part of the built name. */
  private source(): Candidate | undefined {
    const name = nameOf(this.#manifest);
    const namespace = valueAt(this.#manifest, 'metadata', 'namespace');
    const score = ({ fields }: Candidate): number =>
      (name.includes(nameOf(fields)) ? 2 * nameOf(fields).length : 0) +
      Number(valueAt(fields, 'metadata', 'namespace') === namespace);
    return this.#origins.repository
      .documentsIn(this.#path)
      .filter(({ fields }) => fields.kind === this.#manifest.kind)
      .reduce<Candidate | undefined>((best, next) => (!best || score(next) > score(best) ? next : best), undefined);
  }
}

function nameOf(fields: Fields): string {
  return String(valueAt(fields, 'metadata', 'name') ?? '');
}

function isTarget({ fields, target = { kind: fields.kind, name: nameOf(fields) } }: Patch, object: Fields): boolean {
  // Kustomize takes a regular expression here. Anything but a plain name is taken to match.
  const matches = (pattern: unknown, text: unknown): boolean =>
    !/^[\w-]+$/.test(textOf(pattern) ?? '') || pattern === text;
  return matches(target.kind, object.kind) && matches(target.name, nameOf(object));
}

function placeIn(patch: Patch, path: FieldPath): Place | undefined {
  const { op, path: pointer } = patch.fields;
  if (!op) {
    return valueAt(patch.fields, ...path) === undefined ? undefined : patch.placeOf(path);
  }
  const steps = String(pointer)
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const overlaps = steps.slice(0, path.length).every((step, index) => step === '-' || step === String(path[index]));
  return overlaps ? patch.placeOf([]) : undefined;
}
