import { relative, resolve, sep } from 'node:path';
import { Original, Originals } from '../../codegen/adopt/objects/withheld';
import { CommandError } from '../../input/command-error';
import { candidatesOfText } from '../../input/file-objects';
import { textOnDisk } from '../../input/reader';
import { FieldPath, Fields, SourceDocument, textOf, valueAt } from '../../model/manifest';
import { sameValue } from '../../model/parameters/same-value';

const LARGE_INTEGER = /(?<![\w.])-?\d{16,19}(?![\w.])/g;

/** Looks values up in the files that the objects were read from. */
export class OriginalFiles implements Originals {
  private readonly objectsByFile = new Map<string, Fields[]>();

  /** @param streams the texts that are not on disk, by their names */
  public constructor(
    private readonly projectFolder: string,
    private readonly streams: ReadonlyMap<string, string>,
  ) {}

  /** Kustomize may have changed the object's name and namespace, so it is found by its kind and by the value itself. */
  public find({ manifest, origin: { file } }: SourceDocument, path: FieldPath, value: unknown): Original | undefined {
    if (!file || this.streams.has(file)) {
      return undefined;
    }
    const identityOf = (fields: Fields): unknown[] =>
      ['name', 'namespace'].map((field) => valueAt(fields, 'metadata', field));
    const ofKind = this.objectsIn(file).filter(({ kind }) => kind === manifest.kind);
    const named = (like: Fields): Fields[] => ofKind.filter((each) => sameValue(identityOf(each), identityOf(like)));
    const matches = [...named(manifest), ...ofKind].filter((each) => sameValue(valueAt(each, ...path), value));
    // The project takes the first object of a name.
    const [name, namespace] = identityOf(matches.find((each) => named(each)[0] === each) ?? {});
    if (typeof name !== 'string' || namespace !== textOf(namespace)) {
      return undefined;
    }
    const fromProject = relative(resolve(this.projectFolder), resolve(file)).split(sep).join('/');
    return { file: fromProject, kind: manifest.kind, name, namespace: textOf(namespace), path };
  }

  public digitsOf({ origin: { file = '' } }: SourceDocument, value: number): string | undefined {
    const text = this.streams.get(file) ?? textOnDisk(file) ?? '';
    const matches = new Set(text.match(LARGE_INTEGER)?.filter((digits) => Number(digits) === value));
    return matches.size === 1 ? [...matches][0] : undefined;
  }

  private objectsIn(file: string): Fields[] {
    if (!this.objectsByFile.has(file)) {
      this.objectsByFile.set(file, objectsOf(file));
    }
    return this.objectsByFile.get(file)!;
  }
}

function objectsOf(file: string): Fields[] {
  try {
    return candidatesOfText(file, textOnDisk(file) ?? '').map(({ fields }) => fields);
  } catch (error) {
    // A chart's template is no YAML.
    if (error instanceof CommandError) {
      return [];
    }
    throw error;
  }
}
