import { CommandError } from './command-error';
import { candidatesIn } from './file-objects';
import { FileOptions, readFiles, SourceText } from './files';
import { DocumentText, splitDocuments } from './split-documents';
import { Catalog } from '../catalog/catalog';
import { BadDefinition, isDefinition, readDefinition } from '../catalog/definitions';
import { splitApiVersion } from '../catalog/groups';
import { Fields, SourceDocument, fieldsOf, listOf, valueAt } from '../model/manifest';
import { kindsComposedBy } from '../render/composition';

const KIND_FIELD = /\bkind["']?\s*:\s*(?:&\S+\s+)?["']?([\w-]+)/g;

interface DefinitionText {
  readonly file: string;
  readonly part: DocumentText;
  /** Every kind that the text names, in lowercase. The one it defines is among them. */
  readonly kinds: readonly string[];
}

/** A place that has definitions. */
export interface CrdSource {
  /** As messages name it. */
  readonly name: string;
  /** Whether it is no mistake if it has none. */
  readonly mayBeEmpty?: boolean;
  texts(): AsyncIterable<SourceText> | Iterable<SourceText>;
}

export function sourceOnDisk(path: string, stdin: FileOptions['stdin']): CrdSource {
  return { name: path === '-' ? 'standard input' : path, texts: () => readFiles([path], { stdin }) };
}

/** The built-in catalogue, with the definitions at some paths. */
export function loadCatalog(
  paths: readonly string[] = [],
  documents: readonly SourceDocument[],
  { stdin }: Pick<FileOptions, 'stdin'>,
): Promise<Catalog> {
  return loadCatalogFrom(
    paths.map((path) => sourceOnDisk(path, stdin)),
    documents,
  );
}

/**
 * Adds definitions to a catalogue. A provider has thousands, so their text is searched first, and only those of the
 * kinds in use are parsed.
 */
export async function loadCatalogFrom(
  sources: readonly CrdSource[],
  documents: readonly SourceDocument[],
  base = Catalog.builtIn(),
): Promise<Catalog> {
  if (!sources.length) {
    return base;
  }
  const groupsByKind = new Map<string, Set<string>>();
  let hasForeignResources = false;
  for (const manifest of documents.flatMap((document) => [document.manifest, ...kindsComposedBy(document.manifest)])) {
    const { group } = splitApiVersion(manifest.apiVersion);
    const kind = manifest.kind.toLowerCase();
    if (group) {
      groupsByKind.set(kind, (groupsByKind.get(kind) ?? new Set<string>()).add(group));
    }
    hasForeignResources ||=
      valueAt(manifest, 'spec', 'forProvider') !== undefined && !Catalog.builtIn().factsOf(group, manifest.kind);
  }

  const used: DefinitionText[] = [];
  const others: DefinitionText[] = [];
  for (const source of sources) {
    for await (const text of definitionTexts(source)) {
      const groups = text.kinds.flatMap((kind) => [...(groupsByKind.get(kind) ?? [])]);
      if (groups.some((group) => text.part.text.includes(group))) {
        used.push(text);
      } else if (hasForeignResources) {
        others.push(text);
      }
    }
  }
  // Where the built-in facts are silent, a reference is typed only if its target's definition is there too.
  const words = new Set(
    others.length
      ? used.flatMap(({ part }) => part.text.match(/\b[A-Z]\w+/g) ?? []).map((word) => word.toLowerCase())
      : [],
  );
  const targets = others.filter(({ kinds }) => kinds.some((kind) => words.has(kind) && !isDefinitionKind(kind)));
  return base.withDefinitions([...targets, ...used].flatMap(parseDefinitions));
}

async function* definitionTexts(source: CrdSource): AsyncIterable<DefinitionText> {
  let found = false;
  for await (const { file, text } of source.texts()) {
    for (const part of splitDocuments(text)) {
      const kinds = [...new Set(Array.from(part.text.matchAll(KIND_FIELD), (match) => match[1].toLowerCase()))];
      if (!kinds.some(isDefinitionKind)) {
        continue;
      }
      found = true;
      yield { file, part, kinds };
    }
  }
  if (!found && !source.mayBeEmpty) {
    throw new CommandError(`found no CRDs or XRDs in ${source.name}`);
  }
}

function isDefinitionKind(kind: string): boolean {
  return /^(custom|managed|composite)resourcedefinition(list)?$/.test(kind);
}

function parseDefinitions({ file, part }: DefinitionText): Fields[] {
  const definitions = (kubectlJsonItems(part.text) ?? candidatesIn(file, [part]).map(({ fields }) => fields)).filter(
    isDefinition,
  );
  for (const definition of definitions) {
    try {
      readDefinition(definition);
    } catch (error) {
      if (!(error instanceof BadDefinition)) {
        throw error;
      }
      throw new CommandError(
        `${file}:${part.firstLine}: cannot check against ${valueAt(definition, 'metadata', 'name')}: ${error.message}`,
      );
    }
  }
  return definitions;
}

/** `kubectl get crd -o json` gives one huge List, which JSON.parse reads ten times faster than a YAML parser. */
function kubectlJsonItems(text: string): Fields[] | undefined {
  try {
    const list = fieldsOf(JSON.parse(text));
    return list.kind === 'List' ? listOf(list.items).map(fieldsOf) : undefined;
  } catch {
    return undefined;
  }
}
