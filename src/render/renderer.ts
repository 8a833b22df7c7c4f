import { chooseComposition, keepChoice, pinOf } from './composite/choice';
import { CompositeDefinition, crossplaneFieldsOf } from './composite/definition';
import { reconcileWithExternal } from './composite/external';
import { GivenObjects } from './composite/given';
import { Library, nearest } from './composite/library';
import { pinInCluster, renderingInCluster } from './composite/live';
import { reconcile } from './composite/reconcile';
import { Task, unchanged } from './composite/task';
import { Composition } from './composition';
import { hasCompositeFields } from './detect';
import { Pipeline } from './pipeline/pipeline';
import { mapSharingTimers } from './time-limit';
import { pushTo } from '../model/collections/multimap';
import { CompositionChoice, compositesAbove, isSample, Remark, Rendering, RenderingGap } from '../model/composed';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { sameValue } from '../model/parameters/same-value';

/** A Composition may compose its own kind, and so never come to an end. */
const DEEPEST_NESTING = 10;
const MOST_OBJECTS_PER_COMPOSITE = 10_000;

/** Renders the composite resources of one revision, and those nested in them. */
export class Renderer {
  public readonly library: Library;
  public readonly given: GivenObjects;
  public readonly renderings = new Map<ModelObject, Rendering>();

  private readonly byKey = new Map<string, ModelObject[]>();
  /** The keys that the resources of samples have, in either revision. */
  private readonly sampleKeys: Set<string>;
  private readonly pipelines = new Map<ModelObject, Pipeline>();

  /** @param earlier the renderer of the revision that the cluster has, if this one is to be planned against it */
  constructor(
    public readonly model: Model,
    private readonly earlier?: Renderer,
  ) {
    this.library = new Library(model, earlier?.library);
    this.sampleKeys = earlier?.sampleKeys ?? new Set();
    this.given = new GivenObjects(model, this.library.objects);
  }

  /** Renders every composite resource and claim in the input. */
  public renderInput(): this {
    const roots = [...this.library.sorted, ...this.given.absentOwners].filter((object) => !this.given.has(object));
    const treeOf = (root: ModelObject): Rendering[] => this.treeOf(root);
    // An external program may take longer than a template's limit.
    const trees = this.model.options.external ? roots.map(treeOf) : mapSharingTimers(roots, treeOf);
    trees.forEach((tree) => this.keep(tree));
    return this;
  }

  /** Renders an object if it is a composite resource, and then the composites that it composes. */
  public renderTree(root: ModelObject, composition?: ModelObject): void {
    this.keep(this.treeOf(root, composition));
  }

  /** The rendering of the same composite in this revision, for one of a later revision. */
  public counterpartOf(composite: ModelObject): Rendering | undefined {
    const copies = this.byKey
      .get(composite.key)
      ?.filter(({ composed }) => composed?.entry === composite.composed?.entry);
    return copies?.length ? this.renderings.get(nearest(copies, composite)) : undefined;
  }

  private keep(renderings: readonly Rendering[]): void {
    for (const rendering of renderings) {
      this.renderings.set(rendering.composite, rendering);
      pushTo(this.byKey, rendering.composite.key, rendering.composite);
    }
  }

  private treeOf(root: ModelObject, composition?: ModelObject): Rendering[] {
    const renderings: Rendering[] = [];
    const tree = [root];
    for (const object of tree) {
      const earlier = this.earlier?.counterpartOf(object);
      const given = this.given.of(object, earlier?.objects);
      // A composite whose last resource is gone from the output of `crossplane render` looks like any other object.
      const wasGiven = earlier !== undefined && !earlier.choice && !this.library.hasCompositionFor(object);
      if (!given && !earlier && !this.isComposite(object)) {
        continue;
      }
      const isTooLarge = tree.length > MOST_OBJECTS_PER_COMPOSITE || compositesAbove(object).length >= DEEPEST_NESTING;
      const rendering: Rendering =
        given || wasGiven
          ? { composite: object, objects: given ?? [], gaps: [], unseenEntries: [], remarks: [] }
          : isTooLarge
            ? { composite: object, ...unchanged({ composite: object, earlier }, [TOO_LARGE], []) }
            : this.render(object, earlier, object === root ? composition : undefined);
      renderings.push(rendering);
      if (!isTooLarge) {
        rendering.objects.forEach((each) => tree.push(each));
      }
    }
    return renderings;
  }

  private isComposite(object: ModelObject): boolean {
    const mayBe = object.role === 'other' || (object.role === 'managed' && !object.facts);
    return (
      object.role === 'composite' ||
      (mayBe && (this.library.hasCompositionFor(object) || this.model.live?.isComposite(object) === true)) ||
      hasCompositeFields(object)
    );
  }

