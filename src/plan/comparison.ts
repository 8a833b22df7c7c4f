import { isReplacedOnSync, pruneWaves } from './argo';
import { byKey, Pairing } from './changes/pairing';
import { Successors } from './changes/successors';
import { Loss, lossesOf } from './composed/losses';
import { Deletions } from './deletions';
import { UnitChanges } from './unit-changes';
import { isOpaque } from '../model/composed';
import { destroysInCluster, whenDeleted } from '../model/deletion/deletion';
import { Model } from '../model/model';
import { ModelObject, Role } from '../model/model-object';

/** Two revisions, and what follows from going from one to the other. Plan rules read this. */
export class Comparison extends Pairing {
  public readonly deletions: Deletions;
  public readonly successors: Successors;
  /** The objects of BEFORE whose external resources, or some of them, are destroyed. */
  public readonly destroyed: ReadonlySet<ModelObject>;
  /** The composed resources among them. */
  public readonly losses: readonly Loss[];
  /** The wave in which Argo CD would prune an object. */
  public readonly pruneWaveOf: (object: ModelObject) => number;

  private readonly deleted: readonly ModelObject[];

  constructor(
    before: Model,
    after: Model,
    public readonly units = new UnitChanges(),
  ) {
    super(before, after);
    this.deletions = new Deletions(this, units);
    this.successors = new Successors(this);
    this.deleted = [...this.deletions.all].sort(byKey);
    this.pruneWaveOf = pruneWaves(this.deletions.pruned);
    this.destroyed = new Set([
      ...this.deleted.filter((object) => this.isDestroyedByDeletion(object)),
      ...this.editedResources
        .filter(
          (pair) =>
            pair.before.deletion.destroys &&
            !pair.before.object.composed &&
            [pair.before, pair.after].some(({ object }) => isReplacedOnSync(object)),
        )
        .map((pair) => pair.before.object),
    ]);
    this.losses = lossesOf(this, this.deletions, this.destroyed);
  }

  /** What leaves the cluster with this role, or with any. */
  public deletedWith(role?: Role): readonly ModelObject[] {
    return role ? this.deleted.filter((object) => object.role === role) : this.deleted;
  }

  private isDestroyedByDeletion(object: ModelObject): boolean {
    // If it is deleted although it stays in Git, the edit may or may not be applied first, so either manifest may
    // decide.
    const versions = [this.before.managed(object), this.after.managed(this.latest(object))];
    if (versions[0]) {
      return versions.some((resource) => resource?.deletion.destroys) || destroysInCluster(versions[0]);
    }
    const rendering = this.before.renderingOf(object);
    if (rendering) {
      return isOpaque(rendering) || rendering.objects.some((each) => this.isDestroyedByDeletion(each));
    }
    return object.composed !== undefined && whenDeleted(object).destroys;
  }
}
