import { SourceDocument } from '../../model/manifest';
import { fingerprintOf, Unseen } from '../../model/sources/unseen';
import { NotJudged } from '../../report/not-judged';
import { PatchTarget } from '../kustomize';
import { Unreadable } from '../reader';
import { Repository } from '../repository';
import { Obstacle, OBSTACLES } from '../trees/tree';

/** How to get the objects of a unit. Making one only reads files, and `build` does the costly part. */
export interface Recipe {
  /** Every file that decides the result. */
  readonly files: readonly string[];
  /** The files in its folders that a filter or a marker keeps out. */
  readonly leftOut?: readonly string[];
  /** All else that decides the result, as JSON values. */
  readonly settings?: unknown;
  /** What is known to be unseen before anything is built. */
  readonly unseen: readonly Unseen[];
  /** Whether building runs Kustomize or Helm. */
  readonly runsProgram?: boolean;
  build(): Promise<Built>;
}

export interface Built {
  readonly documents: readonly SourceDocument[];
  readonly unseen?: readonly Unseen[];
  readonly notJudged?: readonly NotJudged[];
  /** The files that should hold manifests and do not parse. */
  readonly broken?: readonly Unreadable[];
  /** The files that do not parse and show no sign of holding manifests. */
  readonly foreign?: readonly Unreadable[];
  /** What the patches that were not applied would change. */
  readonly patchTargets?: readonly PatchTarget[];
  /** Whether the program could not build it, so that the documents are the files as written. */
  readonly asWritten?: boolean;
}

/** A recipe of which nothing can be seen. */
export function unseenRecipe(unseen: Unseen, files: readonly string[] = []): Recipe {
  return { files, unseen: [unseen], build: async () => ({ documents: [] }) };
}

/** Several recipes as one. */
export function joinRecipes(recipes: readonly Recipe[]): Recipe {
  return {
    files: recipes.flatMap(({ files }) => files),
    leftOut: recipes.flatMap(({ leftOut = [] }) => leftOut),
    settings: recipes.map(({ settings }) => settings),
    unseen: recipes.flatMap(({ unseen }) => unseen),
    runsProgram: recipes.some(({ runsProgram }) => runsProgram),
    build: async () => joinBuilt(await Promise.all(recipes.map((recipe) => recipe.build()))),
  };
}

export function joinBuilt(parts: readonly Built[]): Required<Built> {
  return {
    documents: parts.flatMap(({ documents }) => documents),
    unseen: parts.flatMap(({ unseen = [] }) => unseen),
    notJudged: parts.flatMap(({ notJudged = [] }) => notJudged),
    broken: parts.flatMap(({ broken = [] }) => broken),
    foreign: parts.flatMap(({ foreign = [] }) => foreign),
    patchTargets: parts.flatMap(({ patchTargets = [] }) => patchTargets),
    asWritten: parts.some(({ asWritten }) => asWritten),
  };
}

/** A recipe whose documents are worked on once they are built. */
export function withFinish(recipe: Recipe, more: Partial<Recipe>, finish: (built: Built) => Built): Recipe {
  return {
    ...recipe,
    settings: [recipe.settings, more.settings],
    unseen: [...recipe.unseen, ...(more.unseen ?? [])],
    build: async () => finish(await recipe.build()),
  };
}

export function unseenBehind(repository: Repository, path: string, { cause, version }: Obstacle): Unseen {
  return {
    what: repository.nameOf(path),
    ...OBSTACLES[cause],
    fingerprint: fingerprintOf(version),
    file: repository.show(path),
    ...(cause === 'dangling-link' && { severity: 'warning' }),
  };
}

/** A digest of the names and contents of some files. A checkout may have other line endings than the commit. */
export function fingerprintOfFiles(repository: Repository, files: readonly string[], ...more: unknown[]): string {
  const contents = files.map((file) => [repository.nameOf(file), repository.textOf(file).replaceAll('\r\n', '\n')]);
  return fingerprintOf(contents, ...more);
}

/** A URL as it may be shown: without a user and password, or a query. */
export function withoutCredentials(url: string): string {
  return url.replace(/\/\/[^/]*@/, '//').replace(/\?.*/s, '');
}
