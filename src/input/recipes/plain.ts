import { basename } from 'node:path';
import { Built, Recipe, unseenBehind } from './recipe';
import { SourceText } from '../files';
import { isKustomization } from '../kustomize';
import { readLeniently } from '../reader';
import { Found, Repository } from '../repository';
import { Obstacle } from '../trees/tree';

/** What git-crypt and Git LFS leave in a checkout that has not been unlocked. */
const STILL_FILTERED = /^(\0GITCRYPT\0|version https:\/\/git-lfs\.)/;
/** Argo CD passes over a file with this anywhere in it. */
export const ARGO_SKIP_MARKER = '+argocd:skip-file-rendering';

export interface PlainOptions {
  /** Whether kustomizations and charts near the files tell which of them are patches and templates. */
  readonly looksAround?: boolean;
  readonly leftOut?: readonly string[];
}

/** Files that are applied as they are written. */
export function plainRecipe(repository: Repository, found: readonly Found[], options: PlainOptions = {}): Recipe {
  const looked = found
    .filter(({ path }) => !repository.ignores(path))
    .map(({ path }) => ({ path, obstacle: obstacleAt(repository, path) }));
  const files = looked.filter(({ obstacle }) => !obstacle).map(({ path }) => path);
  return {
    files,
    leftOut: options.leftOut,
    unseen: looked.flatMap(({ path, obstacle }) => (obstacle ? unseenBehind(repository, path, obstacle) : [])),
    build: async () => readPlainFiles(repository, files, options.looksAround),
  };
}

/** What keeps a path from being read, if anything does. */
export function obstacleAt(repository: Repository, path: string): Obstacle | undefined {
  const entry = repository.tree.entryAt(path);
  if (entry?.type === 'file' && STILL_FILTERED.test(repository.textOf(path))) {
    return { type: 'obstacle', cause: 'filter', version: repository.tree.bytesOf(path).toString('base64') };
  }
  return entry?.type === 'obstacle' ? entry : undefined;
}

export function readPlainFiles(repository: Repository, files: readonly string[], looksAround = false): Built {
  const sources: SourceText[] = files.map((path) => ({ file: repository.show(path), text: repository.textOf(path) }));
  const textAt = (shown: string): string | undefined => {
    const path = repository.pathShownAs(shown);
    const isHidden = !looksAround && (isKustomization(path) || basename(path) === 'Chart.yaml');
    return !isHidden && repository.isFile(path) ? repository.textOf(path) : undefined;
  };
  return readLeniently(sources, textAt, repository.options.cache);
}
