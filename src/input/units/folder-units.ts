import { dirname, join } from 'node:path';
import { isSynthesized, Survey } from './survey';
import { UnitSource } from './unit-source';
import { groupBy } from '../../model/collections/multimap';
import { environmentIn } from '../../model/sources/folders';
import { DEFAULT_CLUSTER, UnitKind } from '../../model/sources/unit';
import { CHART_FILE, helmRecipe } from '../recipes/helm';
import { kustomizationFileIn } from '../recipes/kustomize-scan';
import { plainRecipe } from '../recipes/plain';
import { Recipe } from '../recipes/recipe';
import { Found, Repository } from '../repository';
import { isWithin } from '../trees/tree';

/** A folder that the configuration makes a unit, since what delivers it is in another repository. */
export interface DeclaredUnit {
  readonly folder: string;
  readonly cluster?: string;
  readonly prunes: boolean;
}

/** The overlays and charts of a survey, each by the file that makes it one. */
export function builtUnits({ repository, overlays, charts }: Survey): Map<string, UnitSource> {
  return new Map([
    ...[...overlays].map(([folder, recipe]): [string, UnitSource] => [
      kustomizationFileIn(repository, repository.realPathOf(folder)) as string,
      folderUnit(repository, folder, 'kustomize', recipe),
    ]),
    // A kustomization beside a chart is commonly its post-renderer.
    ...charts.map((folder): [string, UnitSource] => [
      join(repository.realPathOf(folder), CHART_FILE),
      folderUnit(repository, folder, 'chart', helmRecipe(repository, folder)),
    ]),
  ]);
}

/**
 * Plain files as units: one for each package, cdk8s output and environment, and one for the rest. They stay in the
 * default cluster, since nothing says that they are applied apart.
 */
export function plainUnits(survey: Survey, files: readonly Found[], declared: readonly DeclaredUnit[]): UnitSource[] {
  const { repository, packages } = survey;
  const { start } = repository;
  const isAllSynthesized = files.every(({ path }) => isSynthesized(path));
  const homes = new Map<string, string>();
  const homeOf = (folder: string): string => {
    const around = [...declared.map((each) => each.folder), ...packages].filter((each) => isWithin(each, folder));
    return (
      around.sort((left, right) => right.length - left.length)[0] ?? environmentFolderOf(repository, folder) ?? start
    );
  };
  const groups = groupBy(files, ({ path }) => {
    const folder = dirname(path);
    homes.set(folder, homes.get(folder) ?? homeOf(folder));
    return isSynthesized(path) && !isAllSynthesized && homes.get(folder) === start ? folder : homes.get(folder);
  });
  return [...groups].map(([folder, group]) => {
    const kind = packages.includes(folder)
      ? 'package'
      : group.every(({ path }) => isSynthesized(path))
        ? 'cdk8s'
        : 'files';
    const source = folderUnit(repository, folder, kind, plainRecipe(repository, group, { looksAround: true }));
    source.unit.isAssumed =
      kind === 'files' && start === repository.options.top && !declared.some((each) => each.folder === folder);
    return source;
  });
}

/** Plain files as one unit for each folder. */
export function unitsByFolder(repository: Repository, files: readonly Found[]): UnitSource[] {
  return [...groupBy(files, ({ path }) => dirname(path))].map(([folder, group]) =>
    folderUnit(repository, folder, 'files', plainRecipe(repository, group)),
  );
}

export function folderUnit(repository: Repository, folder: string, kind: UnitKind, recipe: Recipe): UnitSource {
  const unit = { name: repository.nameOf(folder), kind, cluster: DEFAULT_CLUSTER, prunes: true, cascades: true };
  return new UnitSource(repository, unit, recipe, folder);
}

/** The outermost folder, from the given path down to this one, that looks like an environment. */
function environmentFolderOf(repository: Repository, folder: string): string | undefined {
  if (folder === repository.start || !environmentIn(repository.nameOf(folder))) {
    return undefined;
  }
  const isSame = environmentIn(repository.nameOf(dirname(folder))) === environmentIn(repository.nameOf(folder));
  return isSame ? environmentFolderOf(repository, dirname(folder)) : folder;
}
