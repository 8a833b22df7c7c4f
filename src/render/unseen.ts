import { Composition } from './composition';
import { Renderer } from './renderer';
import { groupBy } from '../model/collections/multimap';
import { isOpaque, isSample, Rendering, RenderingGap } from '../model/composed';
import { ModelObject } from '../model/model-object';
import { sameValue } from '../model/parameters/same-value';
import { Unseen } from '../model/sources/unseen';

const FAILED_BEFORE: RenderingGap = {
  reason: 'its pipeline failed before this change, so only the cluster knows which resources it has from earlier',
  remedy: 'compare its resourceRefs in the cluster with the resources that this plan creates',
};

/** What could not be rendered, once for each Composition, or for each kind that has none. */
export function unseenIn(renderers: readonly Renderer[]): Unseen[] {
  const renderings = renderers
    .flatMap((renderer) => [...renderer.renderings.values()])
    .filter((rendering) => rendering.gaps.length && concernsInput(rendering));
  return Array.from(groupBy(renderings, nameOf).values(), (alike) => describe(alike, alike[0].gaps[0]));
}

/**
 * The same for a plan. The fingerprints differ where an input of an unseen part was edited. A composite that is only
 * added loses nothing, and one that is removed needs approval anyway.
 */
export function unseenBetween(pairs: readonly (readonly [Renderer, Renderer])[]): {
  before: Unseen[];
  after: Unseen[];
} {
  const items = pairs.flatMap(([before, after]) => {
    const readsAnEdit = editsReadBy(before, after);
    return [...after.renderings.values()].flatMap((rendering) => {
      const earlier = before.counterpartOf(rendering.composite);
      const gap =
        rendering.gaps[0] ??
        earlier?.gaps[0] ??
        (earlier &&
        isOpaque(earlier) &&
        !isOpaque(rendering) &&
        !isSample(earlier.composite) &&
        !before.model.live?.compositeOf(earlier.composite)?.isWhole
          ? FAILED_BEFORE
          : undefined);
      const isEdited =
        gap &&
        earlier &&
        ((rendering.composition && readsAnEdit(rendering.composition)) ||
          !sameValue(inputsOf(before, earlier), inputsOf(after, rendering)));
      return gap && (isEdited || concernsInput(rendering))
        ? [{ rendering, gap, isNew: !earlier, differs: Boolean(isEdited || (earlier && !earlier.gaps.length)) }]
        : [];
    });
  });
  const groups = Array.from(groupBy(items, ({ rendering }) => nameOf(rendering)).values(), (alike) => {
    const differing = alike.filter(({ differs }) => differs);
    const shown = differing.length ? differing : alike;
    const unseen = describe(
      shown.map(({ rendering }) => rendering),
      shown[0].gap,
    );
    const change = `the plan cannot show all that this change does to ${unseen.what}: ${unseen.reason}`;
    if (differing.length) {
      return { before: [unseen], after: { ...unseen, fingerprint: 'edited', change } };
    }
    const isNew = alike.every((item) => item.isNew);
    const arrival = `the plan cannot show ${unseen.what} that this change creates: ${unseen.reason}`;
    return isNew
      ? { before: [], after: { ...unseen, removesNothing: true, change: arrival } }
      : { before: [unseen], after: unseen };
  });
  return { before: groups.flatMap(({ before }) => before), after: groups.map(({ after }) => after) };
}

function concernsInput({ composite, composition }: Rendering): boolean {
  return !composite.isOutsider || composition?.isOutsider === false;
}

function nameOf({ composition, composite }: Rendering): string {
  return composition ? `the resources of ${composition}` : `the resources of each ${composite.kind}`;
}

function describe(alike: readonly Rendering[], gap: RenderingGap): Unseen {
  const [{ composition, composite }] = alike;
  const composites = alike.map((each) => each.composite.delivered).filter((each) => !isSample(each) && each.declared);
  const { file, line, unit } = (composition ?? composite).origin;
  const objects = [...new Set([...(composition ? [composition] : []), ...composites])]
    .sort(byRoleAndKey)
    .map(({ manifest, origin }) => ({ manifest, origin }));
  return { what: nameOf(alike[0]), ...gap, fingerprint: '', file, line, unit: unit?.name, objects };
}

function byRoleAndKey(left: ModelObject, right: ModelObject): number {
  return Number(right.role === 'composition') - Number(left.role === 'composition') || (left.key < right.key ? -1 : 1);
}

/** How the steps of the common functions, and Crossplane's own `requirements`, ask for other objects. */
const ASKS_FOR_OBJECTS = /(extra|required)-?resources/i;

/** Tells whether an object is edited that the steps of a Composition may ask for: any EnvironmentConfig, or one of a kind that they name. */
function editsReadBy(before: Renderer, after: Renderer): (composition: ModelObject) => boolean {
  const answers = new Map<ModelObject, boolean>();
  const answer = ({ spec }: ModelObject): boolean => {
    const steps = JSON.stringify(spec.pipeline ?? []);
    const words = new Set(ASKS_FOR_OBJECTS.test(steps) ? steps.match(/\w+/g) : []);
    const isRead = ({ kind }: ModelObject): boolean => kind === 'EnvironmentConfig' || words.has(kind);
    const [was, is] = [before, after].map(({ library }) => groupBy(library.objects.filter(isRead), ({ key }) => key));
    const isSame = (left: ModelObject[], right: ModelObject[] = []): boolean =>
      left.every((one) => right.some((other) => sameValue(one.manifest, other.manifest)));
    return (
      was.size !== is.size ||
      [...was].some(([key, copies]) => !isSame(copies, is.get(key)) || !isSame(is.get(key) ?? [], copies))
    );
  };
  return (composition) => {
    answers.set(composition, answers.get(composition) ?? answer(composition));
    return answers.get(composition) as boolean;
  };
}

/** All that a composite's resources depend on, apart from the objects that its steps ask for. A new image is a new function. */
function inputsOf({ library }: Renderer, { composite, composition }: Rendering): unknown[] {
  const steps = composition ? Composition.of(composition).steps : [];
  const images = steps.map(
    ({ functionName }) => library.functions.find(({ name }) => name === functionName)?.spec.package,
  );
  const { spec, labels, annotations } = composite;
  return [spec, labels, annotations, composition?.spec, library.definitionOf(composite, composite)?.xrd?.spec, images];
}
