import { relative, resolve, sep } from 'node:path';
import { Catalog } from '../../catalog/catalog';
import { BadDefinition, isDefinition, KindDefinition } from '../../catalog/definitions';
import { GroupKind, groupKindKey } from '../../catalog/facts';
import { providerOf, splitApiVersion } from '../../catalog/groups';
import { builtInDefinition } from '../../catalog/stored/definitions';
import { ImportedKinds } from '../../codegen/adopt/imported-kinds';
import { OUTPUT_FOLDER } from '../../codegen/adopt/project';
import { checkDefinition } from '../../codegen/check-definition';
import { SourceDocument, valueAt } from '../../model/manifest';
import { BUILT_IN_SOURCE } from '../import/sources';

export interface ImportInput {
  /** All that was read, which may define kinds. */
  readonly read: readonly SourceDocument[];
  readonly adopted: readonly SourceDocument[];
  /** With the definitions that were read, and those of `crds`. */
  readonly catalog: Catalog;
  readonly crds: readonly string[];
  readonly projectFolder: string;
}

/** The classes for the managed and composite kinds of a project, and the arguments of the `import` that writes them. */
export function importFor(input: ImportInput): { kinds: ImportedKinds; importArguments?: string[] } {
  const { adopted, catalog } = input;
  const used = adopted.map(({ manifest }) => ({
    group: splitApiVersion(manifest.apiVersion).group,
    kind: manifest.kind,
  }));
  const distinct = new Map(used.map((kind) => [groupKindKey(kind), kind]));
  const definitions = [...distinct.values()]
    .flatMap((kind) => definitionOf(kind, catalog) ?? [])
    .filter(({ category }) => category === 'managed' || category === 'composite');
  const targets = definitions.flatMap(({ group, kind }) => catalog.factsOf(group, kind)?.references ?? []);
  const known = [...definitions, ...targets.flatMap(({ target }) => target ?? [])].map(groupKindKey);
  const kinds = new ImportedKinds(definitions, new Set(known));
  if (!definitions.length) {
    return { kinds };
  }
  const sources = new Set(definitions.flatMap((definition) => sourcesOf(definition, input)));
  return { kinds, importArguments: [...sources, '--kind', definitions.map(groupKindKey).sort().join(',')] };
}

function definitionOf({ group, kind }: GroupKind, catalog: Catalog): KindDefinition | undefined {
  const [facts, versions] = [catalog.factsOf(group, kind), catalog.versionsOf({ group, kind })];
  const { plural = '', namespaced = false, category = 'other' } = facts ?? {};
  const given = versions && { group, kind, plural, namespaced, category, versions };
  try {
    const definition = given ?? builtInDefinition({ group, kind });
    return definition && checkDefinition(definition);
  } catch (error) {
    // The kind's objects are then written without types.
    if (error instanceof BadDefinition) {
      return undefined;
    }
    throw error;
  }
}

/** Where `import` finds a kind, from the project's folder. */
function sourcesOf({ group, kind, storedFacts }: KindDefinition, input: ImportInput): string[] {
  if (storedFacts) {
    return [BUILT_IN_SOURCE + providerOf(group)!.name];
  }
  const defines = ({ manifest }: SourceDocument): boolean =>
    isDefinition(manifest) &&
    valueAt(manifest, 'spec', 'group') === group &&
    ['names', 'claimNames'].some((names) => valueAt(manifest, 'spec', names, 'kind') === kind);
  if (input.adopted.some(defines)) {
    return [OUTPUT_FOLDER];
  }
  const file = input.read.find(defines)?.origin.file;
  return (file ? [file] : input.crds).map((path) =>
    /^(-|<.*>)$/.test(path) ? '-' : relative(resolve(input.projectFolder), resolve(path)).split(sep).join('/') || '.',
  );
}
