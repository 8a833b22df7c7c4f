import { dirname, join, relative } from 'node:path';
import type { Entry, Root } from './declared-units';
import { builtUnits, DeclaredUnit, folderUnit, plainUnits, unitsByFolder } from './folder-units';
import { isSynthesized, Survey } from './survey';
import { UnitSource } from './unit-source';
import { mayDeclareUnits } from '../engines/declaration';
import { Sources } from '../engines/sources';
import { plainRecipe } from '../recipes/plain';
import { Found, Repository } from '../repository';
import { isWithin } from '../trees/tree';

/** What one path delivers in one revision. */
export interface Discovery {
  readonly repository: Repository;
  readonly units: readonly UnitSource[];
  /** The folders that no unit reaches. Something in another repository may deliver them. */
  readonly unreached: readonly UnitSource[];
  readonly examples: readonly UnitSource[];
  /** Whether Applications or Flux objects say which folders are delivered. If not, every folder is taken to be. */
  readonly isDeclared?: boolean;
  readonly sources?: Sources;
  /** The names of the files that were delivered only because a unit included them, and the folder of that unit. */
  readonly included?: ReadonlyMap<string, string | undefined>;
}

/**
 * Finds the units of a path.
 *
 * @param earlier the revision before. What a unit included then does not become a unit of its own by being dropped,
 * or its removal would go unnoticed.
 */
export async function discover(
  repository: Repository,
  declared: readonly DeclaredUnit[],
  earlier?: Discovery,
): Promise<Discovery> {
  const { start } = repository;
  const entry = repository.tree.entryAt(repository.options.path);
  if (entry?.type !== 'folder') {
    const recipe = plainRecipe(repository, entry ? [{ path: start, entry }] : [], { looksAround: true });
    return { repository, units: [folderUnit(repository, start, 'files', recipe)], unreached: [], examples: [] };
  }
  const survey = new Survey(
    repository,
    declared.map(({ folder }) => folder),
  );
  const built = builtUnits(survey);
  const wasDropped = droppedSince(earlier, repository, built);
  // A Kustomize folder or a chart means what it delivers, and not its subfolders. The root of a repository means all.
  const isOneUnit = start !== repository.options.top && [...built.values()].some(({ folder }) => folder === start);
  const isCandidate = (key: string): boolean => !wasDropped(key) && (!isOneUnit || built.get(key)?.folder === start);

  const declaring = survey.files.filter((file) => !isSynthesized(file) && mayDeclareUnits(repository.textOf(file)));
  const entries = entriesOf(survey, built, new Set(declaring)).filter(({ key }) => isCandidate(key));
  const sources = entries.length
    ? new Sources(repository, sourceFiles(survey, declaring), earlier?.sources)
    : undefined;
  const roots = sources ? await follow(repository, sources, entries) : [];
  const delivered = new Set(roots.flatMap(({ files }) => [...files]));
  const followed = roots.flatMap(({ units }) => units);
  const possibleOf = (some: readonly UnitSource[]): string[] =>
    some.flatMap(({ declaration, repository: own }) =>
      (declaration?.possibleFolders ?? []).map((folder) => join(start, relative(own.start, folder))),
    );
  // Removing an ApplicationSet that preserves its resources takes nothing out of the folders that it may have meant.
  const possible = possibleOf([...followed, ...(earlier?.units.filter(({ unit }) => !unit.cascades) ?? [])]);
  const isDeclared = earlier
    ? Boolean(earlier.isDeclared)
    : possible.length > 0 || followed.some(({ folders }) => folders.length > 0);

  const byHand = roots.filter(({ key }) => !delivered.has(key));
  const settingsOf = (path: string): DeclaredUnit | undefined => declared.find(({ folder }) => isWithin(folder, path));
  const isUnit = (key: string, path: string): boolean =>
    settingsOf(path) !== undefined ||
    (isCandidate(key) && (!isDeclared || possible.some((folder) => isWithin(folder, path)))) ||
    byHand.some((root) => root.key === key);
  const isLeft = ({ path }: Found): boolean => !delivered.has(repository.realPathOf(path));
  const rest = [...built].filter(([key]) => !delivered.has(key));
  const stray = new Set(survey.stray);
  const files = [...survey.plain, ...survey.stray].filter(isLeft);
  // What lies beside an object that was applied by hand is applied with it, as `flux bootstrap` does.
  const beside = new Map(byHand.filter(({ key }) => !built.has(key)).map((root) => [root.source.folder, root]));
  const isBeside = ({ path }: Found): boolean => beside.has(dirname(path)) && !wasDropped(repository.realPathOf(path));
  const isPlain = (each: Found): boolean =>
    settingsOf(each.path) !== undefined || (!stray.has(each) && isUnit(repository.realPathOf(each.path), each.path));
  const hasHome = (each: Found): boolean => isBeside(each) && (isDeclared || !isPlain(each));

  const units = [
    ...plainUnits(
      survey,
      files.filter((each) => isPlain(each) && !hasHome(each)),
      declared,
    ),
    ...unitsByFolder(repository, files.filter(hasHome)),
    ...rest.filter(([key, source]) => isUnit(key, source.folder as string)).map(([, source]) => source),
  ];
  for (const source of units) {
    settle(source, settingsOf(source.folder as string), byHand, isDeclared);
  }
  const unreached = [
    ...unitsByFolder(
      repository,
      files.filter((each) => !isPlain(each) && !hasHome(each)),
    ),
    ...rest.map(([, source]) => source).filter((source) => !units.includes(source)),
  ];
  const examples = [...survey.examples].map(([folder, found]) =>
    folderUnit(repository, folder, 'files', plainRecipe(repository, found.filter(isLeft))),
  );
  const included = includedFiles(repository, units, followed, roots);
  return { repository, units: [...units, ...followed], unreached, examples, isDeclared, sources, included };
}

