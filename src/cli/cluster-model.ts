import { Catalog } from '../catalog/catalog';
import { SourceDocument } from '../model/manifest';
import { Model, ModelOptions } from '../model/model';
import { Pair } from '../model/collections/pair';
import { Unseen } from '../model/sources/unseen';
import { withComposed } from '../render';

/** What one cluster will hold, and what could not be seen in working that out. */
export interface ClusterModel {
  readonly model: Model;
  readonly unseen: readonly Unseen[];
}

/**
 * The one place where the command line turns the documents that a cluster is given into a graph. `check`, `graph` and
 * `render` call it once for each cluster.
 */
export function modelCluster(documents: readonly SourceDocument[], options: ModelOptions): ClusterModel {
  const model = withComposed(new Model(documents, options));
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
    before: new Model(before, { ...options, catalog: catalogs.before }),
    after: new Model(after, { ...options, catalog: catalogs.after }),
  };
}
