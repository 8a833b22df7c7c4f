import { dirname, join, posix, relative } from 'node:path';
import { fieldsOf, isFields, textOf } from '../../model/manifest';
import { Repository } from '../repository';
import { tryGit } from '../trees/git';
import { isWithin } from '../trees/tree';

/** Without git, how far above the given path the root of the repository may be. */
const MOST_LEVELS = 3;

interface Reference {
  readonly url?: string;
  readonly path?: string;
}

/**
 * Tells whether a source of Argo CD or Flux means this repository. The checkout may be a fork, or have no remote, so
 * a URL that no remote has still counts when the paths that go with it are here.
 */
export class Sources {
  /** The folder that the paths of sources start from. */
  public readonly root: string;
  /** The URLs that were taken to mean this repository. */
  public readonly own: Set<string>;
  /** The name of the repository, if one of its sources has the very URL of a remote. No other name then means it. */
  private readonly certainName?: string;

  /**
   * @param files the files that may declare units
   * @param earlier the same for the revision before, since a path that is gone cannot vouch for its URL
   */
  constructor(
    private readonly repository: Repository,
    files: readonly string[],
    earlier?: Sources,
  ) {
    const references = files.flatMap((file) =>
      repository.documentsIn(file).flatMap(({ fields }) => referencesIn(fields)),
    );
    this.root = this.likelyRoot(references, files, earlier);
    const { top } = repository.options;
    const remotes = (top && files.length ? tryGit(top, ['config', '--get-regexp', '^remote\\..*\\.url$']) : '') ?? '';
    const remoteUrls = remotes.split('\n').flatMap((line) => (line ? normalized(line.replace(/^\S+ /, '')) : []));
    const urls = new Set(references.flatMap(({ url }) => (url ? normalized(url) : [])));
    const certain = remoteUrls.find((url) => urls.has(url));
    this.certainName = certain && posix.basename(certain);
    this.own = new Set([...remoteUrls, ...(earlier?.own ?? [])]);
    for (const url of urls) {
      if (remoteUrls.some((remote) => posix.basename(remote) === posix.basename(url))) {
        this.own.add(url);
      }
    }
    for (const { url, path } of references) {
      if (url && path) {
        this.locate(url, path);
      }
    }
  }

  /** The place of a source's path, which may not exist, or undefined if the source is another repository. */
  public locate(url: string, path: string): string | undefined {
    const place = join(this.root, path).replace(/(.)[\\/]$/, '$1');
    const isThere = place !== this.root && this.repository.tree.entryAt(place) !== undefined;
    return isWithin(this.root, place) && this.isOwn(url, isThere) ? place : undefined;
  }

  /** @param hasPathsHere whether this repository has what the source asks for */
  public isOwn(url: string, hasPathsHere = false): boolean {
    const key = normalized(url);
    const isPlaceholder = /\{\{|\$\{|^[^/]*$/.test(key);
    if (hasPathsHere && (isPlaceholder || (this.certainName ?? posix.basename(key)) === posix.basename(key))) {
      this.own.add(key);
    }
    return this.own.has(key);
  }

  /**
   * The top of the work tree, unless more of the paths are found from another folder: one nearer to the given path, or
   * one below it that is pushed to a repository of its own.
   */
  private likelyRoot(references: readonly Reference[], files: readonly string[], earlier?: Sources): string {
    const { start, tree, options } = this.repository;
    const above = [start, ...foldersAbove(start, options.top)];
    const outer = options.top && above.includes(options.top) ? above.reverse() : above.slice(0, MOST_LEVELS + 1);
    const inner = files.flatMap((file) => foldersAbove(file, start).reverse());
    const old = earlier ? [join(start, relative(earlier.repository.start, earlier.root))] : [];
    const candidates = [...new Set([...old, ...outer, ...inner])];
    const paths = [...new Set(references.flatMap(({ path }) => path?.replace(/[*{].*/, '') ?? []))];
    const scores = candidates.map(
      (root) => paths.filter((path) => /\w/.test(path) && tree.entryAt(join(root, path, '.'))).length,
    );
    return candidates[scores.indexOf(Math.max(...scores))];
  }
}

/** From the nearest, up to and including `last`. */
function foldersAbove(path: string, last: string | undefined): string[] {
  return path === last || path === dirname(path) ? [] : [dirname(path), ...foldersAbove(dirname(path), last)];
}

/** Host and path, which are the same for HTTPS and SSH. */
function normalized(url: string): string {
  return url
    .trim()
    .toLowerCase()
    .replace(/^[a-z+]+:\/\//, '')
    .replace(/^[^/]*@/, '')
    .replace(/:(\d+\/)?/, '/')
    .replace(/(\.git)?\/*$/, '');
}

/** The URLs and paths of the sources in a manifest, wherever they stand. */
function referencesIn(value: unknown, inherited?: string): Reference[] {
  if (!isFields(value)) {
    return Array.isArray(value) ? value.flatMap((each) => referencesIn(each, inherited)) : [];
  }
  const ownUrl = value.kind === 'GitRepository' ? textOf(fieldsOf(value.spec).url) : textOf(value.repoURL);
  const url = ownUrl ?? inherited;
  const path = textOf(value.path) ?? (value.sourceRef ? textOf(value.chart) : undefined);
  const own = ownUrl || (path && (url || value.sourceRef)) ? [{ url, path }] : [];
  // The paths of a git generator stand in lists below its URL.
  const below = Object.entries(value).flatMap(([key, child]) =>
    referencesIn(child, ['directories', 'files'].includes(key) ? url : undefined),
  );
  return [...own, ...below];
}
