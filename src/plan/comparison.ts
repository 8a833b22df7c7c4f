import { isReplacedOnSync, pruneWaves } from './argo';
import { compositionsOf, Entry, fateOfComposite, isComposite, lostEntries, recipeOf } from './compositions';
import { Deletions } from './deletions';
import { byKey, Pair, Pairing } from './pairing';
import { Successors } from './successors';
import { UnitChanges } from './unit-changes';
import { Model } from '../model/model';
import { ModelObject, Role } from '../model/model-object';

/** Composed resources that composites lose while they stay themselves. */
export interface Recomposition {
  /** The edited Composition, or the composite that was pointed at another one. */
  readonly subject: Pair;
  readonly lost: readonly Entry[];
  readonly gained: readonly Entry[];
  /** The composites in the input that it reaches. */
  readonly composites: readonly ModelObject[];
}

/** Two revisions, and what follows from going from one to the other. Plan rules read this. */
export class Comparison extends Pairing {
  public readonly deletions: Deletions;
  public readonly successors: Successors;
  public readonly recompositions: readonly Recomposition[];
  /** The objects of BEFORE whose external resources, or some of them, are destroyed. */
  public readonly destroyed: ReadonlySet<ModelObject>;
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
    this.recompositions = this.edited.flatMap((pair) => this.recompositionOf(pair));
    this.destroyed = new Set([
      ...this.deleted.filter((object) => this.isDestroyedByDeletion(object)),
      ...this.editedResources
        .filter(
          (pair) =>
            pair.before.deletion.destroys && [pair.before, pair.after].some(({ object }) => isReplacedOnSync(object)),
        )
        .map((pair) => pair.before.object),
      ...this.recompositions
        .filter(({ lost, composites }) => composites.length && lost.some(({ fate }) => fate === 'destroyed'))
        .map(({ subject }) => subject.before),
    ]);
  }

  /** What leaves the cluster with this role, or with any. */
  public deletedWith(role?: Role): readonly ModelObject[] {
    return role ? this.deleted.filter((object) => object.role === role) : this.deleted;
  }

  private isDestroyedByDeletion(object: ModelObject): boolean {
    // One that stays in Git is edited and deleted in no certain order, so either manifest may be the one that counts.
    const versions = [this.before.managed(object), this.after.managed(this.latest(object))];
    if (versions[0]) {
      return versions.some((resource) => resource?.deletion.destroys);
    }
    if (!object.declared || !isComposite(this.before, object)) {
      return false;
    }
    const fate = fateOfComposite(this.before, object);
    return fate === 'destroyed' || (fate === 'unknown' && !this.deletions.pruned.has(object));
  }

  private recompositionOf(subject: Pair): Recomposition[] {
    const isComposition = subject.before.role === 'composition';
    const [was, is] = isComposition
      ? [[subject.before], [subject.after]]
      : [compositionsOf(this.before, subject.before), compositionsOf(this.after, subject.after)];
    if (!was.length || is.length !== 1 || (!isComposition && was.some(({ key }) => key === is[0].key))) {
      return [];
    }
    const lost = was.flatMap((composition) => lostEntries(recipeOf(composition), recipeOf(is[0])));
    if (!lost.length) {
      return [];
    }
    const follows = (composite: ModelObject): boolean => {
      const { spec } = this.latest(composite);
      const pinned = [spec, spec.crossplane].some(
        (block) => (block as typeof spec | undefined)?.compositionUpdatePolicy === 'Manual',
      );
      return !pinned && !this.deletions.goes(composite);
    };
    const composites = isComposition
      ? this.before
          .neededBy(subject.before)
          .map(({ from }) => from)
          .filter(follows)
          .sort(byKey)
      : [subject.before];
    return [{ subject, lost, gained: lostEntries(recipeOf(is[0]), recipeOf(was[0])), composites }];
  }
}
