import { isDeepStrictEqual } from 'node:util';
import { manifestsIn } from './documents';
import { download, isUrl } from './download';
import { KindFilter } from './filter';
import { builtInGroups, builtInKinds } from '../../catalog/built-in';
import { BadDefinition, isDefinition, KindDefinition, readDefinition } from '../../catalog/definitions';
import { GroupKind, groupKindKey } from '../../catalog/facts';
import { providerOf } from '../../catalog/groups';
import { BUILT_IN_PROVIDERS } from '../../catalog/providers';
import { mappingOf } from '../../catalog/schema';
import { builtInDefinition } from '../../catalog/stored/definitions';
import { checkDefinition } from '../../codegen/check-definition';
import { CommandError } from '../../input/command-error';
import { FileOptions, readFiles, SourceText } from '../../input/files';
import { splitDocuments } from '../../input/split-documents';
import { YamlError } from '../../input/yaml-document';

/** With a provider's name after it, the source of the schemas that ship with the library. */
export const BUILT_IN_SOURCE = 'built-in:';

export interface SourceOptions extends Pick<FileOptions, 'stdin'> {
  readonly filter: KindFilter;
  onProgress(kindsSeen: number): void;
}

export interface Sources {
  /** The kinds that the filter chose. */
  readonly definitions: KindDefinition[];
  /** Every kind that was found, chosen or not, good or bad. */
  readonly seen: GroupKind[];
  /** What could not be imported, and why. */
  readonly problems: string[];
}

interface Found {
  readonly definition: KindDefinition;
  readonly place: string;
  /** Whether it is an XRD or a ManagedResourceDefinition, from which Crossplane makes a CRD. */
  readonly isOriginal: boolean;
}

/**
 * Reads the definitions in files, folders, standard input and URLs. An invalid one is listed in `problems`, and the
 * rest are still read.
 */
export async function readSources(sources: readonly string[], options: SourceOptions): Promise<Sources> {
  const collector = new Collector(options.filter);
  for (const source of new Set(sources.filter((each) => !each.startsWith(BUILT_IN_SOURCE)))) {
    const before = collector.seen.length + collector.problems.length;
    let name = source === '-' ? 'standard input' : source;
    for await (const text of isUrl(source) ? [await download(source)] : readFiles([source], options)) {
      if (isUrl(source)) {
        name = text.file;
      }
      collector.addFile(text, () => options.onProgress(collector.seen.length));
    }
    if (collector.seen.length + collector.problems.length === before) {
      throw new CommandError(`found no CRDs, ManagedResourceDefinitions or XRDs in ${name}`);
    }
  }
  for (const source of new Set(sources.filter((each) => each.startsWith(BUILT_IN_SOURCE)))) {
    collector.addBuiltIn(source.slice(BUILT_IN_SOURCE.length));
  }
  return {
    definitions: [...collector.found.values()].map(({ definition }) => definition),
    seen: collector.seen,
    problems: collector.problems,
  };
}

class Collector {
  public readonly found = new Map<string, Found>();
  public readonly seen: GroupKind[] = [];
  public readonly problems: string[] = [];

  public constructor(private readonly filter: KindFilter) {}

  public addFile({ file, text }: SourceText, onDocument: () => void): void {
    for (const part of splitDocuments(text)) {
      try {
        for (const { manifest, place } of manifestsIn(file, part)) {
          if (isDefinition(manifest)) {
            this.addManifest(mappingOf(manifest), place);
          }
        }
      } catch (error) {
        if (!(error instanceof YamlError)) {
          throw error;
        }
        this.problems.push(error.message);
      }
      onDocument();
    }
  }

  /** A definition from any other source wins over a built-in one. */
  public addBuiltIn(provider: string): void {
    const groups = builtInGroups().filter((group) => providerOf(group)?.name === provider);
    if (groups.length === 0) {
      const sources = BUILT_IN_PROVIDERS.map(({ name }) => BUILT_IN_SOURCE + name).join(', ');
      throw new CommandError(`no provider named ${provider} is built in: give its CRDs, or one of ${sources}`);
    }
    for (const kind of groups.flatMap((group) => builtInKinds(group).map((name) => ({ group, kind: name })))) {
      this.seen.push(kind);
      const isWanted = this.filter.accepts(kind) && !this.found.has(groupKindKey(kind));
      const definition = isWanted ? builtInDefinition(kind) : undefined;
      if (definition) {
        this.found.set(groupKindKey(kind), {
          definition: checkDefinition(definition),
          place: provider,
          isOriginal: true,
        });
      }
    }
  }

  private addManifest(manifest: Readonly<Record<string, unknown>>, place: string): void {
    const { group, names } = mappingOf(manifest.spec);
    const { kind } = mappingOf(names);
    const named = typeof group === 'string' && typeof kind === 'string' ? { group, kind } : undefined;
    try {
      for (const definition of readDefinition(manifest)) {
        this.seen.push({ group: definition.group, kind: definition.kind });
        if (!this.filter.accepts(definition)) {
          continue;
        }
        this.keep({
          definition: checkDefinition(definition),
          place,
          isOriginal: manifest.kind !== 'CustomResourceDefinition',
        });
      }
    } catch (error) {
      if (!(error instanceof BadDefinition)) {
        throw error;
      }
      if (named) {
        this.seen.push(named);
      }
      if (named && !this.filter.accepts(named)) {
        return;
      }
      const { name } = mappingOf(manifest.metadata);
      this.problems.push(
        `${place}: ${typeof name === 'string' ? name : `a ${manifest.kind}`} was not imported: ${error.message}`,
      );
    }
  }

  private keep(found: Found): void {
    const key = groupKindKey(found.definition);
    const earlier = this.found.get(key);
    // A cluster holds both a definition and the CRD that Crossplane made from it.
    if (!earlier || (found.isOriginal && !earlier.isOriginal)) {
      this.found.set(key, found);
    } else if (earlier.isOriginal === found.isOriginal && !isDeepStrictEqual(earlier.definition, found.definition)) {
      throw new BadDefinition(`${earlier.place} defines ${found.definition.kind} differently; give only one of them`);
    }
  }
}
