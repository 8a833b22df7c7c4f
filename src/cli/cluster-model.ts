import { resolve } from 'node:path';
import type { InputOptions } from './check/options';
import type { Reader } from './clusters';
import type { LiveInput } from './live';
import { Catalog } from '../catalog/catalog';
import { isWithin } from '../input/trees/tree';
import { Pair } from '../model/collections/pair';
import type { Live } from '../model/live/live';
import { SourceDocument } from '../model/manifest';
import { Model, ModelOptions } from '../model/model';
import { Unseen } from '../model/sources/unseen';
import { withComposed } from '../render';

/** What one cluster will hold, and what could not be seen in working that out. */
export interface ClusterModel {
  readonly model: Model;
  readonly unseen: readonly Unseen[];
}

/** What `--live` says of each cluster that its snapshot is of, by name. Nothing is loaded without that option. */
export async function liveByCluster(
  options: InputOptions,
  input: LiveInput,
  terminal: Reader,
): Promise<ReadonlyMap<string, Live>> {
  if (options.live === undefined && !options.cluster) {
    return new Map();
  }
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return (require('./live') as typeof import('./live')).readLive(options, input, terminal);
}

/** The configuration's test for files to leave out, and the snapshot, which is often saved beside the manifests. */
export function ignoringSnapshot(
  ignores: (path: string) => boolean,
  { live }: InputOptions,
  paths: readonly string[],
): (path: string) => boolean {
  const isInSnapshot = (path: string): boolean => isWithin(resolve(live as string), resolve(path));
  return !live || paths.some(isInSnapshot) ? ignores : (path) => ignores(path) || isInSnapshot(path);
}

function modelOf(documents: readonly SourceDocument[], options: ModelOptions): Model {
  return new Model(options.live ? documents.concat(options.live.outsiders) : documents, options);
}

/**
 * The one place where the command line turns the documents that a cluster is given into a graph. `check`, `graph` and
 * `render` call it once for each cluster.
 */
export function modelCluster(documents: readonly SourceDocument[], options: ModelOptions): ClusterModel {
  const model = withComposed(modelOf(documents, options));
  return { model, unseen: model.unseen };
}

/**
 * The same for the two revisions of a plan. The plan renders their composites itself, since AFTER depends on BEFORE.
 */
export function modelRevisions(
  [before, after]: readonly (readonly SourceDocument[])[],
  catalogs: Pair<Catalog>,
  options: ModelOptions,
): Pair<Model> {
  return {
    before: modelOf(before, { ...options, catalog: catalogs.before }),
    after: modelOf(after, { ...options, catalog: catalogs.after }),
  };
}
