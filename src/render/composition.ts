import { parseFieldPath } from './functions/field-path';
import { isUnknown } from './unknown';
import { splitApiVersion } from '../catalog/groups';
import { memoized } from '../catalog/memoized';
import { groupBy } from '../model/collections/multimap';
import { FieldPath, Fields, fieldsOf, isFields, listOf, Manifest, textOf, valueAt } from '../model/manifest';
import { ModelObject } from '../model/model-object';
import { PatchEnd, RESOURCE_PATCHES } from './functions/patch-and-transform/input';

/** One step of a Composition's pipeline. A Composition in the legacy Resources mode has a single one. */
export interface Step {
  readonly name: string;
  /** The step as it is written. Empty in the legacy mode. */
  readonly written: Fields;
  readonly field: FieldPath;
  readonly functionName?: string;
  readonly input: Fields;
  readonly inputField: FieldPath;
  /** Whether the input lists its resources with bases and patches, as patch-and-transform and the legacy mode do. */
  readonly listsResources: boolean;
}

/** One item of a step's `resources`. */
export interface ListedEntry {
  readonly name: string;
  readonly named: boolean;
  readonly written: Fields;
  readonly field: FieldPath;
  /** With the patches of its PatchSets in place. */
  readonly patches: readonly Patch[];
}

/** A patch, with the paths that it reads and writes. */
export interface Patch {
  readonly field: FieldPath;
  readonly source: PatchEnd;
  readonly from: readonly string[];
  readonly target: PatchEnd;
  readonly to?: string;
}

const WORD = /\w+/g;

/** A Composition as Crossplane reads it. Nothing else in the library looks inside one. */
export class Composition {
  public static of(this: void, object: ModelObject): Composition {
    let composition = Composition.read.get(object);
    if (!composition) {
      Composition.read.set(object, (composition = new Composition(object)));
    }
    return composition;
  }

  private static readonly read = new WeakMap<ModelObject, Composition>();

  /** The kind of composite resource that it is for. */
  public readonly type: { readonly group: string; readonly version: string; readonly kind: string };
  public readonly isLegacy: boolean;
  public readonly steps: readonly Step[];
  public readonly entries: readonly ListedEntry[];
  /** In the legacy mode, one unnamed entry makes Crossplane match all of them by position. */
  public readonly matchesByPosition: boolean;
  /** The names that one step gives to more than one base. */
  public readonly repeatedNames: readonly string[];
  private sourceText?: string;
  private sourceWords?: ReadonlySet<string>;
  private readonly isWrittenOut = memoized(
    (entry: string) =>
      this.entries.some(({ name }) => name === entry) ||
      (this.text.includes(entry) &&
        !isUnknown(entry) &&
        !entry.includes('*') &&
        (entry.match(WORD) ?? []).every((word) => this.mentions(word))),
  );

  private constructor(public readonly object: ModelObject) {
    const { spec } = object;
    const { apiVersion, kind } = fieldsOf(spec.compositeTypeRef);
    this.type = { ...splitApiVersion(textOf(apiVersion) ?? ''), kind: textOf(kind) ?? '' };
    this.isLegacy = spec.mode === 'Resources' || (spec.mode !== 'Pipeline' && !listOf(spec.pipeline).length);
    this.steps = this.isLegacy
      ? [
          {
            name: 'resources',
            written: {},
            field: ['spec', 'resources'],
            input: spec,
            inputField: ['spec'],
            listsResources: true,
          },
        ]
      : listOf(spec.pipeline).map(readStep);
    this.entries = this.steps.filter(({ listsResources }) => listsResources).flatMap(readEntries);
    const bases = groupBy(this.entries, ({ name, field, written }) =>
      written.base ? `${field.slice(0, -1)} ${name}` : undefined,
    );
    this.repeatedNames = [...bases.values()].filter(({ length }) => length > 1).map(([{ name }]) => name);
    this.matchesByPosition = this.isLegacy && this.entries.some(({ named }) => !named);
  }

