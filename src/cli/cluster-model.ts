import { SourceDocument } from '../model/manifest';
import { Model, ModelOptions } from '../model/model';
import { Unseen } from '../model/unseen';

/** What one cluster will hold, and what could not be seen in working that out. */
export interface ClusterModel {
  readonly model: Model;
  readonly unseen: readonly Unseen[];
}

/**
 * The one place where the command line turns the documents that a cluster is given into a graph. `check`, `graph` and
 * `render` call it once for each cluster, and `plan` once for each cluster and revision.
 */
export function modelCluster(documents: readonly SourceDocument[], options: ModelOptions): ClusterModel {
  return { model: new Model(documents, options), unseen: [] };
}