function follow(repository: Repository, sources: Sources, entries: readonly Entry[]): Promise<readonly Root[]> {
  // Loaded only when there is something to follow, which keeps the start of a check of plain files quick.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { DeclaredUnits } = require('./declared-units') as typeof import('./declared-units');
  return new DeclaredUnits(repository, sources).follow(entries);
}

/** Plain files come first and shallow ones before deep ones, since they most often deliver the others. */
function entriesOf(survey: Survey, built: ReadonlyMap<string, UnitSource>, declaring: ReadonlySet<string>): Entry[] {
  const { repository } = survey;
  const isRootBuilt = [...built.values()].some(({ folder }) => folder === repository.options.top);
  const loose = [...survey.plain, ...(isRootBuilt ? survey.stray : [])];
  const folders = new Set(loose.filter(({ path }) => declaring.has(path)).map(({ path }) => dirname(path)));
  const plain = unitsByFolder(
    repository,
    loose.filter(({ path }) => folders.has(dirname(path))),
  ).flatMap((source) =>
    source.recipe.files
      .filter((file) => declaring.has(file))
      .map((file) => ({ key: repository.realPathOf(file), source })),
  );
  const others = [...built].filter(([, source]) => source.mayDeclareUnits).map(([key, source]) => ({ key, source }));
  const byDepth = (left: Entry, right: Entry): number =>
    left.key.split(/[\\/]/).length - right.key.split(/[\\/]/).length;
  return [...plain.sort(byDepth), ...others.sort(byDepth)];
}

function sourceFiles({ files, repository }: Survey, declaring: readonly string[]): string[] {
  return [...new Set([...declaring, ...files.filter((file) => repository.textOf(file).includes('GitRepository'))])];
}

/** Gives a folder the cluster that the configuration names, or that of the objects which it starts. */
function settle(
  source: UnitSource,
  declared: DeclaredUnit | undefined,
  roots: readonly Root[],
  isDeclared: boolean,
): void {
  const root = roots.find((each) => each.source.folder === source.folder);
  const mayGuess = root && (isDeclared || source.recipe.runsProgram);
  source.unit.cluster = declared?.cluster ?? (mayGuess ? root.cluster : source.unit.cluster);
  source.unit.prunes = declared?.prunes ?? true;
  source.isClusterNamed = declared?.cluster !== undefined;
}

function includedFiles(
  repository: Repository,
  folders: readonly UnitSource[],
  followed: readonly UnitSource[],
  roots: readonly Root[],
): Map<string, string | undefined> {
  const included = new Map<string, string | undefined>();
  const overlays = folders.filter(({ recipe }) => recipe.runsProgram);
  for (const { recipe, folder } of [...overlays, ...followed]) {
    for (const file of [...recipe.files, ...(recipe.leftOut ?? [])]) {
      included.set(repository.nameOf(repository.realPathOf(file)), folder && repository.nameOf(folder));
    }
  }
  roots.forEach(({ key }) => included.delete(repository.nameOf(key)));
  return included;
}

/** Tells whether a file, or the kustomization or chart that it makes, was a part of another unit in the revision before. */
function droppedSince(
  earlier: Discovery | undefined,
  repository: Repository,
  built: ReadonlyMap<string, UnitSource>,
): (key: string) => boolean {
  const names = new Set([...built.values()].map(({ unit }) => unit.name));
  const oldNames = new Set(earlier?.units.map(({ unit }) => unit.name));
  return (key) => {
    const name = earlier?.included?.size ? repository.nameOf(key) : '';
    if (!earlier?.included?.has(name) || oldNames.has(built.get(key)?.unit.name ?? '')) {
      return false;
    }
    // Deleting a kustomization turns the files of its own folder into plain ones.
    const user = earlier.included.get(name);
    return user === undefined || names.has(user) || built.has(key) || !isWithin(user, name);
  };
}