  /** Every text in the inputs of its steps, for finding the fields and names that they mention. */
  public get text(): string {
    return (this.sourceText ??= textIn(this.steps.map(({ input }) => input)));
  }

  public mentions(word: string): boolean {
    return (this.sourceWords ??= new Set(this.text.match(WORD))).has(word);
  }

  /** An entry's name with `*` for each part that is not in the Composition, and so comes from the composite. */
  public patternOf(entry: string, compositeName: string): string {
    if (this.isWrittenOut(entry)) {
      return entry;
    }
    const known = entry.replace(/\$\(unknown[^)]*\)/gi, '*');
    const named = compositeName && !this.text.includes(entry) ? known.replace(compositeName, '*') : known;
    return named.replace(WORD, (word) => (this.mentions(word) ? word : '*')).replace(/\*(\W*\*)+/g, '*');
  }
}

/**
 * An empty manifest for each kind that a Composition may compose, so that their CRDs can be loaded before it is
 * rendered. A template is only searched, so there may be too many.
 */
export function kindsComposedBy({ kind, spec }: Manifest): Manifest[] {
  if (kind !== 'Composition') {
    return [];
  }
  const text = JSON.stringify(spec ?? {});
  const valuesOf = (field: string): string[] => [
    ...new Set(Array.from(text.matchAll(new RegExp(`${field}[\\\\"':= ]+([\\w./-]+)`, 'g')), ([, value]) => value)),
  ];
  const kinds = valuesOf('kind');
  return valuesOf('apiVersion').flatMap((apiVersion) => kinds.map((each) => ({ apiVersion, kind: each })));
}

/** The strings in a value, one to a line. */
export function textIn(value: unknown): string {
  if (typeof value === 'string') {
    return value;
  }
  return typeof value === 'object' && value !== null ? Object.values(value).map(textIn).join('\n') : '';
}

/** The steps of a patch's field path. Empty for one that is malformed, which running the patch reports. */
export function splitFieldPath(path: string): FieldPath {
  try {
    return parseFieldPath(path);
  } catch {
    return [];
  }
}

function readStep(value: unknown, position: number): Step {
  const written = fieldsOf(value);
  const input = fieldsOf(written.input);
  const field = ['spec', 'pipeline', position];
  return {
    name: textOf(written.step) ?? `#${position + 1}`,
    written,
    field,
    functionName: textOf(valueAt(written, 'functionRef', 'name')),
    input,
    inputField: [...field, 'input'],
    listsResources: input.kind === 'Resources' && String(input.apiVersion).startsWith('pt.fn.crossplane.io/'),
  };
}

function readEntries({ input, inputField }: Step): ListedEntry[] {
  const patchSets = new Map(
    listOf(input.patchSets).map((set, position) => [
      valueAt(set, 'name'),
      readPatches(set, [...inputField, 'patchSets', position], new Map()),
    ]),
  );
  return listOf(input.resources).map((value, position) => {
    const written = fieldsOf(value);
    const field = [...inputField, 'resources', position];
    const name = textOf(written.name);
    const patches = readPatches(written, field, patchSets);
    return { name: name ?? `resource-${position}`, named: name !== undefined, written, field, patches };
  });
}

function readPatches(owner: unknown, ownerField: FieldPath, patchSets: ReadonlyMap<unknown, Patch[]>): Patch[] {
  return listOf(valueAt(owner, 'patches')).flatMap((written, position): Patch[] => {
    const { type = 'FromCompositeFieldPath', patchSetName, fromFieldPath, toFieldPath, combine } = fieldsOf(written);
    if (type === 'PatchSet') {
      return patchSets.get(patchSetName) ?? [];
    }
    const ends = RESOURCE_PATCHES.get(String(type));
    const sources = isFields(combine)
      ? listOf(combine.variables).map((variable) => valueAt(variable, 'fromFieldPath'))
      : [fromFieldPath];
    const from = sources.flatMap((path) => textOf(path) ?? []);
    const to = textOf(toFieldPath) ?? textOf(fromFieldPath);
    return ends ? [{ field: [...ownerField, 'patches', position], source: ends[0], from, target: ends[1], to }] : [];
  });
}
