import { writeClassFile, writeStandInFile } from './class-file';
import { INTERFACES_FOLDER, interfacesFileOf, KindPlace, Layout, moduleNamesOf } from './layout';
import { generatedMark, literal } from './source-text';
import { builtInFacts } from '../catalog/built-in';
import { KindDefinition } from '../catalog/definitions';
import { GroupKind, groupKindKey, PlainFacts } from '../catalog/facts';
import { readFacts } from '../catalog/read-facts';

export interface GenerateOptions {
  /** Whether the provider's prose goes into doc comments. */
  readonly descriptions: boolean;
  /**
   * Whether the output is loaded as ES modules, whose imports need file extensions. In CommonJS, ts-node and jest
   * reject those.
   */
  readonly esModules?: boolean;
  /** Every kind in the sources, by `groupKindKey`, also those that were filtered out. */
  readonly knownKinds?: ReadonlySet<string>;
  onProgress?(groupsDone: number, groups: number): void;
}

/** A reference whose target could not be read, and which so takes any managed resource. */
export interface UntypedReference extends GroupKind {
  readonly path: string;
}

export interface Generated {
  /** By path, with forward slashes. */
  readonly files: Map<string, Buffer>;
  readonly typedReferences: number;
  readonly untypedReferences: readonly UntypedReference[];
  readonly layout: Layout;
  /** For each kind, its facts as each of its versions sees them. */
  readonly factsByKind: ReadonlyMap<KindDefinition, readonly PlainFacts[]>;
}

/** TypeScript for the kinds, whose order makes no difference. Each must have passed `checkDefinition`. */
export function generate(definitions: readonly KindDefinition[], options: GenerateOptions): Generated {
  const sorted = [...definitions].sort((left, right) => (groupKindKey(left) < groupKindKey(right) ? -1 : 1));
  const factsByKind = readAllFacts(sorted, options.knownKinds);
  const referrers = new Map<string, PlainFacts>();
  const targets: GroupKind[] = [];
  for (const facts of [...factsByKind.values()].flat()) {
    for (const { target } of facts.references) {
      if (!target) {
        continue;
      }
      targets.push(target);
      referrers.set(groupKindKey(target), facts);
    }
  }

  const layout = new Layout(definitions, targets);
  const files = new Map<string, Buffer>();
  const add = (path: string, source: string): void =>
    void files.set(path, Buffer.from(`${generatedMark(path)}/* eslint-disable */\n${source}`));
  const extension = options.esModules ? '.js' : '';
  const referableGroups: string[] = [];
  let groupsDone = 0;
  for (const [group, places] of layout.groups) {
    for (const place of places) {
      const { definition, classes } = place;
      // References never cross generations, so a target has the scope of whatever refers to it.
      if (!definition) {
        add(
          `${group}/${classes[0].file}.ts`,
          writeStandInFile(place, referrers.get(groupKindKey(place))!.namespaced, layout),
        );
      }
      definition?.versions.forEach((version, index) => {
        const input = {
          ...classes[index],
          definition,
          version,
          facts: factsByKind.get(definition)![index],
          descriptions: options.descriptions,
        };
        add(`${group}/${input.file}.ts`, writeClassFile(input, layout));
      });
    }
    add(
      `${group}/index.ts`,
      places.flatMap(({ classes }) => classes.map(({ file }) => `export * from "./${file}${extension}";\n`)).join(''),
    );

    const referable = places.filter(({ definition }) => !definition || definition.category === 'managed');
    if (referable.length > 0) {
      add(`${INTERFACES_FOLDER}/${interfacesFileOf(group)}.ts`, writeInterfaces(referable));
      referableGroups.push(group);
    }
    options.onProgress?.(++groupsDone, layout.groups.size);
  }
  if (referableGroups.length > 0) {
    add(
      `${INTERFACES_FOLDER}/index.ts`,
      writeIndex(referableGroups, (group) => interfacesFileOf(group) + extension),
    );
  }
  const folders = [...(referableGroups.length > 0 ? [INTERFACES_FOLDER] : []), ...layout.groups.keys()];
  add(
    'index.ts',
    writeIndex(folders, (folder) => `${folder}/index${extension}`),
  );

  const references = [...factsByKind.values()].flatMap(([{ group, kind, references: own }]) =>
    own.map((each) => ({ group, kind, ...each })),
  );
  const untypedReferences = references
    .filter(({ target }) => !target)
    .map(({ group, kind, path }) => ({ group, kind, path }));
  return {
    files,
    typedReferences: references.length - untypedReferences.length,
    untypedReferences,
    layout,
    factsByKind,
  };
}

/** For each kind, its facts as each of its versions sees them. */
function readAllFacts(
  definitions: readonly KindDefinition[],
  knownKinds?: ReadonlySet<string>,
): Map<KindDefinition, PlainFacts[]> {
  const categories = new Map(definitions.map((definition) => [groupKindKey(definition), definition.category]));
  const exists = (kind: GroupKind): boolean =>
    (knownKinds ?? categories).has(groupKindKey(kind)) || builtInFacts(kind) !== undefined;
  const isReferable = (target: GroupKind): boolean => (categories.get(groupKindKey(target)) ?? 'managed') === 'managed';
  return new Map(
    definitions.map((definition) => [
      definition,
      definition.versions.map((version) => {
        const facts =
          definition.storedFacts ??
          readFacts(
            { ...definition, versions: [version, ...definition.versions.filter((other) => other !== version)] },
            'unknown',
            exists,
          );
        return {
          ...facts,
          references: facts.references.map(({ target, ...rest }) =>
            target && isReferable(target) ? { ...rest, target } : rest,
          ),
        };
      }),
    ]),
  );
}

/**
 * A `groupKind` of literal type keeps each interface from matching another. The interfaces are in files of their own so
 * that the classes of different groups never import each other.
 */
function writeInterfaces(places: readonly KindPlace[]): string {
  const interfaces = places.map(
    (place) => `
/** A \`${place.kind}\` of \`${place.group}\`, defined in this app or elsewhere. */
export interface ${place.interfaceName} extends crossplane.IManagedResource {
  /** Tells this kind from every other in a reference. */
  readonly groupKind: ${literal(groupKindKey(place))};
}
`,
  );
  return `import type * as crossplane from "cdk8s-crossplane";\n${interfaces.join('')}`;
}

function writeIndex(modules: readonly string[], pathOf: (module: string) => string): string {
  return moduleNamesOf(modules)
    .map((name, index) => `export * as ${name} from "./${pathOf(modules[index])}";\n`)
    .join('');
}