  private render(composite: ModelObject, planned: Rendering | undefined, forced: ModelObject | undefined): Rendering {
    const { library, model } = this;
    const live = isSample(composite) ? undefined : model.live?.compositeOf(composite);
    const earlier = planned ?? (live && renderingInCluster(composite, live));
    const definition = library.definitionOf(composite, composite);
    const fresh: CompositionChoice = forced
      ? { by: 'reference', name: forced.name, candidates: [forced], available: [forced] }
      : chooseComposition(composite, definition, library);
    const choice = keepChoice(fresh, earlier?.choice);
    const [chosen] = choice.candidates;
    if (!chosen) {
      // No change edits a composite that only the cluster has, so its resources there are all that there is to know.
      const gaps = composite.isOutsider && live?.isWhole ? [] : [noComposition(choice)];
      return { composite, choice, ...unchanged({ composite, earlier }, gaps, []) };
    }

    const subject = { composite, earlier: planned?.composite, definition, composition: chosen };
    const livePin = model.live && live && pinInCluster(model.live, live, subject);
    const pin =
      livePin?.by ??
      (earlier?.composition && this.wasPinned(earlier, chosen) ? pinOf(composite, definition, chosen) : undefined);
    const composition = livePin?.revision ?? (pin && earlier?.composition) ?? chosen;
    const task: Task = {
      composite,
      definition,
      library,
      earlier,
      live,
      runsUnknownRevision: livePin && !livePin.revision,
      pipeline: this.pipelineOf(composition),
      sampleKeys: isSample(composite) ? this.sampleKeys : undefined,
    };
    const result = this.model.options.external ? reconcileWithExternal(task) : reconcile(task);
    const remarks: Remark[] = [...result.remarks];
    const unedited = livePin?.revision ? (planned?.choice?.candidates[0] ?? chosen) : composition;
    if (pin && !sameValue(unedited.spec, chosen.spec)) {
      remarks.push({ type: 'pinned', by: pin });
    }
    if (planned && choice !== fresh && this.choiceWasEdited(composite, definition, planned, fresh)) {
      remarks.push({ type: 'choice-ignored', wanted: fresh.candidates });
    }
    // A snapshot with the revisions settles both ends of a move: one that is not pinned runs the Composition itself.
    const knowsRevisions =
      live?.composite && (!pin || livePin?.revision) && (planned?.composition?.origin.live || !this.isPinned(planned));
    const movesUnseen = planned && !knowsRevisions && this.changesRevision(composite, definition, planned);
    const gaps = [
      ...result.gaps,
      ...(composite.origin.sample?.gap ? [composite.origin.sample.gap] : []),
      ...(choice.candidates.length > 1 ? [RANDOM_CHOICE] : []),
      ...(movesUnseen ? [OTHER_REVISION] : []),
    ];
    return { ...result, composite, choice, composition, gaps, remarks };
  }

  /** A pin that comes in the same change as the edit spares nothing, since the Composition may be applied first. */
  private wasPinned({ composite }: Rendering, edited: ModelObject): boolean {
    return pinOf(composite, this.earlier?.library.definitionOf(composite, composite), edited) !== undefined;
  }

  private isPinned(earlier: Rendering | undefined): boolean {
    return earlier?.composition !== undefined && this.wasPinned(earlier, earlier.composition);
  }

  private pipelineOf(composition: ModelObject): Pipeline {
    let pipeline = this.pipelines.get(composition);
    if (!pipeline) {
      this.pipelines.set(composition, (pipeline = new Pipeline(Composition.of(composition), this.library.functions)));
    }
    return pipeline;
  }

  /** Whether a new composite would now get another Composition because of its selector, and not merely have more to choose from. */
  private choiceWasEdited(
    composite: ModelObject,
    definition: CompositeDefinition | undefined,
    earlier: Rendering,
    fresh: CompositionChoice,
  ): boolean {
    const stillFits = fresh.candidates.some(({ name }) => name === earlier.composition?.name);
    return !stillFits && crossplaneFieldsOf(composite, definition).compositionSelector !== undefined;
  }

  /** Whether the composite leaves or enters a revision that is not the Composition in the input. */
  private changesRevision(
    composite: ModelObject,
    definition: CompositeDefinition | undefined,
    earlier: Rendering,
  ): boolean {
    const was = this.earlier?.library.definitionOf(earlier.composite, earlier.composite);
    const [before, after] = [crossplaneFieldsOf(earlier.composite, was), crossplaneFieldsOf(composite, definition)];
    if (!sameValue(before.compositionRevisionRef, after.compositionRevisionRef)) {
      return true;
    }
    const wasManual = earlier.composition && pinOf(earlier.composite, was, earlier.composition) === 'policy';
    const isManual = earlier.composition && pinOf(composite, definition, earlier.composition) === 'policy';
    return (
      !isManual && (wasManual || !sameValue(before.compositionRevisionSelector, after.compositionRevisionSelector))
    );
  }
}

function noComposition({ name, available }: CompositionChoice): RenderingGap {
  const reason = name
    ? `its Composition ${name} is not in the input`
    : available.length
      ? 'its selector matches no Composition in the input'
      : 'no Composition for its kind is in the input';
  return { reason, remedy: 'add the path that has its XRD and its Composition to the input' };
}

const RANDOM_CHOICE: RenderingGap = {
  reason: 'Crossplane picks one of several Compositions at random, and only the first was rendered',
  remedy: 'name one in compositionRef',
};
const OTHER_REVISION: RenderingGap = {
  reason: 'it moves between revisions of its Composition, and only the cluster has the older ones',
  remedy: 'compare the two CompositionRevisions in the cluster before you merge, or give a snapshot with --live',
};
const TOO_LARGE: RenderingGap = {
  reason: `composites are nested more than ${DEEPEST_NESTING} deep, or make more than ${MOST_OBJECTS_PER_COMPOSITE} objects`,
  remedy: 'make sure that no Composition composes its own kind without end',
};
