import { FieldPath, Fields, fieldsOf, Manifest, Origin, Place, valueAt } from '../../model/manifest';
import { parseIfValid, Repository } from '../repository';

/** One source of a chart's values. */
export interface ValuesLayer {
  /** What Helm is given. Empty for a layer that reaches it through flags. */
  readonly text: string;
  readonly fields: Fields;
  /** The file of the repository that it is, if it is one. */
  readonly file?: string;
  placeOf(path: FieldPath): Place;
}

export function valuesInFile(repository: Repository, file: string): ValuesLayer {
  const document = (): { fields: Fields; origin: Origin } | undefined => repository.documentsIn(file)[0];
  return {
    file,
    text: repository.textOf(file),
    get fields() {
      return document()?.fields ?? {};
    },
    placeOf: (path) => ({ file: repository.show(file), line: document()?.origin.lineOf?.(path) ?? 1 }),
  };
}

/** Values that stand at a path of another object, as a mapping or as a text. */
export function valuesInObject(values: unknown, origin: Origin, at: FieldPath): ValuesLayer {
  const inner = typeof values === 'string' ? parseIfValid('', values)[0] : undefined;
  return {
    text: typeof values === 'string' ? values : JSON.stringify(values),
    fields: inner?.fields ?? fieldsOf(values),
    placeOf: (path) => ({
      file: origin.file ?? '',
      line: (origin.lineOf?.([...at, ...path]) ?? 1) + (inner?.origin.lineOf?.(path) ?? 0),
    }),
  };
}

/** A value that is set by its name, as `--set` does. */
export function valueByName(name: string, value: unknown, origin: Origin, at: FieldPath): ValuesLayer {
  const steps = name.split(/(?<!\\)\./).map((step) => step.replaceAll('\\.', '.'));
  const fields = fieldsOf(steps.reduceRight((inner, step) => ({ [step]: inner }), value));
  return { text: '', fields, placeOf: () => ({ file: origin.file ?? '', line: origin.lineOf?.(at) ?? 1 }) };
}

/** Helm names only an object's template. A template is not YAML yet, so its lines are found by their keys. */
export class HelmOrigin implements Origin {
  public readonly file: string;
  readonly #text: string;
  readonly #manifest: Manifest;
  readonly #layers: readonly ValuesLayer[];

  constructor(repository: Repository, template: string, manifest: Manifest, layers: readonly ValuesLayer[]) {
    this.file = repository.show(template);
    this.#text = repository.textOf(template);
    this.#manifest = manifest;
    this.#layers = layers;
  }

  public get line(): number {
    return this.lineOf([]);
  }

  public lineOf(path: FieldPath): number {
    return this.find(path).index + 1;
  }

  /** If the template takes the field from a value, the place where that value is set last. */
  public overrideOf(path: FieldPath): Place | undefined {
    const { index, lines, rest } = this.find(path);
    // A block, as `toYaml` writes it, stands on the line below its key.
    const source = /:\s*$/.test(lines[index]) ? (lines[index + 1] ?? '') : lines[index];
    const isBlock = source.includes('toYaml');
    const reference = /\{\{.*?\.Values((?:\.\w+)+)/.exec(source)?.[1];
    if (!reference || ((rest.length || source !== lines[index]) && !isBlock)) {
      return undefined;
    }
    const value = [...reference.slice(1).split('.'), ...rest];
    return [...this.#layers]
      .reverse()
      .find(({ fields }) => valueAt(fields, ...value) !== undefined)
      ?.placeOf(value);
  }

  /** The line of the deepest key of the path that the template spells out, and the steps that it does not. */
  private find(path: FieldPath): { index: number; lines: string[]; rest: FieldPath } {
    const lines = this.#text.split(/\r?\n/);
    const { start, end } = this.documentIn(lines);
    let index = start;
    for (const [depth, step] of path.entries()) {
      const isKey = (line: string, at: number): boolean =>
        at >= index && at < end && line.replace(/^[\s-]*["']?|["'](?=:)/g, '').startsWith(`${step}:`);
      const next = typeof step === 'number' ? index : lines.findIndex(isKey);
      if (next < 0) {
        return { index, lines, rest: path.slice(depth) };
      }
      index = next;
    }
    return { index, lines, rest: [] };
  }

  /** The part of the template that has this object's kind, and its name too if several do. */
  private documentIn(lines: readonly string[]): { start: number; end: number } {
    const ends = [...lines.flatMap((line, index) => (line.startsWith('---') ? index : [])), lines.length];
    const parts = ends.map((end, position) => ({ start: position ? ends[position - 1] + 1 : 0, end }));
    const has = ({ start, end }: (typeof parts)[0], key: string, value: unknown): boolean =>
      lines.slice(start, end).some((line) => line.trim().replace(/["']/g, '') === `${key}: ${value}`);
    const ofKind = parts.filter((part) => has(part, 'kind', this.#manifest.kind));
    const name = valueAt(this.#manifest, 'metadata', 'name');
    const { start, end } = ofKind.find((part) => has(part, 'name', name)) ?? ofKind[0] ?? parts[0];
    const first = lines.slice(start, end).findIndex((line) => /^\w+:/.test(line));
    return { start: Math.min(start + Math.max(first, 0), lines.length - 1), end };
  }
}
